"""A roster among the rows of a CSV file or a sheet: where its header is, and which column is which."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from engine.errors import MalformedError
from engine.formats.roster.cells import Cells, is_nothing
from engine.formats.roster.columns import EXAMPLE_NAME, check_row_count
from engine.formats.roster.csv_rows import check_widths
from engine.formats.roster.headings import Headings, bare
from engine.words import listed, quoted

HEADER_WITHIN = 200  # rows
_SUMS = ("total", "totals", "sum", "grandtotal")


class Header(Struct, frozen=True):
    complete: bool  # it has every required heading
    known: int  # how many of its headings are understood
    width: int
    row: int  # counted from 1


class FileColumn(Struct, frozen=True):
    place: int  # counted from 0
    heading: str
    example: str  # its first cell that is filled in
    used_as: str  # a key of `roster_columns`, or "" if it is left out

    @property
    def called(self) -> str:
        """To follow "column" in a message: the file's own heading, or without one its number."""
        return quoted(self.heading) if self.heading else str(self.place + 1)


def find_header(rows: Sequence[list[str]], headings: Headings) -> Header | None:
    """The first row with the required headings, or else the one with most headings, or else the first wide one."""
    candidates = []
    for number, cells in enumerate(rows[:HEADER_WITHIN], 1):
        if width := sum(bool(cell.strip()) for cell in cells):
            found = headings.columns_for(cells)
            header = Header(not headings.missing(found), len(set(found) - {""}), width, number)
            if header.complete:
                return header
            candidates.append(header)
    widest = max((each.width for each in candidates), default=0)
    wide = [each for each in candidates if each.known > 1 or each.width * 2 > widest]
    return max(wide, key=lambda each: each.known, default=None)


class Table:
    """`chosen` holds the GM's own word on what a column is, by its place. `delimiter` is empty for a sheet."""

    def __init__(self, rows: Sequence[list[str]], header_row: int, chosen: Mapping[int, str], delimiter: str) -> None:
        self._headings, self._header_row, self._delimiter = Headings(), header_row, delimiter
        self._header = header = rows[header_row - 1]
        self._body = [
            (number, cells)
            for number, cells in enumerate(rows[header_row:], header_row + 1)
            # Backticks are the fence round a table that was copied from a chat.
            if cells != header and not all(is_nothing(cell.strip("` \t\xa0").strip()) for cell in cells if cell)
        ]
        used_as = [chosen.get(place, found) for place, found in enumerate(self._headings.columns_for(header))]
        examples: dict[int, str] = {}
        for _, cells in self._body:
            for place, cell in enumerate(cells):
                if cell and place not in examples and cell.strip():
                    examples[place] = cell.strip()
        self.columns = tuple(
            FileColumn(place, heading.strip(), examples.get(place, ""), used_as[place])
            for place, heading in enumerate(header)
            if heading.strip() or place in examples
        )
        self.passed_over = [quoted(each.heading) for each in self.columns if each.heading and not each.used_as]
        if any(not each.heading and not each.used_as for each in self.columns):
            self.passed_over.append("cells with no heading")

    @cached_property
    def holds_totals(self) -> dict[str, bool | None]:
        """For Exp and money, if it has them: whether the rewards are in them, or None if the headings do not say."""
        return {each.used_as: self._is_total(each) for each in self.columns if each.used_as in ("exp", "money")}

    def _is_total(self, column: FileColumn) -> bool | None:
        if self._headings.total_of(column.heading):
            return True
        beside_its_total = any(self._headings.total_of(each.heading) == column.used_as for each in self.columns)
        return False if beside_its_total or self._headings.says_starting(column.heading) else None

    @property
    def missing_labels(self) -> list[str]:
        """Those of the required columns that it lacks."""
        missing = self._headings.missing([each.used_as for each in self.columns])
        return [self._headings.columns[key].label for key in missing]

    @property
    def lacks_only_stats(self) -> bool:
        return bool(self.missing_labels) and any(each.used_as == "name" for each in self.columns)

    def checked_rows(self, *, without_stats: bool) -> list[Cells]:
        self._check_columns(without_stats)
        check_row_count(len(self._body))
        if self._delimiter:
            check_widths(self._body, len(self._header), self._delimiter)
        places = {each.used_as: each.place for each in self.columns if each.used_as}
        called = {each.used_as: each.called for each in self.columns}
        rows = [
            Cells(number, {key: cells[at].strip() if at < len(cells) else "" for key, at in places.items()}, called)
            for number, cells in self._body
        ]
        if len(rows) > 1 and bare(rows[-1].get("name")) in _SUMS and not (rows[-1].get("player") or rows[-1].get("id")):
            self.passed_over.append(f"the totals in {rows.pop().place}")
        if rows and rows[0].get("name") == EXAMPLE_NAME and not rows[0].get("id"):
            self.passed_over.append(f"the example in {rows.pop(0).place}")
        return rows

    def _check_columns(self, without_stats: bool) -> None:
        used, row = Counter(each.used_as for each in self.columns if each.used_as), f"row {self._header_row}"
        if not used:
            wanted = listed(f"“{key}”" for key in self._headings.missing([]))
            raise MalformedError(f"this is not a roster: no row has the headings {wanted}")
        if (missing := self._headings.missing(list(used))) and not (without_stats and "name" in used):
            raise MalformedError(f"{row}: the header has no {listed((f'“{key}”' for key in missing), 'or')} column")
        for key, count in used.items():
            called = [each.called for each in self.columns if each.used_as == key]
            if count > 1:
                label = self._headings.columns[key].label
                raise MalformedError(f"{row}, columns {listed(called[:2])}: {label} is there twice; remove one")
            if (needed := self._headings.columns[key].needs) and needed not in used:
                raise MalformedError(f"{row}, column {called[0]}: it needs a “{needed}” column beside it")
