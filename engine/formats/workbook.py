"""The sheets of an .xlsx, .xls or .ods workbook, with each cell as the text that a CSV file would hold."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time

from engine.errors import DuelSheetError, MalformedError
from engine.formats.workbook_limits import check_extents, check_unpacked_size, xls_extents

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how .xlsx and .ods begin, and how .xls does
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_PASSWORD = "the workbook has a password; save a copy without one, or save the roster as CSV"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


class Workbook:
    def __init__(self, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self._failed: dict[str, dict[tuple[int, int], str]] = {}
        with _refusing_damage():
            self._check(content)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheet_names = tuple(sheet.name for sheet in sheets)  # the hidden ones last
        if not sheets:
            raise MalformedError("the workbook has no sheet with cells")

    def rows(self, sheet_name: str) -> list[list[str]]:
        """From row 1 and column A, whether or not they are empty."""
        with _refusing_damage():
            cells = self._book.get_sheet_by_name(sheet_name).to_python(skip_empty_area=False)
        rows = [[cell if type(cell) is str else _as_text(cell) for cell in row] for row in cells]
        for (row, column), text in self._failed.get(sheet_name, {}).items():
            if 0 < row <= len(rows) and 0 < column <= len(rows[row - 1]):
                rows[row - 1][column - 1] = text
        return rows

    def _check(self, content: bytes) -> None:
        if content.startswith(_COMPOUND_FILE):
            if _ENCRYPTED in content:
                raise MalformedError(_PASSWORD)
            check_extents(xls_extents(content))
            return
        from zipfile import ZipFile

        from engine.formats.workbook_scan import WorkbookScan

        with ZipFile(io.BytesIO(content)) as archive:
            check_unpacked_size(archive)
            if "META-INF/manifest.xml" in archive.namelist() and b"encryption-data" in archive.read(
                "META-INF/manifest.xml"
            ):
                raise MalformedError(_PASSWORD)
            scan = WorkbookScan(archive)
        check_extents(scan.extents)
        self._failed = scan.failed


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet shows, so that 99.99999999999999 is 100
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except (DuelSheetError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError:
        raise MalformedError(_PASSWORD) from None
    except BaseException as error:  # a panic in the reader's Rust is no Exception, and its class cannot be imported
        raise MalformedError(
            "this is not a workbook that can be read, or it is damaged; in your spreadsheet, save the roster as CSV"
        ) from error
