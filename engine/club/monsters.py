"""Monsters: characters with no player and no ledger, who come to a fight by the number."""

import re
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from engine.club.character import Character, character_from_document
from engine.words import folded

USUAL_HP, USUAL_DAMAGE = 50, 10

# An "x" needs a space before it, or "Lynx 2" would be two of "Lyn".
_COUNT_LAST = re.compile(r"(?P<name>.*?\S)(?:\s+[xX]|\s*[×*])\s*(?P<count>[0-9]{1,6})")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,6})(?:\s*[×*]\s*|\s*[xX]\s+|\s+)(?P<name>\S.*)")
_BARE_COUNT_LAST = re.compile(r"(?P<name>.*?\S)\s+(?P<count>[0-9]{1,6})")

# As a roster file has them. The figures are made up: the texts give no monsters.
_SAMPLES: tuple[dict[str, Any], ...] = (
    {"name": "Goblin", "hp": 30, "attacks": [{"name": "Spear", "damage": 8}]},
    {"name": "Wolf", "level": 2, "hp": 45, "attacks": [{"name": "Bite", "damage": 12}]},
    {
        "name": "Shaman",
        "level": 3,
        "hp": 40,
        "mp": 30,
        "attacks": [{"name": "Hex", "damage": 18, "kind": "spell", "cost": 5}, {"name": "Staff", "damage": 6}],
        "spells": [{"name": "Mend", "effect": "heal", "amount": 15, "cost": 5}],
    },
    {"name": "Troll", "level": 5, "hp": 160, "armor": 3, "attacks": [{"name": "Club", "damage": 22}]},
)


def as_monster(character: Character) -> Character:
    """Without what only a player's character has."""
    return replace(character, player="", exp=0, money=0, entries=())


def name_and_count(typed: str, known: Collection[str] = ()) -> tuple[str, int]:
    """Reads "Goblin × 4", "Goblin x4", "4 Goblin" and "Goblin 4". A name that is `known` is never taken apart."""
    typed = typed.strip()
    if folded(typed) not in map(folded, known):
        for pattern in (_COUNT_LAST, _COUNT_FIRST, _BARE_COUNT_LAST):
            if found := pattern.fullmatch(typed):
                return found["name"], int(found["count"])
    return typed, 1


def sample_monsters() -> tuple[Character, ...]:
    return tuple(
        character_from_document(each | {"id": f"sample-{folded(each['name'])}", "sample": True}) for each in _SAMPLES
    )


def new_monster(name: str, level: int = 1, hp: int = USUAL_HP, damage: int = USUAL_DAMAGE, armor: int = 0) -> Character:
    """It can fight as it is."""
    attacks = [{"name": "Attack", "damage": damage}]
    return character_from_document({"name": name, "level": level, "hp": hp, "armor": armor, "attacks": attacks})
