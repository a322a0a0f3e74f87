"""Refuses a workbook that is too large to read, before it is read.

The reader sets memory aside for every cell up to the last one in use, so a file of 2 KB with one stray cell in a far
corner can take gigabytes, and a failure to get them would end the program.
"""

import re
import struct
from typing import TYPE_CHECKING

from engine.errors import MalformedError

if TYPE_CHECKING:
    from zipfile import ZipFile

UNPACKED_BYTES = 50 * 1024 * 1024  # 10,000 characters come to under half of this
MOST_CELLS = 4_000_000

# An .xls sheet's DIMENSIONS record: its first and last row, its first and last column, and two zero bytes.
_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)
_XLS_ROWS, _XLS_COLUMNS = 65_536, 256


def check_unpacked_size(archive: "ZipFile") -> None:
    if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
        raise MalformedError(
            f"the workbook unpacks to over the limit of {UNPACKED_BYTES // 1024 // 1024} MB; "
            "copy the roster into a new workbook, or save it as CSV"
        )


def check_extents(extents: list[tuple[int, int]]) -> None:
    """Each is the last row and the last column that a sheet uses."""
    if sum(rows * columns for rows, columns in extents) > MOST_CELLS:
        rows, columns = max(extents, key=lambda extent: extent[0] * extent[1])
        raise MalformedError(
            f"the workbook is over the limit of {MOST_CELLS:,} cells, as a sheet reaches to row {rows:,} and column "
            f"{columns:,}; delete the rows and columns beyond the roster, or copy it into a new workbook"
        )


def xls_extents(content: bytes) -> list[tuple[int, int]]:
    found = (struct.unpack("<IIHH", record) for record in _DIMENSIONS.findall(content))
    return [
        (rows, columns)
        for first_row, rows, first_column, columns in found
        if first_row <= rows <= _XLS_ROWS and first_column <= columns <= _XLS_COLUMNS
    ]
