"""The record of what was changed after the fact. It only grows."""

from msgspec import UNSET, Struct, UnsetType

from engine.rules.entries import Entry
from engine.rules.outcome import Result


class SetAside(Struct, frozen=True):
    entry: Entry
    moment: str  # the point of the duel at which it was made
    round: int = 1
    # The names of those who had joined by then. Entries know them by place, and another may take that place later.
    newcomers: tuple[str, ...] | UnsetType = UNSET


class Amendment(Struct, frozen=True, omit_defaults=True):
    kind: str = ""  # "correction", "setup", "reroll", "restored", "taken_back" or "declared"
    at: str = ""  # an ISO 8601 time
    round: int = 1
    text: str = ""  # what was changed, and what stood before
    reason: str = ""
    before: tuple[Entry, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    declared: Result | None = None  # a result that its replay does not give, which stopped counting here
    declared_for: str = ""  # a hash of the set-up and log that it was declared for
