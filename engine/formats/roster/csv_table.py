"""A roster's CSV file as people really save it: where its header and rows are, and what its numbers mean."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from msgspec import Struct

from engine.errors import MalformedError
from engine.formats.roster.columns import Column, check_row_count, roster_columns
from engine.words import listed, quoted

_DELIMITERS = ",;\t"
_HEADER_WITHIN = 200  # rows
_MOST_COLUMNS = 16_384  # as many as a spreadsheet has
_SUMS = ("total", "totals", "sum", "grandtotal")
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_END = "\ud800"  # no decoded text holds it


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def _spellings(columns: dict[str, Column]) -> tuple[dict[str, str], dict[str, str]]:
    others = {_bare(other): heading for heading, column in columns.items() for other in column.other_headings}
    return others, {_bare(heading): heading for heading in columns}


class CsvTable(Struct, frozen=True):
    rows: list[tuple[int, dict[str, str]]]  # each row's number as a spreadsheet shows it, and its cells by column
    passed_over: list[str]


def read_table(text: str) -> CsvTable:
    delimiters = _DELIMITERS
    if sep_line := _SEP_LINE.match(text):  # a spreadsheet does not show it, so it has no row number
        text, delimiters = text[sep_line.end() :], sep_line[1] + _DELIMITERS
    delimiter, header_row = _find_header(text, delimiters)
    rows = islice(_rows(text, delimiter), header_row - 1, None)
    _, header = next(rows)
    places = _places(header, header_row)
    body: list[tuple[int, list[str]]] = []
    for number, cells in rows:
        if cells != header and "".join(cells).strip():
            body.append((number, cells))
            check_row_count(len(body))
    _check_widths(body, len(header), delimiter)
    used = set(places.values())
    passed_over = [quoted(heading.strip()) for at, heading in enumerate(header) if heading.strip() and at not in used]
    if any(not header[at].strip() for _, cells in body for at, cell in enumerate(cells) if cell.strip()):
        passed_over.append("cells with no heading")
    table = [(number, _by_column(cells, places)) for number, cells in body]
    if len(table) > 1 and _sums_up(table[-1][1]):
        passed_over.append(f"the totals in row {table.pop()[0]}")
    return CsvTable(table, passed_over)


def _sums_up(row: dict[str, str]) -> bool:
    return _bare(row["name"]) in _SUMS and not row.get("player") and not row.get("id")


def _by_column(cells: list[str], places: dict[str, int]) -> dict[str, str]:
    return {column: cells[at].strip() if at < len(cells) else "" for column, at in places.items()}


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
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
            yield number, cells
    except csv.Error:
        raise MalformedError(f"row {number + 1}: a cell is far too long; is a quotation mark left open?") from None


def _find_header(text: str, delimiters: str) -> tuple[str, int]:
    """The delimiter, and the number of the first row that it splits into the required headings."""
    nearest: tuple[int, set[str]] = (0, set())
    unreadable, columns = None, roster_columns()
    others, own = _spellings(columns)
    spellings = others | own
    required = ["name", *(heading for heading, column in columns.items() if column.required)][:2]
    for delimiter in dict.fromkeys(delimiters):
        try:
            for number, cells in islice(_rows(text, delimiter), _HEADER_WITHIN):
                found = {column for cell in set(cells) if (column := spellings.get(_bare(cell)))}
                if found.issuperset(required):
                    return delimiter, number
                if len(found) > len(nearest[1]):
                    nearest = (number, found)
        except MalformedError as error:
            unreadable = unreadable or error
    if nearest[1]:
        missing = listed((f"“{column}”" for column in required if column not in nearest[1]), "or")
        raise MalformedError(f"row {nearest[0]}: the header has no {missing} column")
    raise unreadable or MalformedError("this is not a roster: no row has the headings “name” and “hp”")


def _places(header: list[str], number: int) -> dict[str, int]:
    """Where each column is. Our own heading counts before another spelling of it."""
    places: dict[str, int] = {}
    headings = [(at, _bare(heading)) for at, heading in enumerate(header) if heading]
    columns = roster_columns()
    for spellings in _spellings(columns):
        found: dict[str, int] = {}
        for at, heading in headings:
            column = spellings.get(heading)
            if column in found:
                raise MalformedError(f"row {number}, column “{column}”: it is there twice; remove or rename one")
            if column:
                found[column] = at
        places |= found
    for column in places:
        if (needed := columns[column].needs) and needed not in places:
            raise MalformedError(f"row {number}, column “{column}”: it needs a “{needed}” column beside it")
    return places


def _check_widths(body: list[tuple[int, list[str]]], width: int, delimiter: str) -> None:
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
