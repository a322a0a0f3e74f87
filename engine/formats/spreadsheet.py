"""Keeps users' text as text in a spreadsheet's cell."""

import re

NO_RESULT = "a formula with no saved result"  # stands in the cell, as the text of a failed formula would

# What a spreadsheet would run as a formula, or turn into a number or a date (007, 1/2). Leading apostrophes are
# looked past, so that text which only looks guarded gets a guard too, and taking one off is never a guess.
_NOT_TAKEN_AS_TEXT = re.compile(r"['\s]*(?:[=+\-@＝＋－＠]|\d[\d.,:/%\s-]*\Z)|[' ]*[\t\r\n]")


def as_text_cell(text: str) -> str:
    return "'" + text if _NOT_TAKEN_AS_TEXT.match(text) else text


def from_text_cell(cell: str) -> str:
    """The exact inverse of `as_text_cell`."""
    return cell[1:] if cell.startswith("'") and _NOT_TAKEN_AS_TEXT.match(cell, 1) else cell
