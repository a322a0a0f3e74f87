"""What the roster's files hold, for writing and reading alike. The columns of stats come from the games' sheets."""

from typing import Any

from msgspec import Struct

from engine.club.character import character_sheets, stat_label
from engine.errors import MalformedError
from engine.rules.character_sheet import CharacterSheet
from engine.rules.sheet_fields import NumberField, OptionalNumberField, SheetField

FORMAT = "duelsheet-roster"
VERSION = 1
MOST_ROWS = 10_000

TOTAL_COLUMNS = ("total exp", "total money")  # an export has them beside the starting figures
EXAMPLE_NAME = "(example) Sally"  # of the template's one row, which an import passes over
NONE = "none"  # said outright, so that a forgotten cell is noticed


class Column(Struct, frozen=True):
    heading: str
    label: str
    other_headings: tuple[str, ...] = ()
    game: str = ""  # empty for what every character has
    field: SheetField | None = None  # None for a text, and for the columns of a list's rows
    needs: str = ""  # the heading of a column without which this one means nothing

    @property
    def required(self) -> bool:
        return isinstance(self.field, OptionalNumberField) and bool(self.field.none_is_for)


_NAME = Column("name", "Name", ("character", "character name", "char", "pc", "toon"))
_PLAYER = Column(
    "player",
    "Player",
    ("player name", "name player", "played by", "owner", "ooc name", "name ooc", "real name", "discord name"),
)
_LEVEL = Column("level", "Level", ("lvl", "lv", "lev"), field=NumberField("level", "Level"))
_EXP = Column("exp", "Exp", ("experience", "xp", "experience points", "exp points"), field=NumberField("exp", "Exp"))
_MONEY = Column("money", "Money", ("gold", "gp", "gil", "cash", "coins", "funds"), field=NumberField("money", "Money"))
_NOTES = Column("notes", "Notes", ("note", "gm notes", "gm note", "dm notes"))
_ID = Column("id", "Id")


def roster_columns() -> dict[str, Column]:
    """By heading, in the order of an export."""
    main_fields, rest = [], []
    for game, sheet in character_sheets().items():
        fields = [_field_column(game, sheet, field) for field in sheet.fields]
        main_fields += fields if sheet.is_main else []
        rest += [*([] if sheet.is_main else fields), *_row_columns(game, sheet)]
    return {each.heading: each for each in (_NAME, _PLAYER, _LEVEL, *main_fields, _EXP, _MONEY, *rest, _NOTES, _ID)}


def row_headings(game: str, sheet: CharacterSheet[Any]) -> list[tuple[str, str]]:
    """For each row of a list that has columns, the heading of its name and that of its number."""
    if not (columns := sheet.row_columns):
        return []
    first = _prefix(game, sheet) + columns.noun
    names = (first if number == 1 else f"{first} {number}" for number in range(1, columns.count + 1))
    return [(name, f"{name} {columns.number_key}") for name in names]


def has_columns(sheet: CharacterSheet[Any], row: Any) -> bool:
    """Whether a row of the list that `row_columns` names is of the kind that they hold."""
    assert sheet.row_columns
    choice = next(each.deciding_choice for each in sheet.lists if each.key == sheet.row_columns.list_key)
    return not choice or getattr(row, choice) == getattr(sheet.row_columns.blank_row, choice)


def rows_with_columns(sheet: CharacterSheet[Any], stats: Any) -> list[Any]:
    rows = getattr(stats, sheet.row_columns.list_key) if sheet.row_columns else ()
    return [row for row in rows if has_columns(sheet, row)]


def check_row_count(count: int) -> None:
    if count > MOST_ROWS:
        raise MalformedError(f"the file is over the limit of {MOST_ROWS:,} rows of characters")


def _prefix(game: str, sheet: CharacterSheet[Any]) -> str:
    return "" if sheet.is_main else f"{game} "


def _field_column(game: str, sheet: CharacterSheet[Any], field: SheetField) -> Column:
    prefix, label = _prefix(game, sheet), stat_label(game, field.title)
    return Column(prefix + field.key, label, (label, *(prefix + other for other in field.other_headings)), game, field)


def _row_columns(game: str, sheet: CharacterSheet[Any]) -> list[Column]:
    if not (described := sheet.row_columns):
        return []
    columns, before, prefix = [], "", _prefix(game, sheet)
    for name, number in row_headings(game, sheet):
        names = (name,) if before else (name, f"{name} 1")
        words = (described.number_key, *described.other_number_headings)
        for heading, needs, others in (
            (name, before, [*names, *(f"{each} name" for each in names)]),
            (number, name, [f"{each} {word}" for each in names for word in words]),
        ):
            alone = [prefix + word for word in words] if heading == number and not before else []
            label = stat_label(game, heading.removeprefix(prefix).capitalize())
            columns.append(Column(heading, label, (*others, *alone), game, needs=needs))
        before = name
    return columns
