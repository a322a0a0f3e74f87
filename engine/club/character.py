"""A character on the roster, and the fighter that they bring to a duel."""

import uuid
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct, field

from engine import limits
from engine.errors import MalformedError
from engine.games.vega.arithmetic import TARGET
from engine.games.vega.cards import needs_text
from engine.games.vega.sheet import BONUS_NAMES, MOST_ATTACKS, Attack, Bonuses, Sheet, Spell, check_stats
from engine.rules.setup import Fighter
from engine.rules.tables import ATTRIBUTES, Tables
from engine.words import quoted, signed

MOST_MONEY = 1_000_000_000  # for Exp too: years of play can pass the limit on a duel's amounts
_OWN_ATTRIBUTE = {"dodge": "dexterity", "resist": "intelligence"}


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
    dexterity: int = 0
    intelligence: int = 0
    luck: int = 0
    hp: int | None = None  # without it they can play only the emote games
    mp: int | None = None
    armor: int = 0
    exp: int = 0  # starting figures; rewards are worked out from the duels
    money: int = 0
    attacks: tuple[Attack, ...] = ()
    spells: tuple[Spell, ...] = ()
    added: dict[str, int] = {}  # to a bonus, by its name
    outright: dict[str, int] = {}  # in place of a bonus
    entries: tuple[LedgerEntry, ...] = ()
    sample: bool = False


class BonusSum(Struct, frozen=True):
    """One bonus, with how it comes about."""

    name: str
    terms: tuple[tuple[int, str], ...]
    assumed: bool = False

    @property
    def total(self) -> int:
        return max(-limits.BONUS, min(limits.BONUS, sum(amount for amount, _ in self.terms)))

    def __str__(self) -> str:
        terms = [(amount, label) for amount, label in self.terms if amount]
        if self.name == "initiative":
            return " ".join(["d20", *(f"{signed(amount)[0]} {abs(amount)} {label}" for amount, label in terms)])
        parts = (f"{signed(-amount)[0]} {abs(amount)} {label}" for amount, label in terms)
        return f"{' '.join([str(TARGET), *parts]) if terms else 'No bonus'}: {needs_text(self.total)}"


def bonus_sum(character: Character, name: str, tables: Tables) -> BonusSum:
    if name in character.outright:
        return BonusSum(name, ((character.outright[name], "from the sheet"),))
    attributes = [*filter(None, [_OWN_ATTRIBUTE.get(name)]), "luck"]
    terms = (
        (tables.bonus("level", character.level), "level"),
        *((tables.bonus(table, getattr(character, table)), table.title()) for table in attributes),
        (character.added.get(name, 0), "added"),
    )
    return BonusSum(name, terms, any(tables.is_assumed(table, getattr(character, table)) for table in attributes))


def sheet_of(character: Character, tables: Tables, brings: Sequence[str] | None = None) -> Sheet:
    """Their stats for a duel, with the attacks named in `brings`, or else their first two."""
    sums = [bonus_sum(character, name, tables) for name in BONUS_NAMES]
    attacks = character.attacks
    return Sheet(
        character.name,
        character.player,
        character.level,
        character.id,
        hp=character.hp,
        mp=character.mp,
        armor=character.armor,
        bonus=Bonuses(**{bonus.name: bonus.total for bonus in sums}),
        attacks=attacks[:MOST_ATTACKS] if brings is None else tuple(a for a in attacks if a.name in brings),
        spells=character.spells,
        assumed=tuple(bonus.name for bonus in sums if bonus.assumed),
    )


def fighter_of(character: Character) -> Fighter:
    """For a game that needs only a name."""
    return Fighter(character.name, character.player, character.level, character.id)


def check_character(character: Character) -> None:
    limits.check_text(character.name, "the name", required=True)
    limits.check_text(character.player, "the player's name")
    limits.check_text(character.id, "the id", required=True)
    name = character.name
    limits.check_number(character.level, f"{name}'s level", 1)
    for attribute in ATTRIBUTES:
        limits.check_number(getattr(character, attribute), f"{name}'s {attribute.title()}")
    limits.check_number(character.exp, f"{name}'s starting Exp", 0, MOST_MONEY)
    limits.check_number(character.money, f"{name}'s starting money", -MOST_MONEY, MOST_MONEY)
    limits.check_number(len(character.attacks), f"the number of {name}'s attacks", 0, limits.SPELLS)
    check_stats(name, character.hp, character.mp, character.armor, character.attacks, character.spells)
    for bonus, amount in (*character.added.items(), *character.outright.items()):
        if bonus not in BONUS_NAMES:
            raise MalformedError(f"there is no bonus named {quoted(bonus)}")
        limits.check_bonus(amount, f"{name}'s {bonus} bonus")
    for entry in character.entries:
        limits.check_text(entry.reason, "the reason for a ledger entry", limits.NOTE_LENGTH, required=True)
        for what, amount in (("Exp", entry.exp), ("money", entry.money)):
            limits.check_number(amount, f"the {what} of a ledger entry", -MOST_MONEY, MOST_MONEY)
