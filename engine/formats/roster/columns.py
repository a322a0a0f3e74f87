"""What the roster's two file formats hold, for writing and reading alike."""

from engine.club.character import Character
from engine.errors import MalformedError
from engine.games.vega.sheet import Attack, Spell

FORMAT = "duelsheet-roster"
VERSION = 1
MOST_ROWS = 10_000

NUMBER_COLUMNS = ("level", "dexterity", "intelligence", "luck", "hp", "mp", "armor", "exp", "money")
WEAPON_COLUMNS = (("weapon", "weapon damage"), ("weapon 2", "weapon 2 damage"))
SHEET_COLUMNS = ("name", "player", *NUMBER_COLUMNS, *WEAPON_COLUMNS[0], *WEAPON_COLUMNS[1])
COLUMNS = (*SHEET_COLUMNS, "id")
TOTAL_COLUMNS = ("total exp", "total money")  # written, and never read
REQUIRED = ("name", "hp")
NO_HP = "none"  # said outright, so that a forgotten cell is noticed


def items_of(character: Character) -> tuple[Attack | Spell, ...]:
    return (*character.attacks, *character.spells)


def weapons_of(character: Character) -> list[Attack]:
    return [attack for attack in character.attacks if attack.kind == "weapon"]


def check_row_count(count: int) -> None:
    if count > MOST_ROWS:
        raise MalformedError(f"the file is over the limit of {MOST_ROWS:,} rows of characters")
