"""A character on the roster, and the fighter that they bring to a duel."""

import re
import uuid
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any

from msgspec import Struct, field, to_builtins
from msgspec.structs import asdict, replace

from engine import limits
from engine.conversion import convert
from engine.errors import MalformedError
from engine.games import GAMES
from engine.rules.character_sheet import CharacterSheet

MOST_MONEY = 1_000_000_000  # for Exp too: years of play can pass the limit on a duel's amounts
PICTURE_NAME = re.compile(r"[0-9a-f]{32}\.(?:jpg|png)")


def new_id() -> str:
    return str(uuid.uuid4())


class LedgerEntry(Struct, frozen=True, omit_defaults=True):
    """The GM's own entry in a character's ledger."""

    at: datetime
    reason: str
    exp: int = 0
    money: int = 0
    resurrects: tuple[str, ...] = ()  # the duels whose deaths this undoes
    id: str = field(default_factory=new_id)


class Character(Struct, frozen=True, omit_defaults=True):
    name: str
    id: str = field(default_factory=new_id)
    player: str = ""
    level: int = 1
    exp: int = 0  # starting figures; rewards are worked out from the duels
    money: int = 0
    entries: tuple[LedgerEntry, ...] = ()
    sample: bool = False
    # By game key, and read through `stats_of`. What no registered game can read is kept as plain data.
    stats: dict[str, Any] = {}
    portrait: str = ""  # the name of a stored picture
    notes: str = ""  # for the GM's eyes only, so they are never part of a fighter


def character_sheets() -> dict[str, CharacterSheet[Any]]:
    """Those of the games that have stats, by game key."""
    return {key: sheet for key, game in GAMES.items() if (sheet := game.metadata.character_sheet)}


@cache
def main_game() -> str:
    """The game whose stats stand beside the name in files and forms."""
    return next(key for key, sheet in character_sheets().items() if sheet.is_main)


def stat_label(game: str, label: str) -> str:
    """Several games may have an "HP", so all but the main one put their title before it."""
    return label if game == main_game() else f"{GAMES[game].metadata.title} {label}"


def stats_of(character: Character, game: str) -> Any:
    """Of the `stats_type` of that game's sheet. They are blank if the character has none that it can read."""
    sheet, stats = _sheet_of(game), character.stats.get(game)
    if isinstance(stats, sheet.stats_type):
        return stats
    if stats is not None:  # the game was registered, or changed, after they were read
        with suppress(MalformedError):
            return convert(to_builtins(stats), sheet.stats_type)
    return sheet.blank


def with_stats(character: Character, game: str, stats: Any) -> Character:
    # Blank stats are left out, so that two characters who say the same are equal.
    others = {key: each for key, each in character.stats.items() if key != game}
    return replace(character, stats=others if stats == _sheet_of(game).blank else others | {game: stats})


def character_to_document(character: Character, *, complete: bool = False) -> dict[str, Any]:
    """As it is stored and exported: the main game's stats as keys of their own, and all others under "stats".

    Only a `complete` document also holds the figures that are at their defaults.
    """
    document: dict[str, Any] = to_builtins(_with_defaults(character) if complete else character)
    others = document.pop("stats", {})
    document |= others.pop(main_game(), {})
    if complete:  # for a person to read: the figures first, and the lists last
        first = ("name", "id", "player", "level", *(each.key for each in _sheet_of(main_game()).fields), "exp", "money")
        last = {key: document.pop(key) for key in ("entries", "sample")}
        last |= {key: text for key in ("portrait", "notes") if (text := document.pop(key))}
        document = {key: document[key] for key in first} | document | last
    if others:
        document["stats"] = others
    return document


def character_from_document(document: Any, place: str = "") -> Character:
    """`place` begins any error. The stats of a game that is not registered are kept as they are."""
    character, main = convert(document, Character, place), main_game()
    sheet = _sheet_of(main)
    stats = convert(document, sheet.stats_type, place)
    if not character.stats:  # the usual case, kept quick for a large roster
        return character if stats == sheet.blank else replace(character, stats={main: stats})
    for game in character.stats.keys() & character_sheets().keys():
        with suppress(MalformedError):
            character = with_stats(character, game, convert(character.stats[game], _sheet_of(game).stats_type))
    return with_stats(character, main, stats)


def check_character(character: Character) -> None:
    limits.check_text(character.name, "the name", required=True)
    limits.check_text(character.player, "the player's name")
    limits.check_text(character.id, "the id", required=True)
    name = character.name
    limits.check_text(character.notes, f"the text of {name}'s notes", limits.CHARACTER_NOTES_LENGTH)
    limits.check_number(character.level, f"{name}'s level", 1)
    limits.check_number(character.exp, f"{name}'s starting Exp", 0, MOST_MONEY)
    limits.check_number(character.money, f"{name}'s starting money", -MOST_MONEY, MOST_MONEY)
    for game, sheet in character_sheets().items():
        if game in character.stats:
            sheet.check(name, stats_of(character, game))
    for entry in character.entries:
        limits.check_text(entry.reason, "the reason for a ledger entry", limits.NOTE_LENGTH, required=True)
        for what, amount in (("Exp", entry.exp), ("money", entry.money)):
            limits.check_number(amount, f"the {what} of a ledger entry", -MOST_MONEY, MOST_MONEY)


def _sheet_of(game: str) -> CharacterSheet[Any]:
    sheet = GAMES[game].metadata.character_sheet
    assert sheet
    return sheet


def _with_defaults(character: Character) -> dict[str, Any]:
    stats = {game: character.stats.get(game, sheet.blank) for game, sheet in character_sheets().items()}
    readable = {game: asdict(each) for game, each in stats.items() if isinstance(each, Struct)}
    return asdict(character) | {"stats": character.stats | readable}
