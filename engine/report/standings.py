"""The standings, for paper and for a spreadsheet."""

import csv
from collections.abc import Sequence
from io import StringIO
from typing import TYPE_CHECKING

from engine.club.standings import Standing
from engine.formats.spreadsheet import as_text_cell

if TYPE_CHECKING:
    from engine.report.pdf.pages import Printed

_FIGURES = ("duels", "wins", "losses", "draws", "yields", "deaths", "exp", "money")


def standings_csv(rows: Sequence[Standing]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel misreads it."""
    content = StringIO(newline="")
    writer = csv.writer(content)
    writer.writerow(("name", "player", *_FIGURES))
    for row in rows:
        writer.writerow((as_text_cell(row.name), as_text_cell(row.player), *(getattr(row, key) for key in _FIGURES)))
    return content.getvalue().encode("utf-8-sig")


def standings_pdf(rows: Sequence[Standing], period: str, paper: str = "") -> "Printed":
    from engine.report.pdf.standings import standings_page  # reportlab is slow to import

    return standings_page(rows, period, paper)
