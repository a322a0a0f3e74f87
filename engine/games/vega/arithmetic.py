"""When a roll succeeds, and what a hit does."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from engine.games.vega.sheet import Attack, Spell
from engine.rules.setup import Setup

TARGET = 15
AUTO_MISS = 3
FULL_GRADE_TOTAL = 20
SELF_HIT_PERCENT = 50
SWINGS = 4
CASTINGS = 2

Landing = Literal["hit", "miss", "defended", "self_hit"]


class Throw(Struct, frozen=True, gc=False):
    natural: int
    bonus: int

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    @property
    def succeeds(self) -> bool:
        return self.natural > AUTO_MISS and self.total >= TARGET


def needs(bonus: int) -> int:
    """The lowest natural that succeeds; above 20 if none does."""
    return max(AUTO_MISS + 1, TARGET - bonus)


class Rules(Struct, frozen=True):
    """One duel's stakes, optional rules and rulings."""

    stakes: str
    counter_penalty: bool
    safe_casting: bool
    self_hit: bool
    graded_damage: bool
    defender_wins_ties: bool
    round_half_up: bool
    attack_spell_rolls: int
    first_wins_double_fall: bool

    @classmethod
    def of(cls, setup: Setup) -> "Rules":
        return cls(
            stakes=setup.stakes,
            counter_penalty="counter_penalty" in setup.options,
            safe_casting="safe_casting" in setup.options,
            self_hit="self_hit" in setup.options,
            graded_damage="graded_damage" in setup.options,
            defender_wins_ties=setup.rulings["tie"] == "defender",
            round_half_up=setup.rulings["rounding"] == "half_up",
            attack_spell_rolls=int(setup.rulings["attack_spell_rolls"]),
            first_wins_double_fall=setup.rulings["double_fall"] == "first_wins",
        )

    @property
    def quest(self) -> bool:
        return self.stakes == "quest"

    def most_rolls(self, item: Attack | Spell) -> int:
        if isinstance(item, Spell):
            return CASTINGS
        return SWINGS if item.kind == "weapon" else self.attack_spell_rolls

    def landing(self, attack: Throw, defence: Throw | None) -> Landing:
        if self.self_hit and attack.natural == 1:
            return "self_hit"
        if not attack.succeeds:
            return "miss"
        if defence is None or not defence.succeeds or attack.total > defence.total:
            return "hit"
        return "defended" if defence.total > attack.total or self.defender_wins_ties else "hit"

    def grade(self, total: int) -> int:
        return 100 - 10 * max(0, FULL_GRADE_TOTAL - total) if self.graded_damage else 100

    def damage(self, attack: Attack, total: int, armor: int = 0, wards: Sequence[Spell] = ()) -> int:
        """What a hit does. `wards` are those that apply to it."""
        let_through = 100 - min(100, sum(ward.percent for ward in wards))
        scaled = self._rounded(attack.damage * self.grade(total) * let_through, 100 * 100)
        return max(0, scaled - sum(ward.amount for ward in wards) - (armor if attack.kind == "weapon" else 0))

    def self_damage(self, attack: Attack) -> int:
        return self._rounded(attack.damage * SELF_HIT_PERCENT, 100)

    def goes_first_next(self, first: int, second_action: str) -> int:
        return first if self.counter_penalty and second_action == "attack" else 1 - first

    def _rounded(self, amount: int, per: int) -> int:
        # Whole numbers, because round() sends halves to the even side.
        return (amount + (per // 2 if self.round_half_up else 0)) // per
