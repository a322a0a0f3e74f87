"""A fighter under a rule set."""

from msgspec import Struct

from engine.rules.setup import Fighter


class Bonuses(Struct, frozen=True, omit_defaults=True):
    attack: int = 0
    defence: int = 0


class RuleSetFighter(Fighter, frozen=True):
    hp: int | None = None  # None for the set's
    bonus: Bonuses = Bonuses()
    armor: int = 0
    damage: int = 1  # what a row's "weapon" stands for
