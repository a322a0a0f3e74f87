"""The stored house rules. Those of a game that this version lacks are kept as they are."""

from typing import Any

from msgspec import Struct, to_builtins

from engine.club.house_rules import HouseRules, check_house_rules, format_version
from engine.conversion import convert
from engine.games import GAMES
from engine.storage.database import Database, Schema
from engine.storage.database_store import DatabaseStore
from engine.storage.folder import Data
from engine.storage.layout import HOUSE_RULES_FILE

_TABLE = "house_rules"
_BY_GAME = ("rulings", "rewards")


class StoredHouseRules(Struct, frozen=True):
    rules: HouseRules
    unknown: dict[str, dict[str, Any]]  # by section, then by game


def _read(database: Database[StoredHouseRules]) -> StoredHouseRules:
    known, unknown = database.only_document(_TABLE), {}
    for section in _BY_GAME:
        by_game = convert(known.get(section, {}), dict[str, Any], f"“{section}”")
        known[section] = {game: rules for game, rules in by_game.items() if game in GAMES}
        unknown[section] = {game: rules for game, rules in by_game.items() if game not in GAMES}
    rules = convert(known, HouseRules)
    check_house_rules(rules)
    return StoredHouseRules(rules, unknown)


HOUSE_RULES = Schema(HOUSE_RULES_FILE, {_TABLE: [to_builtins(HouseRules())]}, _read, newest_version=2)


class HouseRulesStore(DatabaseStore[StoredHouseRules]):
    schema, data = HOUSE_RULES, Data.HOUSE_RULES

    @property
    def current(self) -> HouseRules:
        return self.database.value.rules

    @property
    def unknown_games(self) -> list[str]:
        return list(dict.fromkeys(game for by_game in self.database.value.unknown.values() for game in by_game))

    def save(self, rules: HouseRules, other: StoredHouseRules | None = None) -> None:
        """The rules of unknown games in an `other` copy are added to those that are kept."""
        check_house_rules(rules)
        document, unknown = to_builtins(rules), self.database.value.unknown
        for section in _BY_GAME:
            document[section] |= (other.unknown[section] if other else {}) | unknown[section]
        with self._changing() as database:
            database.table(_TABLE).update(document)
            database.table("about").update({"version": format_version(rules)})
