"""The rows of a CSV file as people really save it, with whatever separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from engine.errors import MalformedError

_DELIMITERS = ",;\t|"
_MOST_COLUMNS = 16_384  # as many as a spreadsheet has
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_END = "\ud800"  # no decoded text holds it


def possible_delimiters(text: str) -> tuple[str, str]:
    """The text without Excel's "sep=" line, which has no row number, and the delimiters to try on it in turn."""
    if sep_line := _SEP_LINE.match(text):
        return text[sep_line.end() :], "".join(dict.fromkeys(sep_line[1] + _DELIMITERS))
    return text, _DELIMITERS


def split_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    # The reader's strict mode would refuse a space after a closing quote. Without it an open quote silently takes
    # the rest of the file, which the mark at the end gives away.
    lines = chain(io.StringIO(text, newline=""), [_END])
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise MalformedError(f"row {number}, column {len(cells)}: a quotation mark is opened and never closed")
            if len(cells) > _MOST_COLUMNS:
                raise MalformedError(f"row {number}: it is over the limit of {_MOST_COLUMNS:,} columns")
            yield cells
    except csv.Error:
        raise MalformedError(f"row {number + 1}: a cell is far too long; is a quotation mark left open?") from None


def check_widths(body: list[tuple[int, list[str]]], width: int, delimiter: str) -> None:
    """Refuses a row that an unquoted comma has pushed out of its columns."""
    padded_alike = len(body) > 1 and len({len(cells) for _, cells in body}) == 1
    for number, cells in body:
        if len(cells) <= width:
            continue
        split_number = delimiter == "," and not padded_alike and re.search(r"\b\d{1,3},\d{3}\b", ",".join(cells))
        if split_number or "".join(cells[width:]).strip():
            raise MalformedError(
                f"row {number}, column {width + 1}: the row has more cells than the header; give the column a "
                "heading, or put quotation marks round a name or number that holds a comma"
            )
