"""What a duel waits for: someone chooses, someone rolls, or it is over."""

from collections.abc import Callable

from msgspec import Struct

from engine.dice.kinds import DieKind
from engine.rules.outcome import Result
from engine.rules.setup import PerFighter
from engine.words import signed


class OwedDie(Struct, frozen=True):
    purpose: str
    bonus: int | None = None  # None in a game without bonuses
    needs: str = ""

    def __str__(self) -> str:
        named = self.purpose if self.bonus is None else f"{self.purpose} {signed(self.bonus)}"
        return f"{named}, {self.needs}" if self.needs else named


class Pick(Struct, frozen=True):
    """One thing that a declaration can be made with, such as a spell. It is picked once for each roll."""

    name: str
    action: str
    detail: str
    most: int
    barred: str = ""
    targets: tuple[int, ...] = ()  # the fighters of whom a declaration made with it must name one

    @property
    def odds_key(self) -> str:
        return f"pick:{self.name}"


class Option(Struct, frozen=True):
    """A button of the wizard. With `picks` it opens a list; without, it declares `action` with `using` at once."""

    action: str
    label: str
    key: str
    detail: str = ""
    barred: str = ""
    using: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()
    targets: tuple[int, ...] = ()  # the fighters of whom it must name one


class _BasePrompt(Struct, frozen=True):
    step: int  # a place on the game's rail, from 0; past its end for a closing question that has no step
    moment: str  # names this point of the duel, so that a correction can tell which later entries still belong
    title: str
    hint: str


class RollPrompt(_BasePrompt, frozen=True):
    owed: PerFighter[tuple[OwedDie, ...]]
    die: DieKind
    leader: int = 0  # whose dice are asked for first
    chat_hint: str | None = None  # for a hint that asks for the roll, as a chat is asked in its own words

    @property
    def order(self) -> tuple[int, ...]:
        return *range(self.leader, len(self.owed)), *range(self.leader)

    @property
    def counts(self) -> PerFighter[int]:
        return tuple(map(len, self.owed))

    def purposes(self, who: int) -> str:
        """What this side's dice are for, with their bonuses: "Sword +3, needs 12+"."""
        return " · ".join(dict.fromkeys(map(str, self.owed[who])))

    def bonuses(self, who: int) -> list[int]:
        return [die.bonus or 0 for die in self.owed[who]]


class ChoosePrompt(_BasePrompt, frozen=True):
    who: int
    options: Callable[[], tuple[Option, ...]]  # worked out on demand: a replay needs none of the wording

    def legal_actions(self) -> list[str]:
        choices = (choice for option in self.options() if not option.barred for choice in option.picks or (option,))
        return sorted({choice.action for choice in choices if not choice.barred})


class Finished(Struct, frozen=True):
    result: Result
    moment: str = "finished"


Prompt = RollPrompt | ChoosePrompt | Finished
