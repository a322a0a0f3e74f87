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
    writer.writerow(("name", "player", *_FIGURES, "rank", "win_percent", "streak"))
    for row in rows:
        figures = (*(getattr(row, key) for key in _FIGURES), row.rank, row.win_percent, str(row.streak))
        writer.writerow((as_text_cell(row.name), as_text_cell(row.player), *figures))
    return content.getvalue().encode("utf-8-sig")


def standings_pdf(rows: Sequence[Standing], terms: Sequence[str], paper: str = "") -> "Printed":
    """`terms` say which duels are counted."""
    from engine.report.pdf.standings import standings_page  # reportlab is slow to import

    return standings_page(rows, terms, paper)
