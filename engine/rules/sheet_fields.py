"""The kinds of field that a character sheet is described with. Each `key` names an attribute of a game's struct."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from engine import limits


class _Keyed(Struct, frozen=True):
    key: str
    label: str  # what a screen reader calls it; in a row, after the row's name


class _Field(_Keyed, frozen=True, kw_only=True):
    caption: str = ""  # if it is not the label
    width: int = 84
    shown_for: tuple[str, ...] = ()  # in a row: the values of its deciding choice that use this field; empty for all
    other_headings: tuple[str, ...] = ()  # that people's spreadsheets have for it

    @property
    def title(self) -> str:
        return self.caption or self.label[:1].upper() + self.label[1:]


class NumberField(_Field, frozen=True):
    least: int = 0
    most: int = limits.AMOUNT


class OptionalNumberField(NumberField, frozen=True, kw_only=True):
    """A number, or None."""

    placeholder: str = "none"
    # If given, a spreadsheet must have the column, and write "none" outright for such a character.
    none_is_for: str = ""


class ChoiceField(_Field, frozen=True):
    choices: dict[str, str]  # each value with its label


class FlagField(_Field, frozen=True):
    pass


SheetField = NumberField | ChoiceField | FlagField


class RowList(Struct, frozen=True):
    """A tuple of structs, such as attacks. Each has a `name`, which no other row on the sheet may have."""

    key: str
    title: str
    note: str
    row_name: str  # "Attack", for "Attack 1 damage"
    fields: tuple[SheetField, ...]
    new_rows: tuple[Any, ...]  # each gets a button that is named after it: "Add weapon"
    deciding_choice: str = ""  # the key of the choice that the fields' `shown_for` speaks of
    most: int = limits.SPELLS
    warning: Callable[[Any], str] | None = None  # a sentence on a row that is allowed, but is likely a slip


class RowColumns(Struct, frozen=True):
    """The first few rows of a list as a spreadsheet holds them: a column for the name, and one for a number."""

    list_key: str
    noun: str  # "weapon" gives the columns "weapon", "weapon damage", "weapon 2" and "weapon 2 damage"
    number_key: str
    count: int
    blank_row: Any  # only rows with its value of the list's deciding choice have columns
    other_number_headings: tuple[str, ...] = ()


class BonusList(Struct, frozen=True):
    """Figures that the game works out. The GM may add to each, or type it outright."""

    title: str
    note: str
    names: tuple[str, ...]
    assumed_note: str = ""
    added_key: str = "added"  # both hold a dict by the bonus's name
    outright_key: str = "outright"


class BonusSum(Struct, frozen=True):
    name: str
    total: int
    working: str  # how it comes about
    assumed: bool = False


class CorrectionFields(Struct, frozen=True):
    """What can be put right in a fighter once the duel has begun."""

    title: str
    lines: tuple[tuple[SheetField, ...], ...]
    note: str
    lists: tuple[RowList, ...] = ()
