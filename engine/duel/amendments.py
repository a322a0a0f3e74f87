"""The record of what was changed after the fact. It only grows."""

from msgspec import Struct

from engine.duel.entries import Entry


class SetAside(Struct, frozen=True):
    entry: Entry
    moment: str  # the point of the duel at which it was made
    round: int = 1


class Amendment(Struct, frozen=True, omit_defaults=True):
    kind: str = ""  # "correction", "setup", "reroll", "restored" or "taken_back"
    at: str = ""  # an ISO 8601 time
    round: int = 1
    text: str = ""  # what was changed, and what stood before
    reason: str = ""
    before: tuple[Entry, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
