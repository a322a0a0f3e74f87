"""What a game with stats says of its character sheet. The roster's forms and files are built from it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine import limits
from engine.errors import MalformedError
from engine.presentation.models import Chip
from engine.rules.setup import Fighter
from engine.rules.sheet_fields import (
    BonusList,
    BonusSum,
    ChoiceField,
    CorrectionFields,
    FlagField,
    NumberField,
    RowColumns,
    RowList,
    SheetField,
)
from engine.rules.tables import Tables
from engine.words import figure, listed, quoted

Stats = TypeVar("Stats", bound=Struct)


class Bringable(Struct, frozen=True):
    """Something that a character owns, and may bring to a duel or leave behind."""

    name: str
    figure: str
    detail: str


class PrintedStats(Struct, frozen=True):
    figures: dict[str, str]
    bonuses: tuple[BonusSum, ...]
    rows_title: str  # empty for a sheet with no lists
    rows: tuple[Chip, ...]


class CharacterSheet(ABC, Generic[Stats]):
    """A game gives `stats_type`, `fields`, `fighter` and `guest`. The rest has defaults."""

    stats_type: type[Stats]  # a frozen struct with a default for each attribute
    fields: tuple[SheetField, ...]
    lists: tuple[RowList, ...] = ()
    row_noun = "row"  # for any row of any list: "attack or spell"
    row_columns: RowColumns | None = None
    bonuses: BonusList | None = None
    adds_bonus_to_each_die = True  # so a die may be typed as its total
    samples: tuple[Stats, ...] = ()  # for each sample character in turn
    most_brought = 0
    guest_label = "Guest (not on the roster)"
    guest_summary = "With the game's usual stats."
    guest_correction_note = "The stats of a fighter who is not on the roster are fixed by the rules."
    # For one game alone: its keys stand beside the name in files, and its fields beside the level on the roster.
    is_main = False

    @abstractmethod
    def fighter(self, who: Fighter, stats: Stats, tables: Tables, brings: Sequence[str] | None = None) -> Fighter:
        """A character as they enter a duel, with what `brings` names, or else the first that they may bring."""

    @abstractmethod
    def guest(self, name: str, player: str) -> Fighter:
        """A fighter who is not on the roster."""

    @cached_property
    def blank(self) -> Stats:
        return self.stats_type()

    def rows(self, stats: Stats) -> list[Any]:
        return [row for each in self.lists for row in getattr(stats, each.key)]

    def check(self, name: str, stats: Stats) -> None:
        """Refuses what may not be saved. Stats that are only too few to fight with are fine."""
        _check_fields(self.fields, stats, f"{name}'s")
        seen: set[str] = set()
        for each in self.lists:
            rows = getattr(stats, each.key)
            limits.check_number(len(rows), f"the number of {name}'s {each.title.lower()}", 0, each.most)
            for row in rows:
                limits.check_text(row.name, f"the name of {name}'s {self.row_noun}", required=True)
                if row.name in seen:
                    raise MalformedError(f"{name} has more than one {self.row_noun} named {quoted(row.name)}")
                seen.add(row.name)
                _check_fields(each.fields, row, f"{name}'s {row.name}:")
        if self.bonuses:
            for key in (self.bonuses.added_key, self.bonuses.outright_key):
                check_bonus_amounts(name, getattr(stats, key), self.bonuses.names)

    def bonus_sums(self, level: int, stats: Stats, tables: Tables) -> tuple[BonusSum, ...]:
        """One for each name in `bonuses`."""
        return ()

    def lacks(self, stats: Stats) -> str:
        """What the character still needs before they can fight, such as "HP and an attack"."""
        return ""

    def lacking(self, stats: Stats) -> str:
        """A sentence on what the character still needs before they can fight, if anything."""
        return ""

    def summary(self, stats: Stats) -> list[str]:
        """The parts of the line that the set-up shows after the level."""
        return [f"{label} {text}" for label, text in field_texts(self.fields, stats).items() if text]

    def row_detail(self, row: Any) -> str:
        each = next(each for each in self.lists if isinstance(row, type(each.new_rows[0])))
        texts = field_texts(fields_in_use(each, getattr(row, each.deciding_choice, "")), row)
        return ", ".join(f"{label.lower()} {text}" for label, text in texts.items() if text)

    def bringable(self, stats: Stats) -> tuple[Bringable, ...]:
        return ()

    def brought(self, fighter: Fighter) -> list[str]:
        return []

    def has_own_stats(self, fighter: Fighter) -> bool:
        """Whether a fighter in this game has stats that the rules do not fix."""
        return True

    @property
    def correction(self) -> CorrectionFields:
        """By default a fighter has the same attributes as the stats."""
        return CorrectionFields("Stats", (self.fields,), "The character on the roster is not changed.", self.lists)

    def correction_values(self, fighter: Fighter) -> dict[str, Any]:
        """By the keys in `correction`."""
        return asdict(fighter)

    def warnings(self, fighter: Fighter) -> list[str]:
        """On what they bring to a duel that is allowed, but is likely a slip."""
        values = self.correction_values(fighter)
        said = (each.warning(row) for each in self.correction.lists if each.warning for row in values[each.key])
        return list(filter(None, said))

    def corrected(self, fighter: Fighter, values: dict[str, Any]) -> Fighter:
        return replace(fighter, **values)

    def printed(self, level: int, stats: Stats, tables: Tables) -> PrintedStats:
        return PrintedStats(
            field_texts(self.fields, stats),
            self.bonus_sums(level, stats, tables),
            listed(each.title.lower() for each in self.lists).capitalize(),
            tuple(Chip(row.name, self.row_detail(row)) for row in self.rows(stats)),
        )

    def listing(self, level: int, stats: Stats, tables: Tables) -> dict[str, Any]:
        """This game's own keys of `roster list --json`."""
        rows = {each.key: [asdict(row) for row in getattr(stats, each.key)] for each in self.lists}
        return {field.key: getattr(stats, field.key) for field in self.fields} | rows


def fields_in_use(rows: RowList, choice: str) -> list[SheetField]:
    return [field for field in rows.fields if not field.shown_for or choice in field.shown_for]


def field_texts(fields: Sequence[SheetField], values: object) -> dict[str, str]:
    """Each field's value in words, by its title. An optional number that is not given is empty."""
    return {field.title: _text(field, getattr(values, field.key)) for field in fields}


def check_bonus_amounts(name: str, amounts: dict[str, int], known: Sequence[str]) -> None:
    for bonus, amount in amounts.items():
        if bonus not in known:
            raise MalformedError(f"there is no bonus named {quoted(bonus)}")
        limits.check_bonus(amount, f"{name}'s {bonus} bonus")


def _text(field: SheetField, value: Any) -> str:
    if isinstance(field, ChoiceField):
        return field.choices.get(value, str(value))
    if isinstance(field, FlagField):
        return "yes" if value else "no"
    return "" if value is None else figure(value)


def _check_fields(fields: Sequence[SheetField], values: object, whose: str) -> None:
    for field in fields:
        value = getattr(values, field.key)
        if isinstance(field, NumberField) and value is not None:
            limits.check_number(value, f"{whose} {field.label}", field.least, field.most)
        elif isinstance(field, ChoiceField) and value not in field.choices:
            raise MalformedError(f"{whose} {field.label} must be {listed(field.choices, 'or')}, not {quoted(value)}")
