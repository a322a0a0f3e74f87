"""The interface that a game fills in. Its methods are pure: no clock, no disk, no random source."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from engine.conversion import convert
from engine.errors import IllegalError
from engine.presentation.blank_sheet import BlankSheet
from engine.presentation.models import Card, Chip, Passage
from engine.rules.entries import Adjust, Choose, Dice, Entry, Roll
from engine.rules.forecast import Budget, Forecast
from engine.rules.metadata import GameMetadata
from engine.rules.outcome import Decision
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.rules.setup import Fighter, Pair, Setup


class State(Struct, frozen=True, kw_only=True, gc=False):
    """`gc=False`, here and on what it is made of: a long duel keeps thousands, and a collection would be felt."""

    round: int = 1
    decision: Decision | None = None


class Figure(Struct, frozen=True):
    """Something of a fighter's that the GM may adjust."""

    stat: str
    label: str
    value: str


S = TypeVar("S", bound=State)


class Game(ABC, Generic[S]):
    """One game's rules, bound to one set-up. Making one checks the set-up."""

    metadata: ClassVar[GameMetadata]
    choice_words: ClassVar[dict[str, tuple[str, str]]]  # each action after a name, and after "Undo"

    def __init__(self, setup: Setup) -> None:
        self.setup = self.metadata.completed(setup)
        self.stakes = self.metadata.stakes_named(self.setup.stakes)
        first, second = (fighter.name for fighter in setup.fighters)
        # Two characters may share a name, and the account must still tell them apart.
        self.names: Pair[str] = (first, second) if first != second else (f"{first} (1)", f"{second} (2)")

    @classmethod
    def read_fighter(cls, raw: dict[str, Any], place: str) -> Fighter:
        return convert(raw, Fighter, place)

    @classmethod
    def label(cls, options: Collection[str]) -> str:
        """The name that the rules give to a duel with these options, if any."""
        return ""

    @classmethod
    @abstractmethod
    def blank_sheet(cls, setup: Setup, *, filled: bool) -> BlankSheet:
        """The sheet for a duel on paper. Unless it is `filled` in, only the set-up's rules count."""

    @classmethod
    def kit(cls, fighter: Fighter) -> tuple[Chip, ...]:
        """All that a fighter owns of this game's attacks and spells, whether or not they are fit to fight."""
        return ()

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.metadata.title, self.stakes.label, self.label(self.setup.options))))

    def subtitle(self, who: int) -> str:
        fighter = self.setup.fighters[who]
        parts = (fighter.level and f"Level {fighter.level}", fighter.player and f"played by {fighter.player}")
        text = " · ".join(part for part in parts if part)
        return text[:1].upper() + text[1:]

    def carried_over(self, entry: Entry, old: "Game[Any]") -> Entry:
        """An entry made under the set-up `old`, in the terms of this corrected one."""
        return entry

    def upcoming_actions(self, state: S) -> Pair[str]:
        """What each fighter does in the roll that comes next, where that is known before anyone chooses."""
        return "", ""

    def forecast(self, state: S, tactics: str, budget: Budget) -> Forecast:
        """Each fighter's chance to win an undecided duel."""
        raise IllegalError(f"the {self.metadata.title} has no forecast")

    def choice_odds(self, state: S) -> dict[str, str]:
        """The odds to show beside each choice on offer: by `Option.key`, and by `Pick.odds_key`."""
        return {}

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def prompt(self, state: S) -> RollPrompt | ChoosePrompt:
        """What an unfinished duel waits for."""

    @abstractmethod
    def roll(self, state: S, dice: Dice) -> S:
        """Takes dice that are already known to be the ones owed."""

    @abstractmethod
    def choose(self, state: S, choice: Choose) -> S:
        """Takes a choice by the fighter who was asked, or raises IllegalError."""

    @abstractmethod
    def adjust(self, state: S, adjustment: Adjust) -> S:
        """Takes an adjustment of one of `adjustable`."""

    @abstractmethod
    def adjustable(self, state: S, who: int) -> tuple[Figure, ...]: ...

    @abstractmethod
    def between_rounds(self, state: S) -> bool:
        """Whether nothing has been played yet in `state.round`."""

    @abstractmethod
    def scores(self, state: S) -> Pair[int]: ...

    @abstractmethod
    def figures(self, state: S) -> dict[str, Any]:
        """This game's own keys of `replay --json`."""

    @abstractmethod
    def steps(self, state: S) -> tuple[str, ...]:
        """The labels on the wizard's rail."""

    @abstractmethod
    def card(self, state: S, who: int) -> Card: ...

    @abstractmethod
    def narrate(self, before: S, entry: Roll | Choose, after: S) -> Passage: ...

    @abstractmethod
    def tally(self, state: S) -> str:
        """Both scores in a line."""

    @abstractmethod
    def account(self, state: S, decision: Decision) -> str:
        """One or two sentences on an ending that play, rather than the GM's word, brought about."""

    @abstractmethod
    def rules_in_brief(self) -> tuple[str, ...]:
        """Enough of the rules for a reader to work the record out again. Rulings say that they are."""
