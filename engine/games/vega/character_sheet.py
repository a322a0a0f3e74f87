"""A Vega character's stats on the roster, and the fighter that they make."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine import limits
from engine.games.vega import sheet_fields
from engine.games.vega.cards import item_detail, needs_text
from engine.games.vega.sheet import (
    BONUS_NAMES,
    MOST_ATTACKS,
    UNREGISTERED_HP,
    UNREGISTERED_WEAPON,
    Attack,
    Bonuses,
    Sheet,
    Spell,
    check_stats,
    unregistered,
)
from engine.rules.character_sheet import Bringable, CharacterSheet, PrintedStats, check_bonus_amounts
from engine.rules.setup import Fighter
from engine.rules.sheet_fields import BonusSum, CorrectionFields
from engine.rules.tables import ATTRIBUTES, Tables
from engine.words import signed

_OWN_ATTRIBUTE = {"dodge": "dexterity", "resist": "intelligence"}
_SPELLS_NAMED = 6


class VegaStats(Struct, frozen=True, omit_defaults=True):
    dexterity: int = 0
    intelligence: int = 0
    luck: int = 0
    hp: int | None = None  # without it they can play only the emote games
    mp: int | None = None
    armor: int = 0
    attacks: tuple[Attack, ...] = ()
    spells: tuple[Spell, ...] = ()
    added: dict[str, int] = {}  # to a bonus, by its name
    outright: dict[str, int] = {}  # in place of a bonus


# The spell numbers are made up: the texts give none.
_SAMPLES = (
    VegaStats(20, 10, 5, hp=120, armor=2, attacks=(Attack("Sword", 30), Attack("Dagger", 12, bonus=2))),
    VegaStats(
        51,
        51,
        22,
        hp=100,
        mp=40,
        attacks=(Attack("Rapier", 25), Attack("Fire", 35, "spell", cost=8)),
        spells=(Spell("Cure", "heal", 20, cost=5), Spell("Protect", "ward", 5, against="physical", rounds=3, cost=5)),
    ),
)


class VegaCharacterSheet(CharacterSheet[VegaStats]):
    stats_type = VegaStats
    fields = sheet_fields.FIELDS
    lists = (sheet_fields.ATTACKS, sheet_fields.SPELLS)
    row_noun = "attack or spell"
    row_columns = sheet_fields.WEAPON_COLUMNS
    bonuses = sheet_fields.BONUSES
    samples = _SAMPLES
    most_brought = MOST_ATTACKS
    guest_label = "Guest (unregistered)"
    guest_summary = f"{UNREGISTERED_HP} HP, {UNREGISTERED_WEAPON.damage} damage a hit, no bonuses."
    guest_correction_note = "An unregistered fighter's stats are fixed by the rules."
    is_main = True

    def fighter(self, who: Fighter, stats: VegaStats, tables: Tables, brings: Sequence[str] | None = None) -> Sheet:
        sums, attacks = self.bonus_sums(who.level or 1, stats, tables), stats.attacks
        return Sheet(
            **asdict(who),
            hp=stats.hp,
            mp=stats.mp,
            armor=stats.armor,
            bonus=Bonuses(**{bonus.name: bonus.total for bonus in sums}),
            attacks=attacks[:MOST_ATTACKS] if brings is None else tuple(a for a in attacks if a.name in brings),
            spells=stats.spells,
            assumed=tuple(bonus.name for bonus in sums if bonus.assumed),
        )

    def guest(self, name: str, player: str) -> Sheet:
        return unregistered(name, player)

    def check(self, name: str, stats: VegaStats) -> None:
        for attribute in ATTRIBUTES:
            limits.check_number(getattr(stats, attribute), f"{name}'s {attribute.title()}")
        limits.check_number(len(stats.attacks), f"the number of {name}'s attacks", 0, limits.SPELLS)
        check_stats(name, stats.hp, stats.mp, stats.armor, stats.attacks, stats.spells)
        for amounts in (stats.added, stats.outright):
            check_bonus_amounts(name, amounts, BONUS_NAMES)

    def bonus_sums(self, level: int, stats: VegaStats, tables: Tables) -> tuple[BonusSum, ...]:
        return tuple(_bonus_sum(name, level, stats, tables) for name in BONUS_NAMES)

    def lacks(self, stats: VegaStats) -> str:
        return " and ".join(what for what, has in (("HP", stats.hp), ("an attack", stats.attacks)) if not has)

    def lacking(self, stats: VegaStats) -> str:
        lacks = self.lacks(stats)
        return lacks and f"They need {lacks} for a Vega duel or a quest fight. The other games need only a name."

    def summary(self, stats: VegaStats) -> list[str]:
        parts = [f"{stats.hp:,} HP" if stats.hp else "no HP"]
        parts += [f"{stats.mp:,} MP"] if stats.mp is not None else []
        parts += [f"armor {stats.armor:,}"] if stats.armor else []
        spells = ", ".join(spell.name for spell in stats.spells[:_SPELLS_NAMED])
        return [*parts, spells + "…" * (len(stats.spells) > _SPELLS_NAMED)] if spells else parts

    def row_detail(self, row: Attack | Spell) -> str:
        return item_detail(row)

    def bringable(self, stats: VegaStats) -> tuple[Bringable, ...]:
        return tuple(Bringable(attack.name, f"{attack.damage:,}", item_detail(attack)) for attack in stats.attacks)

    def brought(self, fighter: Fighter) -> list[str]:
        return [attack.name for attack in fighter.attacks] if isinstance(fighter, Sheet) else []

    def has_own_stats(self, fighter: Fighter) -> bool:
        return isinstance(fighter, Sheet) and fighter.registered

    @property
    def correction(self) -> CorrectionFields:
        return sheet_fields.CORRECTION

    def correction_values(self, fighter: Fighter) -> dict[str, Any]:
        assert isinstance(fighter, Sheet)
        return asdict(fighter) | asdict(fighter.bonus)

    def corrected(self, fighter: Fighter, values: dict[str, Any]) -> Sheet:
        assert isinstance(fighter, Sheet)
        bonuses = {name: values[name] for name in BONUS_NAMES}
        return replace(
            fighter,
            **{key: value for key, value in values.items() if key not in bonuses},
            bonus=Bonuses(**bonuses),
            # A bonus that the GM has typed is no longer a guess.
            assumed=tuple(name for name in fighter.assumed if bonuses.get(name) == getattr(fighter.bonus, name, None)),
        )

    def printed(self, level: int, stats: VegaStats, tables: Tables) -> PrintedStats:
        usual = super().printed(level, stats, tables)
        figures = {title: usual.figures[title] for title in ("HP", "MP", "Armor")} | usual.figures
        bonuses = sorted(usual.bonuses, key=lambda bonus: bonus.name != "initiative")
        return PrintedStats(figures, tuple(bonuses), "Attacks and spells", usual.rows)

    def listing(self, level: int, stats: VegaStats, tables: Tables) -> dict[str, Any]:
        usual, fighter = super().listing(level, stats, tables), self.fighter(Fighter("", level=level), stats, tables)
        figures = {field.key: usual[field.key] for field in self.fields}
        return figures | {"bonus": asdict(fighter.bonus), "assumed": fighter.assumed} | usual


def _bonus_sum(name: str, level: int, stats: VegaStats, tables: Tables) -> BonusSum:
    if name in stats.outright:
        return _summed(name, [(stats.outright[name], "from the sheet")], assumed=False)
    scores = {table: getattr(stats, table) for table in filter(None, (_OWN_ATTRIBUTE.get(name), "luck"))}
    terms = [
        (tables.bonus("level", level), "for level"),
        *((tables.bonus(table, score), f"for {table.title()}") for table, score in scores.items()),
        (stats.added.get(name, 0), "added by you"),
    ]
    return _summed(name, terms, assumed=any(tables.is_assumed(table, score) for table, score in scores.items()))


def _summed(name: str, terms: list[tuple[int, str]], *, assumed: bool) -> BonusSum:
    terms = [(amount, label) for amount, label in terms if amount]
    total = max(-limits.BONUS, min(limits.BONUS, sum(amount for amount, _ in terms)))
    working = ", ".join(f"{signed(amount)} {label}" for amount, label in terms) or "No bonus"
    if name != "initiative":
        working += f": {needs_text(total)}"
    return BonusSum(name, total, working, assumed)
