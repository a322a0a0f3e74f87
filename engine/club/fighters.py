"""The fighter that a character, or a guest, is in any game."""

from collections.abc import Sequence

from engine.club.character import Character
from engine.club.rule_set_stats import stats_in
from engine.rules.metadata import GameMetadata
from engine.rules.setup import Fighter
from engine.rules.tables import Tables


def fighter_in(
    character: Character, game: GameMetadata, tables: Tables, brings: Sequence[str] | None = None
) -> Fighter:
    who, sheet = Fighter(character.name, character.player, character.level, character.id), game.character_sheet
    return sheet.fighter(who, stats_in(character, game), tables, brings) if sheet else who


def guest_in(name: str, player: str, game: GameMetadata) -> Fighter:
    return game.character_sheet.guest(name, player) if game.character_sheet else Fighter(name, player)
