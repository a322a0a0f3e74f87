"""Opens a roster in any of its forms: a workbook, CSV in some encoding, or JSON."""

import re
from itertools import islice

from msgspec import Struct

from engine.errors import MalformedError
from engine.formats.code_pages import decode
from engine.formats.file_kinds import FileKind, kind_of, refuse_other_kinds
from engine.formats.parsing import check_size, marked_encoding
from engine.formats.roster.cells import without_colour_codes
from engine.formats.roster.csv_rows import possible_delimiters, split_rows
from engine.formats.roster.headings import Headings
from engine.formats.roster.pictures import size_limit
from engine.formats.roster.table import HEADER_WITHIN, Header, Table, find_header
from engine.formats.workbook import Workbook, is_workbook
from engine.words import folded, listed, quoted

# A bracket alone does not tell, as a CSV's title may open with one.
_JSON = re.compile(r'\A\s*+(?:\[\s*+)?\{\s*+(?:["}]|\Z)|"format"\s*+:\s*+"duelsheet')
_CONTROL_CHARACTER = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_STRAY_CONTROLS = 10
_MOST_SHEETS_NAMED = 12


class ImportOptions(Struct, frozen=True):
    """What the GM has chosen. Whatever is left empty is worked out from the file."""

    encoding: str = ""
    sheet: str = ""
    columns: dict[int, str] = {}  # by a column's place: a key of `roster_columns`, or "" to leave it out
    totals: bool | None = None  # whether Exp and money are today's totals, where their headings do not say
    without_stats: bool = False  # only the name is required
    skip_faulty_rows: bool = False
    monsters: bool = False  # the rows are monsters, who have no player, Exp, money or ledger


class RosterFile:
    """What `read` has found out stays in the attributes even if it then fails, so that the GM can put it right."""

    def __init__(self, content: bytes, options: ImportOptions) -> None:
        self._content, self.options = content, options
        self.encoding, self.encoding_guessed = options.encoding, False
        self.sheets: tuple[str, ...] = ()
        self.sheet = ""
        self.other_rosters: list[str] = []  # the sheets that would do as well
        self.json = ""
        self.table: Table | None = None

    def holds_totals(self, key: str) -> bool | None:
        """Of "exp" or "money". The GM's answer is only for a column whose heading does not say; None if neither has."""
        said = self.table.holds_totals.get(key) if self.table else None
        return self.options.totals if said is None else said

    @property
    def unclear_figures(self) -> list[str]:
        """Those of "exp" and "money" that the file has, and that may be either starting figures or totals."""
        return [key for key, said in self.table.holds_totals.items() if said is None] if self.table else []

    def read(self) -> None:
        content = self._content
        refuse_other_kinds(kind_of(content), FileKind.ROSTER)
        check_size(content, size_limit(content))
        if is_workbook(content):
            self.encoding = ""
            self._read_workbook(Workbook(content))
            return
        if _is_not_text(content):
            raise MalformedError("this is not a roster: choose a spreadsheet, a CSV file or a JSON file")
        self.encoding = self.encoding or "utf-8"
        decoded = decode(content, self.options.encoding)
        self.encoding, self.encoding_guessed = decoded.encoding, decoded.guessed
        if not decoded.text.strip():
            self.encoding = ""
            raise MalformedError("the file is empty")
        if _JSON.search(decoded.text):
            self.json = decoded.text
        else:
            self._read_csv(without_colour_codes(decoded.text.removesuffix("\x1a")))

    def _read_csv(self, text: str) -> None:
        text, delimiters = possible_delimiters(text)
        headings, headers, unreadable = Headings(), {}, None
        for delimiter in delimiters:
            rows: list[list[str]] = []
            try:
                for cells in islice(split_rows(text, delimiter), HEADER_WITHIN):
                    rows.append(cells)  # one at a time, to keep those before a fault
            except MalformedError as error:
                unreadable = unreadable or error
            if header := find_header(rows, headings):
                headers[delimiter] = header
        if not headers:
            raise unreadable or MalformedError("the file has no rows")
        delimiter = max(headers, key=lambda each: _likelihood(headers[each]))
        self.table = Table(list(split_rows(text, delimiter)), headers[delimiter].row, self.options.columns, delimiter)

    def _read_workbook(self, workbook: Workbook) -> None:
        self.sheets, wanted = workbook.sheet_names, self.options.sheet
        names = [name for name in self.sheets if not wanted or folded(name) == folded(wanted)]
        if not names:
            known = listed(map(quoted, self.sheets[:_MOST_SHEETS_NAMED]))
            raise MalformedError(f"the workbook has no sheet named {quoted(wanted)}; it has {known}")
        headings, sheets = Headings(), {name: _cleaned(workbook.rows(name)) for name in names}
        headers = {name: header for name, rows in sheets.items() if (header := find_header(rows, headings))}
        # A sheet with headings and nobody under them is a blank form, and not the roster.
        rosters = [name for name, each in headers.items() if each.complete and any(map(any, sheets[name][each.row :]))]
        self.sheet = rosters[0] if rosters else max(headers, key=lambda n: _likelihood(headers[n]), default=names[0])
        self.other_rosters = rosters[1:]
        if self.sheet not in headers:
            raise MalformedError(f"the sheet {quoted(self.sheet)} is empty")
        self.table = Table(sheets[self.sheet], headers[self.sheet].row, self.options.columns, "")


def _is_not_text(content: bytes) -> bool:
    """A picture or a PDF, say, which some code page would turn into rows of nonsense."""
    control_characters = len(_CONTROL_CHARACTER.findall(content[:4096]))
    return content.startswith(b"%PDF") or (control_characters > _STRAY_CONTROLS and not marked_encoding(content))


def _likelihood(header: Header) -> tuple[bool, int, int]:
    return header.complete, header.known, header.width


def _cleaned(rows: list[list[str]]) -> list[list[str]]:
    return [[without_colour_codes(cell) if "[" in cell else cell for cell in row] for row in rows]
