"""What a character keeps for one rule set. Only the figures that the set uses are offered."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine import limits
from engine.rule_sets.fighter import Bonuses, RuleSetFighter
from engine.rules.character_sheet import CharacterSheet
from engine.rules.rule_set import RuleSet
from engine.rules.setup import Fighter
from engine.rules.sheet_fields import NumberField, OptionalNumberField
from engine.rules.tables import Tables
from engine.words import figure, signed


class SetStats(Struct, frozen=True, omit_defaults=True):
    hp: int | None = None
    attack: int = 0
    defence: int = 0
    armor: int = 0
    damage: int = 1


class RuleSetSheet(CharacterSheet[SetStats]):
    stats_type = SetStats
    guest_summary = ""

    def __init__(self, rules: RuleSet) -> None:
        offered = (
            (OptionalNumberField("hp", "HP", 1, placeholder=figure(rules.hp or 0)), rules.hp is not None),
            (NumberField("attack", "attack bonus", -limits.AMOUNT, width=108), True),
            (NumberField("defence", "defence bonus", -limits.AMOUNT, width=108), rules.contest == "opposed"),
            (NumberField("armor", "armor"), bool(rules.amounts)),
            (NumberField("damage", "weapon damage", width=122), "weapon" in rules.amounts),
        )
        self.fields = tuple(field for field, is_used in offered if is_used)

    def fighter(self, who: Fighter, stats: SetStats, tables: Tables, brings: Sequence[str] | None = None) -> Fighter:
        used = {field.key: getattr(stats, field.key) for field in self.fields}
        return self.corrected(RuleSetFighter(**asdict(who)), used)

    def guest(self, name: str, player: str) -> Fighter:
        return RuleSetFighter(name, player)

    def summary(self, stats: SetStats) -> list[str]:
        """Only what is not the usual."""
        values = ((field, getattr(stats, field.key)) for field in self.fields)
        return [
            f"{field.title} {signed(value) if field.key in ('attack', 'defence') else figure(value)}"
            for field, value in values
            if value != getattr(self.blank, field.key)
        ]

    def has_own_stats(self, fighter: Fighter) -> bool:
        return isinstance(fighter, RuleSetFighter)

    def correction_values(self, fighter: Fighter) -> dict[str, Any]:
        assert isinstance(fighter, RuleSetFighter)
        return {"hp": fighter.hp, "armor": fighter.armor, "damage": fighter.damage} | asdict(fighter.bonus)

    def corrected(self, fighter: Fighter, values: dict[str, Any]) -> Fighter:
        stats = self.correction_values(fighter) | values
        return replace(fighter, bonus=Bonuses(stats.pop("attack"), stats.pop("defence")), **stats)
