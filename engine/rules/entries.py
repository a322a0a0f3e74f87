"""The inputs that make up a duel's log."""

from typing import Literal

from msgspec import Struct, field

Dice = tuple[tuple[int, ...], tuple[int, ...]]
NO_DICE: Dice = ((), ())


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="do", tag=str.lower, gc=False):
    pass


class Roll(_Entry, frozen=True):
    dice: Dice
    typed: tuple[bool, bool] = (False, False)

    @property
    def app_dice(self) -> Dice:
        return (() if self.typed[0] else self.dice[0], () if self.typed[1] else self.dice[1])


class Choose(_Entry, frozen=True):
    who: int
    action: str
    using: tuple[str, ...] = field(default=(), name="with")


class Adjust(_Entry, frozen=True):
    who: int
    stat: str
    by: int
    reason: str


class Concede(_Entry, frozen=True):
    who: int
    how: Literal["yield", "forfeit", "flee"]


class Call(_Entry, frozen=True):
    outcome: Literal["draw", "void"] = field(name="as")
    reason: str


class Note(_Entry, frozen=True):
    text: str
    who: int | None = None
    opens: bool = False  # it leads into the next roll, rather than answering the last


Entry = Roll | Choose | Adjust | Concede | Call | Note
