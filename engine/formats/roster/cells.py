"""The cells of one row of a spreadsheet, and what the text in them means."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from engine.errors import MalformedError
from engine.formats.roster.columns import NONE
from engine.formats.spreadsheet import as_text_cell, from_text_cell
from engine.rules.sheet_fields import ChoiceField, FlagField, OptionalNumberField, SheetField
from engine.words import folded, listed, quoted

_FLAGS = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


def composed(text: str) -> str:
    """Text without the differences that nobody can see: outer spaces, and how an accent is stored."""
    return unicodedata.normalize("NFC", text).strip()


class Cells:
    """By the heading that an export gives each column."""

    def __init__(self, number: int, cells: dict[str, str]) -> None:
        self.place, self._cells = f"row {number}", cells

    def __contains__(self, heading: str) -> bool:
        return heading in self._cells

    def get(self, heading: str) -> str:
        return self._cells.get(heading, "")

    def place_of(self, heading: str) -> str:
        return f"{self.place}, column “{heading}”"

    @contextmanager
    def reading(self, heading: str) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            raise MalformedError(f"{self.place_of(heading)}: {error.cause}") from None

    def text(self, heading: str, present: str = "") -> str:
        cell = self._cells.get(heading)
        return present if cell is None or composed(cell) == composed(as_text_cell(present)) else from_text_cell(cell)

    def value(self, heading: str, field: SheetField, default: Any) -> Any:
        cell = self.get(heading)
        with self.reading(heading):
            if isinstance(field, OptionalNumberField):
                if not cell and field.none_is_for:
                    raise MalformedError(
                        f"it is empty; give the {field.label}, or write “{NONE}” for {field.none_is_for}"
                    )
                if cell.casefold() == NONE:
                    return None
            return _field_value(field, cell) if cell else default


def _field_value(field: SheetField, cell: str) -> Any:
    if isinstance(field, FlagField):
        if folded(cell) not in _FLAGS:
            raise MalformedError(f"{quoted(cell)} must be yes or no")
        return _FLAGS[folded(cell)]
    if isinstance(field, ChoiceField):
        for value, label in field.choices.items():
            if folded(from_text_cell(cell)) in (folded(value), folded(label)):
                return value
        raise MalformedError(f"{quoted(cell)} must be {listed(field.choices.values(), 'or')}")
    return whole_number(cell)


_NUMBER = re.compile(
    r"(?P<whole>\d+|[1-9]\d{0,2}(?P<group>[,.'’\s])\d{3}(?:(?P=group)\d{3})*)(?:(?P<point>[.,])(?P<fraction>\d*))?"
)
_SIGNED = re.compile(r"'?([-−+]?)\s*[$€£]?\s*([-−+]?)(.*?)\s*[$€£]?", re.DOTALL)
_MOST_DIGITS = 40


def whole_number(cell: str) -> int:
    """Reads 1200, 1,200, $300 and 100.0; refuses 1.200, which is two different numbers in two countries."""
    in_brackets = re.fullmatch(r"\$?\s*\((.*)\)", cell)  # how accounts show a debt
    signed = _SIGNED.fullmatch(in_brackets[1] if in_brackets else cell) if len(cell) <= _MOST_DIGITS else None
    if not signed or len(sign := ("-" if in_brackets else "") + signed[1] + signed[2]) > 1:
        raise MalformedError(f"{quoted(cell)} is not a whole number")
    digits = signed[3]
    if re.fullmatch(r"\d(?:\.\d+)?[eE][+-]?\d{1,2}", digits):
        digits = f"{Decimal(digits).normalize():f}"
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        meanings = f"{digits.replace('.', '')} or {float(digits):g}"
        raise MalformedError(f"{quoted(cell)} could mean {meanings}; write it without the point")
    number = _NUMBER.fullmatch(digits.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits) else digits)
    if not number or int(number["fraction"] or 0) or (number["point"] and number["point"] == number["group"]):
        raise MalformedError(f"{quoted(cell)} is not a whole number")
    return int(re.sub(r"\D", "", number["whole"])) * (1 if sign in ("", "+") else -1)
