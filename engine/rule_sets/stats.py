"""The figures that a character can keep for a rule set, with their limits."""

from msgspec import Struct

from engine import limits
from engine.rules.sheet_fields import NumberField, OptionalNumberField


class SetStats(Struct, frozen=True, omit_defaults=True):
    hp: int | None = None
    attack: int = 0
    defence: int = 0
    armor: int = 0
    damage: int = 1


HP = OptionalNumberField("hp", "HP", 1)
NUMBERS = (
    NumberField("attack", "attack bonus", -limits.AMOUNT, width=108),
    NumberField("defence", "defence bonus", -limits.AMOUNT, width=108),
    NumberField("armor", "armor"),
    NumberField("damage", "weapon damage", width=122),
)
FIELDS = (HP, *NUMBERS)
