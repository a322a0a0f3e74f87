"""The cells of one row of a spreadsheet, and what the text in them means."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from engine.errors import MalformedError
from engine.formats.roster.columns import NONE
from engine.formats.spreadsheet import NO_RESULT, as_text_cell, from_text_cell
from engine.rules.sheet_fields import ChoiceField, FlagField, NumberField, OptionalNumberField, SheetField
from engine.words import folded, listed, quoted

_FLAGS = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_NOTHING = re.compile(r"(?:[$€£]\s*)?[-‐‑‒–—―−－]+(?:\s*[$€£])?|n\s?/\s?a|n\.a\.?|", re.IGNORECASE)
_FORMULA_ERRORS = ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!")
_NO_NUMBER = ("na", "null", "nil")  # any of them could be a name
# The escape character, and what editors, consoles and workbooks turn it into.
_COLOUR_CODE = re.compile(r"(?:\x1b|\^\[|\\(?:033|x1b|u001b|e)|_x001b_|[←␛\ufffd])\[[\d;:]{0,40}[mK]", re.IGNORECASE)
_BARE_COLOUR_CODE, _BARE_RESET = (
    re.compile(r"\[(?:\d{1,3}(?:;\d{1,3}){0,9})?m(?!\])"),
    re.compile(r"\[(?:0{1,2}|39)m(?!\])"),
)


def is_nothing(cell: str) -> bool:
    """Whether it is one of a spreadsheet's ways to show an empty cell."""
    return bool(_NOTHING.fullmatch(cell))


def without_colour_codes(text: str) -> str:
    """Where the escape character has been lost, only a code that ends a colour shows that "[32m" is no one's text."""
    text = _COLOUR_CODE.sub("", text)
    return _BARE_COLOUR_CODE.sub("", text) if _BARE_RESET.search(text) else text


def as_roster_cell(text: str) -> str:
    """Text that an import would take for an empty cell or a failed formula is guarded too."""
    return f"'{text}" if _needs_guard(text) and as_text_cell(text) == text else as_text_cell(text)


def _from_roster_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else from_text_cell(cell)


def _needs_guard(text: str) -> bool:
    plain = text.lstrip("'").strip()
    return bool(plain and is_nothing(plain)) or plain in _FORMULA_ERRORS


def composed(text: str) -> str:
    """Text without the differences that nobody can see: outer spaces, and how an accent is stored."""
    return unicodedata.normalize("NFC", text).strip()


class Cells:
    """By the heading that an export gives each column."""

    def __init__(self, number: int, cells: dict[str, str], file_headings: Mapping[str, str]) -> None:
        """`file_headings` has each column's name for a message, as the GM knows it."""
        self.place, self._cells, self._file_headings = f"row {number}", cells, file_headings

    def __contains__(self, heading: str) -> bool:
        return heading in self._cells

    def get(self, heading: str) -> str:
        cell = self._cells.get(heading, "")
        return "" if is_nothing(cell) else cell

    def place_of(self, heading: str) -> str:
        return f"{self.place}, column {self._file_headings.get(heading, quoted(heading))}"

    @contextmanager
    def reading(self, heading: str) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            raise MalformedError(f"{self.place_of(heading)}: {error.cause}") from None

    def has_failed(self, heading: str) -> bool:
        """Whether the cell holds a formula that gave no value."""
        return self._cells.get(heading) in (NO_RESULT, *_FORMULA_ERRORS)

    def text(self, heading: str, present: str = "") -> str:
        cell = self._cells.get(heading)
        if cell is None or (present and composed(cell) == composed(as_roster_cell(present))):
            return present
        if self.has_failed(heading):
            with self.reading(heading):
                _refuse_failed_formula(cell)
        return "" if is_nothing(cell) else _from_roster_cell(cell)

    def number_text(self, heading: str) -> str:
        cell = self.get(heading)
        return "" if cell.casefold() in _NO_NUMBER or is_nothing(cell.removeprefix("'")) else cell

    def value(self, heading: str, field: SheetField, default: Any) -> Any:
        if isinstance(field, NumberField) and _is_plain_number(cell := self._cells.get(heading, "")):
            return int(cell)
        cell = self.number_text(heading) if isinstance(field, NumberField) else self.get(heading)
        with self.reading(heading):
            _refuse_failed_formula(cell)
            if isinstance(field, OptionalNumberField):
                if not cell and field.none_is_for:
                    raise MalformedError(
                        f"it is empty; give the {field.label}, or write “{NONE}” for {field.none_is_for}"
                    )
                if cell.casefold() == NONE:
                    return None
            return _field_value(field, cell) if cell else default


def _refuse_failed_formula(cell: str) -> None:
    if cell == NO_RESULT:
        raise MalformedError(f"it holds {NO_RESULT}; open the workbook in your spreadsheet, and save it again")
    if cell in _FORMULA_ERRORS:
        raise MalformedError(f"its formula has failed with {cell}; fix it in your spreadsheet")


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


def _is_plain_number(cell: str) -> bool:
    """Most cells are, and a large roster is read twice as fast for not matching them against each pattern."""
    return cell.isascii() and cell.isdecimal() and len(cell) <= _MOST_DIGITS


def whole_number(cell: str) -> int:
    """Reads 1200, 1,200, $300 and 100.0; refuses 1.200, which is two different numbers in two countries."""
    if _is_plain_number(cell):
        return int(cell)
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
