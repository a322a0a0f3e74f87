"""The inputs that make up a duel's log."""

from typing import Any, Literal

from msgspec import Struct, field, json
from msgspec.structs import force_setattr

from engine.rules.setup import Fighter

Dice = tuple[tuple[int, ...], ...]  # each fighter's naturals, in the order rolled


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="do", tag=str.lower, gc=False):
    pass


class Roll(_Entry, frozen=True):
    dice: Dice
    typed_if_any: tuple[bool, ...] = field(default=(), name="typed")

    def __post_init__(self) -> None:
        if self.typed_if_any and not any(self.typed_if_any):  # so that it compares equal, and is left out of a file
            force_setattr(self, "typed_if_any", ())

    @property
    def typed(self) -> tuple[bool, ...]:
        """For each fighter, whether the app did not roll their dice."""
        return self.typed_if_any or (False,) * len(self.dice)

    @property
    def app_dice(self) -> Dice:
        return tuple(() if typed else dice for dice, typed in zip(self.dice, self.typed, strict=True))


class Choose(_Entry, frozen=True):
    who: int
    action: str
    using: tuple[str, ...] = field(default=(), name="with")
    target: int | None = None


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


class Join(_Entry, frozen=True):
    """A fighter arrives. They are kept as a file has them, since only the game knows their stats."""

    fighter: dict[str, Any]

    @classmethod
    def of(cls, fighter: Fighter) -> "Join":
        return cls(json.decode(json.encode(fighter)))


Entry = Roll | Choose | Adjust | Concede | Call | Note | Join
