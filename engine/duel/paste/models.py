"""A paste, what the GM has changed about it, and what comes of the two."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from engine.dice.kinds import DieKind
from engine.duel.duel import Duel
from engine.rules.prompts import Option

if TYPE_CHECKING:  # the dice tray uses this module, and must not wait for the chat reader to load
    from engine.dice.chat import ChatLine

NOBODY = -1  # in place of a side, for someone who is not fighting

Use = Literal["roll", "emote", "left_out"]


@dataclass(frozen=True)
class LineChange:
    """What the GM has said about one line. None leaves that part to be worked out."""

    use: Use | None = None
    who: int | None = None
    opens: bool | None = None  # the emote leads into the next roll
    text: str | None = None


@dataclass(frozen=True)
class Paste:
    lines: tuple["ChatLine", ...]
    die: DieKind  # that the lines were read for
    focus: int | None = None  # the side that takes the first dice with no name
    totals: bool = False  # typed numbers have their bonuses added
    has_typed_emote: bool = False  # the first line is what stood in the emote field
    changes: Mapping[int, LineChange] = field(default_factory=dict)  # by the line's place
    nicks: Mapping[str, int] = field(default_factory=dict)  # the GM's answers: a side or NOBODY
    choices: Mapping[str, str] = field(
        default_factory=dict
    )  # the key of the option taken at each prompt, by its moment
    began_at: int | None = None  # for the rest of an earlier paste: where in the log that one began

    def with_line(self, place: int, **change: Any) -> "Paste":
        return replace(self, changes={**self.changes, place: replace(self.changes.get(place, LineChange()), **change)})

    def with_nick(self, nick: str, who: int) -> "Paste":
        return replace(self, nicks={**self.nicks, nick: who})

    def with_choice(self, moment: str, key: str) -> "Paste":
        return replace(self, choices={**self.choices, moment: key})

    def starting_at(self, place: int, began_at: int) -> "Paste":
        changes = {at - place: change for at, change in self.changes.items() if at >= place}
        return Paste(
            self.lines[place:], self.die, None, self.totals, changes=changes, nicks=self.nicks, began_at=began_at
        )


class Row(Struct, frozen=True):
    """A row of the preview: a pasted line, or a choice that comes between two lines."""

    place: int | None  # of the line; None for a choice
    who: int | None
    use: Use | Literal["waiting", "choice"]
    text: str
    detail: str = ""  # where it goes, or why it is left out
    faces: tuple[int, ...] = ()
    nick: str = ""  # the speaker, unless that is a fighter's or a player's own name
    warning: str = ""
    needs_answer: bool = False
    opens: bool = False
    moment: str = ""  # of a choice
    options: tuple[Option, ...] = ()
    chosen: str = ""  # the label of the option taken


@dataclass(frozen=True)
class Plan:
    rows: tuple[Row, ...]
    duel: Duel  # with the paste played
    problem: str  # why it cannot be entered as it stands
    warnings: tuple[str, ...]
    rest: Paste | None  # the lines that wait for a choice
