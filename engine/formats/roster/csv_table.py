"""A roster's CSV file as people really save it: where its header and rows are, and what its numbers mean."""

import csv
import io
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice

from msgspec import Struct

from engine.errors import MalformedError
from engine.formats.roster.columns import COLUMNS, REQUIRED, TOTAL_COLUMNS, check_row_count
from engine.words import listed, quoted

_DELIMITERS = ",;\t"
_HEADER_WITHIN = 200  # rows
_MOST_COLUMNS = 16_384  # as many as a spreadsheet has
_SUMS = ("total", "totals", "sum", "grandtotal")
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_END = "\ud800"  # no decoded text holds it


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


_HEADINGS = {_bare(column): column for column in (*COLUMNS, *TOTAL_COLUMNS)}
_OTHER_SPELLINGS = {
    "character": "name",
    "charactername": "name",
    "playername": "player",
    "dex": "dexterity",
    "int": "intelligence",
    "hitpoints": "hp",
    "magicpoints": "mp",
    "armour": "armor",
    "experience": "exp",
    "xp": "exp",
    "weapon1": "weapon",
    "weapon1damage": "weapon damage",
}
_NEEDS = {"weapon damage": "weapon", "weapon 2": "weapon", "weapon 2 damage": "weapon 2"}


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


def _column_for(heading: str) -> str | None:
    bare = _bare(heading)
    return _HEADINGS.get(bare) or _OTHER_SPELLINGS.get(bare)


def _find_header(text: str, delimiters: str) -> tuple[str, int]:
    """The delimiter, and the number of the first row that it splits into the required headings."""
    nearest: tuple[int, set[str]] = (0, set())
    unreadable = None
    for delimiter in dict.fromkeys(delimiters):
        try:
            for number, cells in islice(_rows(text, delimiter), _HEADER_WITHIN):
                found = {column for cell in set(cells) if (column := _column_for(cell))}
                if found.issuperset(REQUIRED):
                    return delimiter, number
                if len(found) > len(nearest[1]):
                    nearest = (number, found)
        except MalformedError as error:
            unreadable = unreadable or error
    if nearest[1]:
        missing = listed((f"“{column}”" for column in REQUIRED if column not in nearest[1]), "or")
        raise MalformedError(f"row {nearest[0]}: the header has no {missing} column")
    raise unreadable or MalformedError("this is not a roster: no row has the headings “name” and “hp”")


def _places(header: list[str], number: int) -> dict[str, int]:
    """Where each column is. Our own heading counts before another spelling of it."""
    places: dict[str, int] = {}
    headings = [(at, _bare(heading)) for at, heading in enumerate(header) if heading]
    for spellings in (_OTHER_SPELLINGS, _HEADINGS):
        found: dict[str, int] = {}
        for at, heading in headings:
            column = spellings.get(heading)
            if column in found:
                raise MalformedError(f"row {number}, column “{column}”: it is there twice; remove or rename one")
            if column in COLUMNS:
                found[column] = at
        places |= found
    for column, needed in _NEEDS.items():
        if column in places and needed not in places:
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
