"""A guild's own duel rules, as data. The attributes are the keys of a rule-set file."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct, field

CUSTOM = "custom"  # the key of every game that is made from a rule set

Amount = int | str  # a number, "margin", "roll", "weapon", or dice such as "2d6+1"


class _Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Range(_Part, frozen=True):
    min: int | None = None
    max: int | None = None

    def holds(self, number: int) -> bool:
        return (self.min is None or number >= self.min) and (self.max is None or number <= self.max)


class Outcome(_Part, frozen=True, dict=True):
    """One row of the table: its conditions, and then its effects."""

    label: str = ""
    margin: Range | None = None
    roll: Range | None = None
    total: Range | None = None
    defence_roll: Range | None = None
    damage: Amount | None = None
    backlash: Amount | None = None
    times: int = 1
    again: bool = False
    wins: Literal["attacker", "defender"] | None = None

    @cached_property
    def conditions(self) -> Mapping[str, Range]:
        return {key: limit for key in CONDITIONS if (limit := getattr(self, key)) is not None}

    @cached_property
    def amounts(self) -> Mapping[str, Amount]:
        """Damage before backlash, as their dice are rolled."""
        return {key: amount for key in AMOUNTS if (amount := getattr(self, key)) is not None}


CONDITIONS = ("margin", "roll", "total", "defence_roll")
AMOUNTS = ("damage", "backlash")


class SpecialMove(_Part, frozen=True):
    name: str
    uses: int = 1
    bonus: int | None = None
    on: Literal["attack", "defence", "any"] = "any"
    heal: int | None = None


class SetRewards(_Part, frozen=True):
    """Exp and money for each way of ending a duel."""

    win: tuple[int, int] = (0, 0)
    lose: tuple[int, int] = (0, 0)
    yielding: tuple[int, int] = field(default=(0, 0), name="yield")
    flee: tuple[int, int] = (0, 0)

    def by_role(self) -> dict[str, tuple[int, int]]:
        return {"win": self.win, "lose": self.lose, "yield": self.yielding, "flee": self.flee}


class RuleSet(_Part, frozen=True, kw_only=True, dict=True):
    name: str
    credit: str = ""
    notes: str = ""
    dice: int = 1
    sides: int = 20
    lowest: int = 1
    contest: Literal["opposed", "solo", "clash"] = "opposed"
    better: Literal["high", "low"] = "high"
    target: int = 0
    first: Literal["roll", "listed"] = "roll"
    reroll_ties: bool = False
    shrink: bool = False
    hp: int | None = None
    rounds: int | None = None
    level_score: Literal["extra_round", "draw"] = "extra_round"
    outcomes: tuple[Outcome, ...]
    moves: tuple[SpecialMove, ...] = ()
    rewards: SetRewards = SetRewards()

    @property
    def has_opening(self) -> bool:
        """Whether the fighters roll for who attacks first."""
        return self.first == "roll" and self.contest != "clash"

    @cached_property
    def amounts(self) -> tuple[Amount, ...]:
        return tuple(amount for outcome in self.outcomes for amount in outcome.amounts.values())

    @property
    def keeps_score(self) -> bool:
        """A deathroll does not: only a row that wins can end it."""
        return self.hp is not None or self.rounds is not None or bool(self.amounts)
