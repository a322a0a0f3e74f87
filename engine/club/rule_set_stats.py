"""A character's HP and bonuses for each rule set.

They are kept under the set's name, which a duel, a tournament and a shared file all carry.
"""

from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from engine.club.character import Character, stats_of
from engine.conversion import convert
from engine.errors import MalformedError
from engine.rules.metadata import GameMetadata
from engine.words import folded

_PREFIX = "rule set: "


def _key(name: str) -> str:
    return _PREFIX + folded(name)


def stats_in(character: Character, game: GameMetadata) -> Any:
    """Of the `stats_type` of the sheet of any game that has one, published or not."""
    sheet = game.character_sheet
    assert sheet
    if game.rule_set is None:
        return stats_of(character, game.key)
    with suppress(MalformedError):
        return convert(character.stats.get(_key(game.rule_set.name), {}), sheet.stats_type)
    return sheet.blank


def has_stats_for(character: Character, name: str) -> bool:
    return _key(name) in character.stats


def with_stats_for(character: Character, name: str, stats: Any) -> Character:
    """They are stored as plain data, and left out if they are the usual ones."""
    others, own = {key: each for key, each in character.stats.items() if key != _key(name)}, to_builtins(stats)
    return replace(character, stats=others | {_key(name): own} if own else others)


def stats_by_set(character: Character) -> dict[str, Any]:
    """As plain data, by the folded name of each set."""
    return {folded(key.removeprefix(_PREFIX)): each for key, each in character.stats.items() if is_set_key(key)}


def is_set_key(key: str) -> bool:
    return key.startswith(_PREFIX)
