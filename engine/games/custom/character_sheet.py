"""What a character keeps for one rule set. Only the figures that the set uses are offered."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from engine.rule_sets.fighter import Bonuses, RuleSetFighter
from engine.rule_sets.stats import HP, NUMBERS, SetStats
from engine.rule_sets.wording import uses_margin
from engine.rules.character_sheet import CharacterSheet
from engine.rules.rule_set import RuleSet
from engine.rules.setup import Fighter
from engine.rules.tables import Tables
from engine.words import figure


class RuleSetSheet(CharacterSheet[SetStats]):
    stats_type = SetStats
    guest_summary = ""

    def __init__(self, rules: RuleSet) -> None:
        is_used = {
            "hp": rules.hp is not None,
            "attack": rules.contest != "solo" or uses_margin(rules) or any(each.total for each in rules.outcomes),
            "defence": rules.contest == "opposed",
            "armor": bool(rules.amounts),
            "damage": "weapon" in rules.amounts,
        }
        offered = (replace(HP, placeholder=figure(rules.hp or 0)), *NUMBERS)
        self.fields = tuple(field for field in offered if is_used[field.key])
        self.adds_bonus_to_each_die = rules.dice == 1

    def fighter(self, who: Fighter, stats: SetStats, tables: Tables, brings: Sequence[str] | None = None) -> Fighter:
        used = {field.key: getattr(stats, field.key) for field in self.fields}
        return self.corrected(RuleSetFighter(**asdict(who)), used)

    def guest(self, name: str, player: str) -> Fighter:
        return RuleSetFighter(name, player)

    def has_own_stats(self, fighter: Fighter) -> bool:
        return isinstance(fighter, RuleSetFighter)

    def correction_values(self, fighter: Fighter) -> dict[str, Any]:
        assert isinstance(fighter, RuleSetFighter)
        return {"hp": fighter.hp, "armor": fighter.armor, "damage": fighter.damage} | asdict(fighter.bonus)

    def corrected(self, fighter: Fighter, values: dict[str, Any]) -> Fighter:
        stats = self.correction_values(fighter) | values
        return replace(fighter, bonus=Bonuses(stats.pop("attack"), stats.pop("defence")), **stats)
