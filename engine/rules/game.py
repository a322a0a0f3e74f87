"""The interface that a game fills in. Its methods are pure: no clock, no disk, no random source."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.conversion import convert
from engine.dice.kinds import DieKind
from engine.errors import IllegalError
from engine.presentation.blank_sheet import BlankSheet
from engine.presentation.models import Card, Passage, Stop, Verdict
from engine.rules.entries import Adjust, Call, Choose, Concede, Dice, Entry, Join, Roll
from engine.rules.forecast import Budget, Forecast
from engine.rules.metadata import GameMetadata
from engine.rules.outcome import Decision, won_by
from engine.rules.plain_display import plain_beats, plain_sheet
from engine.rules.prompts import ChoosePrompt, RollPrompt
from engine.rules.setup import Fighter, PerFighter, Setup
from engine.words import figure, grouped, sentence

CONCESSIONS = {"yield": ("yield", "yield"), "forfeit": ("forfeit", "yield"), "flee": ("fled", "flee")}  # ending, role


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
    """One game's rules, bound to one set-up. Making one checks the set-up.

    A game must give `start`, `prompt`, `roll` and `scores`. All else has a plain default.
    """

    choice_words: ClassVar[Mapping[str, tuple[str, str]]] = {}  # each action after a name, and after "Undo"
    trial_tactics: ClassVar[str] = ""  # what `trial_choice` assumes, in words
    is_party: ClassVar[bool] = False  # a fight of teams, shown on compact cards, which fighters may leave and join

    def __init__(self, game_type: "GameType", setup: Setup) -> None:
        self.game_type, self.metadata = game_type, game_type.metadata
        self.setup = self.metadata.completed(setup)
        self.stakes = self.metadata.stakes_named(self.setup.stakes)
        self._at_start: Game[S] | None = None  # set on a copy that has more fighters than the set-up
        self.seat(self.setup.fighters)

    def seat(self, fighters: PerFighter[Fighter]) -> None:
        """Works out all that follows from who is in the duel: those of the set-up, and then any who have joined."""
        self.fighters, self.sides = fighters, range(len(fighters))
        self.monsters: PerFighter[bool] = tuple(fighter.monster for fighter in fighters)
        # Each team is known by the place of its first member.
        named = [fighter.team for fighter in fighters]
        self.teams: PerFighter[int] = tuple(named.index(team) if team else who for who, team in enumerate(named))
        # Characters may share a name, and the account must still tell them apart.
        bearers = Counter(fighter.name for fighter in fighters)
        self.names: PerFighter[str] = tuple(
            each.name if bearers[each.name] == 1 else f"{each.name} ({number})"
            for number, each in enumerate(fighters, 1)
        )
        self.team_names: PerFighter[str] = tuple(team or name for team, name in zip(named, self.names, strict=True))

    @property
    def at_start(self) -> "Game[S]":
        """As it was before anyone joined."""
        return self._at_start or self

    @property
    def newcomers(self) -> tuple[str, ...]:
        """The names of those who have joined."""
        return tuple([fighter.name for fighter in self.fighters[len(self.setup.fighters) :]])

    def naming(self, newcomers: Iterable[str]) -> "Game[S]":
        """Only for wording an entry that was made when these, and no others, had joined."""
        named = copy(self)
        named.seat((*self.setup.fighters, *map(Fighter, newcomers)))
        return named

    @cached_property
    def has_quest_terms(self) -> bool:
        return self.is_party or self.setup.has_quest_terms

    @property
    def title(self) -> str:
        """Who fights whom: "Jon v Sally", or "Party v Goblins"."""
        return " v ".join(self.opponents)

    @property
    def opponents(self) -> tuple[str, ...]:
        """The teams of a party fight, or else the fighters."""
        return tuple(self.team_names[who] for who in dict.fromkeys(self.teams)) if self.is_party else self.names

    @property
    def file_version(self) -> int:
        """The lowest version of the duel file that holds this duel, so that an older app opens all that it can play."""
        return 2 if self.has_quest_terms else 1

    # The rules

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def prompt(self, state: S) -> RollPrompt | ChoosePrompt:
        """What an unfinished duel waits for."""

    @abstractmethod
    def roll(self, state: S, dice: Dice) -> S:
        """Takes dice that are already known to be the ones owed."""

    @abstractmethod
    def scores(self, state: S) -> PerFighter[int]: ...

    def choose(self, state: S, choice: Choose) -> S:
        """Takes a choice by the fighter who was asked, or raises IllegalError."""
        raise IllegalError(f"there is nothing to choose in the {self.metadata.title}")

    def adjustable(self, state: S, who: int) -> tuple[Figure, ...]:
        return ()

    def adjust(self, state: S, adjustment: Adjust) -> S:
        """Takes an adjustment of one of `adjustable`."""
        return state

    def concede(self, state: S, concession: Concede) -> S:
        """Takes a fighter's giving up of an undecided duel. A game for more than two must say how the rest go on."""
        others = [who for who in self.sides if who != concession.who]
        if len(others) > 1:
            raise IllegalError(f"in the {self.metadata.title} one fighter cannot give up alone")
        decision = won_by(others[0], len(self.sides), *CONCESSIONS[concession.how])
        return replace(state, decision=replace(decision, by_gm=True))

    def call(self, state: S, call: Call) -> S:
        return replace(state, decision=Decision(None, call.outcome, by_gm=True, reason=call.reason))

    def between_rounds(self, state: S) -> bool:
        """Whether nothing has been played yet in `state.round`."""
        return False

    def carried_over(self, entry: Entry, old: "Game[Any]") -> Entry:
        """An entry made under the set-up `old`, in the terms of this corrected one."""
        return entry

    # For a party fight

    def is_out(self, state: S, who: int) -> bool:
        """Whether they have left a fight that others may go on with."""
        return False

    def join_bar(self, state: S) -> str:
        """Why no fighter can join now; empty if one can."""
        return "a fighter can join only a quest of more than two"

    def joined(self, join: Join) -> "Game[S]":
        """The game with one more fighter, on the same set-up."""
        raise NotImplementedError

    def arrive(self, state: S) -> S:
        """The state with this game's next fighter in it."""
        raise NotImplementedError

    def with_target(self, state: S, entry: Entry) -> Entry:
        """An entry that is legal in `state`, with the target that it left unsaid."""
        return entry

    def last_choice(self, state: S, who: int) -> Choose | None:
        return None

    def consequences(self, before: S, entry: Adjust | Concede, after: S) -> tuple[str, ...]:
        """Sentences on what else came of the GM's word."""
        return ()

    def verdict(self, state: S, decision: Decision) -> Verdict | None:
        """None leaves it to the wording that duels share."""
        return None

    def dice_to_expect(self, faces: Iterable[int]) -> Iterable[DieKind]:
        """For a game with more than one kind of die: those that a paste may hold, once these faces have been rolled."""
        return ()

    # Odds

    def forecast(self, state: S, tactics: str, budget: Budget) -> Forecast:
        """Each fighter's chance to win an undecided duel."""
        raise IllegalError(f"the {self.metadata.title} has no odds")

    def trial_choice(self, state: S, who: int, last: Choose | None, luck: float) -> Choose:
        """What a fighter does in a trial fight, after their `last` choice. `luck`, from 0 to 1, stands in for a die."""
        raise IllegalError(f"the {self.metadata.title} has no simulated fights")

    def choice_odds(self, state: S) -> dict[str, str]:
        """The odds to show beside each choice on offer: by `Option.key`, and by `Pick.odds_key`."""
        return {}

    # How it is shown

    @property
    def tags(self) -> tuple[str, ...]:
        tags = self.metadata.title, self.stakes.label, self.metadata.label(self.setup.options)
        return tuple(filter(None, (*tags, "Deadly" * self.setup.deadly)))

    def subtitle(self, who: int) -> str:
        fighter = self.fighters[who]
        parts = (fighter.level and f"Level {fighter.level}", fighter.player and f"Player: {fighter.player}")
        return " · ".join(part for part in parts if part)

    def figures(self, state: S) -> dict[str, Any]:
        """This game's own keys of `replay --json`."""
        return {}

    def roll_figures(self, prompt: RollPrompt) -> dict[str, Any]:
        """This game's own keys of `waiting`, in `replay --json`."""
        return {}

    def steps(self, state: S) -> tuple[str, ...]:
        """The labels on the wizard's step bar. The default narration shows a roll's results at the last."""
        return "Choose", "Roll", "Results"

    def card(self, state: S, who: int) -> Card:
        scores = self.scores(state)
        full = max(1, *scores, *self.scores(self.start()))
        return Card(self.names[who], self.subtitle(who), scores[who], self.metadata.score_name.lower(), full)

    def upcoming_actions(self, state: S) -> PerFighter[str]:
        """What each fighter does in the roll that comes next, where that is known before anyone chooses."""
        return ()

    def first_emotes(self) -> tuple[Stop, ...]:
        """Those that are due before any entry, in a game with no opening roll."""
        return ()

    def choice_text(self, choice: Choose) -> str:
        """A choice as it was put in, without its chooser, whether or not it fits the duel."""
        verb = self.choice_words.get(choice.action, (choice.action,))[0]
        text = f"{verb} {grouped(choice.using)}".strip()
        if choice.target is None or choice.target not in self.sides:
            return text
        return f"{text}{' at' * bool(choice.using)} {self.names[choice.target]}"

    def narrate(self, before: S, entry: Roll | Choose, after: S) -> Passage:
        heading, prompt = f"Round {before.round}", self.prompt(before)
        if isinstance(entry, Choose):
            return Passage((sentence(f"{self.names[entry.who]} {self.choice_text(entry)}"),), heading)
        assert isinstance(prompt, RollPrompt)
        beats = plain_beats(prompt, entry, self.scores(after))
        rolls = (
            f"{name} {' '.join(map(str, dice))}" for name, dice in zip(self.names, entry.dice, strict=True) if dice
        )
        stop = Stop(
            len(self.steps(before)) - 1, self.tally(after), "Continue", replace(after, round=before.round), "", True
        )
        return Passage((f"{', '.join(rolls)}.",), heading, (), beats, self.tally(after), (stop,))

    def tally(self, state: S) -> str:
        """Every score in a line."""
        scores = (f"{name} {figure(score)}" for name, score in zip(self.names, self.scores(state), strict=True))
        return f"{self.metadata.score_name}: {' · '.join(scores)}"

    def account(self, state: S, decision: Decision) -> str:
        """One or two sentences on an ending that play, rather than the GM's word, brought about."""
        return f"It was decided in round {state.round}. {self.tally(state)}."

    def rules_in_a_line(self) -> str:
        """What the players are told in the chat before the duel."""
        return " ".join(filter(None, (self.metadata.summary, self.stakes.explanation)))

    def rules_in_brief(self) -> tuple[str, ...]:
        """Enough of the rules for a reader to work the record out again. Rulings say that they are."""
        return (self.metadata.summary,)


def _plain_fighter(raw: dict[str, Any], place: str) -> Fighter:
    return convert(raw, Fighter, place)


class MakeBlankSheet(Protocol):
    def __call__(self, setup: Setup, *, filled: bool) -> BlankSheet:
        """The sheet for a duel on paper. Unless it is `filled` in, only the set-up's rules count."""


@dataclass(frozen=True)
class GameType:
    """A game before any set-up. It is a value, so one class of rules can make many games from parameters."""

    metadata: GameMetadata
    rules: Callable[["GameType", Setup], Game[Any]]
    blank_sheet: MakeBlankSheet = plain_sheet
    read_fighter: Callable[[dict[str, Any], str], Fighter] = _plain_fighter  # from a duel file; given the place too

    def __call__(self, setup: Setup) -> Game[Any]:
        return self.rules(self, setup)
