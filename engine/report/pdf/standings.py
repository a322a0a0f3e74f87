"""The standings as a printed table."""

from collections.abc import Sequence

from engine.club.standings import Standing
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, stacked, text
from engine.report.pdf.pages import Pages, Printed
from engine.report.pdf.tables import INSET, PdfTable, TableColumn, plain
from engine.report.pdf.text_layout import width_of
from engine.report.terms import money_text
from engine.words import counted, figure

_TITLES = ("Duels", "Wins", "Losses", "Draws", "Yields", "Deaths", "Exp", "Money")
_NOTE = "Yields and forfeits are among the losses. Exp and money are what these duels paid."


def standings_page(rows: Sequence[Standing], period: str, paper: str) -> Printed:
    pages = Pages(paper)
    width = pages.width
    pages.flow([styles.masthead("Standings", [period, counted(len(rows), "fighter")], width)])
    if rows:
        figures = [_figures(row) for row in rows]
        columns = [_column(title, texts) for title, *texts in zip(_TITLES, *figures, strict=True)]
        player_width = (width - sum(column.width for column in columns)) * 0.42
        table = PdfTable([TableColumn("Fighter"), TableColumn("Player", player_width), *columns], width)
        cells = (
            [plain(row.name, styles.STRONG), plain(row.player, styles.QUIET), *map(plain, texts)]
            for row, texts in zip(rows, figures, strict=True)
        )
        pages.flow([text(_NOTE, styles.SMALL, width).add(Block(6)), *table.ruled(cells)])
    else:
        pages.flow([stacked([text("No duel was finished in this period.", styles.LEAD, width, "centre")], gap=24)])
    return pages.printed(f"Standings: {period}", "standings", (name for row in rows for name in (row.name, row.player)))


def _figures(row: Standing) -> list[str]:
    counts = (row.duels, row.wins, row.losses, row.draws, row.yields, row.deaths, row.exp)
    return [*map(figure, counts), money_text(row.money)]


def _column(title: str, texts: Sequence[str]) -> TableColumn:
    widest = max(width_of(title, styles.COLUMN), *(width_of(words, styles.BODY) for words in set(texts)))
    return TableColumn(title, widest + 2 * INSET + 1, "right")
