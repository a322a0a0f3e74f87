"""Who fights, and under which rules. A duel carries its own copy of all of it."""

from datetime import datetime
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
Pair = tuple[T, T]  # fighter 0's, then fighter 1's
SIDES = (0, 1)

RulingValue = int | str
Rewards = dict[str, tuple[int, int]]  # Exp and money for each role
ROLES = ("win", "lose", "yield", "flee")
NO_REWARDS: Rewards = dict.fromkeys(ROLES, (0, 0))


def with_side(pair: Pair[T], who: int, value: T) -> Pair[T]:
    return (value, pair[1]) if who == 0 else (pair[0], value)


def ordered(who: int, own: T, other: T) -> Pair[T]:
    return (own, other) if who == 0 else (other, own)


class Fighter(Struct, frozen=True, omit_defaults=True):
    """What every game knows of a fighter. A game with stats has a subclass."""

    name: str
    player: str = ""
    level: int | None = None
    id: str = ""  # the character on the roster, if any


class Setup(Struct, frozen=True):
    game: str
    fighters: Pair[Fighter]
    gm: str = ""
    room: str = ""
    started: datetime | None = None
    stakes: str = ""
    options: tuple[str, ...] = ()
    rulings: dict[str, RulingValue] = {}
    rewards: Rewards = {}
    limit_override: str = ""  # the GM's reason for allowing a duel past the daily limit
