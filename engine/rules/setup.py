"""Who fights, and under which rules. A duel carries its own copy of all of it."""

from datetime import datetime
from typing import TypeVar

from msgspec import Struct

from engine.rules.rule_set import RuleSet

T = TypeVar("T")
PerFighter = tuple[T, ...]  # one for each fighter, in the order of the set-up
RulingValue = int | str
Rewards = dict[str, tuple[int, int]]  # Exp and money for each role
ROLES = ("win", "lose", "yield", "flee")
NO_REWARDS: Rewards = dict.fromkeys(ROLES, (0, 0))


def with_side(values: PerFighter[T], who: int, value: T) -> PerFighter[T]:
    return (*values[:who], value, *values[who + 1 :])


def padded(values: PerFighter[T], fighters: int, blank: T) -> PerFighter[T]:
    """For what may be left empty when every fighter's is blank."""
    return values if len(values) == fighters else (blank,) * fighters


def resized(values: PerFighter[T], fighters: int, blank: T) -> PerFighter[T]:
    """For what must last when a fighter joins, or that is undone."""
    return (*values[:fighters], *(blank,) * (fighters - len(values)))


class _QuestRole(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Apart from `Fighter` only so that these are given by keyword, and come last."""

    team: str = ""  # without one they are a team of their own
    monster: bool = False  # never paid, ranked or marked dead


class Fighter(_QuestRole, frozen=True):
    """What every game knows of a fighter. A game with stats has a subclass."""

    name: str
    player: str = ""
    level: int | None = None
    id: str = ""  # the character on the roster, if any


class Setup(Struct, frozen=True):
    game: str
    fighters: PerFighter[Fighter]
    gm: str = ""
    room: str = ""
    started: datetime | None = None
    stakes: str = ""
    options: tuple[str, ...] = ()
    rulings: dict[str, RulingValue] = {}
    rewards: Rewards = {}
    limit_override: str = ""  # the GM's reason for allowing a duel past the daily limit
    rule_set: RuleSet | None = None  # for the game "custom"
    deadly: bool = False  # a character who falls in this quest is marked dead

    @property
    def has_quest_terms(self) -> bool:
        """Whether it has what only a quest may, and version 1 of the duel file cannot hold."""
        return self.deadly or any(fighter.monster or fighter.team for fighter in self.fighters)
