"""The Roster page's two lists, and all that differs between them."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.club.character import Character
from engine.club.monsters import new_monster, sample_monsters
from engine.club.samples import sample_characters
from engine.storage.quest_stores import MonsterStore
from engine.storage.roster_store import RosterStore


@dataclass(frozen=True)
class RosterList:
    title: str
    noun: str
    file_name: str
    whole: str  # after "Export"
    store: Callable[[RosterStore], RosterStore | MonsterStore]
    new: Callable[[str], Character]
    samples: Callable[[], tuple[Character, ...]]
    empty_title: str
    welcome: str
    of_players: bool  # they have a player, Exp, money and a ledger


CHARACTERS = RosterList(
    "Characters",
    "character",
    "roster",
    "the roster",
    lambda roster: roster,
    Character,
    sample_characters,
    "Nobody is on the roster yet",
    "A character on the roster brings their own HP, bonuses, weapons and spells to a duel, and their Exp and money "
    "are kept for them. Make one, import a spreadsheet, or try two samples. “Template…” saves a "
    "spreadsheet to fill in.",
    of_players=True,
)

MONSTERS = RosterList(
    "Monsters",
    "monster",
    "monsters",
    "the monsters",
    lambda roster: roster.monsters,
    new_monster,
    sample_monsters,
    "There are no monsters yet",
    "A monster is an enemy for quest fights. Enter it once, then add as many as you like to a fight. Monsters are "
    "never paid or ranked. Make one, import a spreadsheet, or try four samples with made-up stats.",
    of_players=False,
)
