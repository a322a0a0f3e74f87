"""Tables whose header repeats on every page, and whose tall rows run on to the next."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.report.pdf import styles
from engine.report.pdf.blocks import Align, Block, Box, of_lines, side_by_side, text
from engine.report.pdf.text_layout import Span, Style, TextLine, fitting, wrapped

INSET = 5.0
_LEAD = 1.9  # above and below a row's text
_MOST_LINES_UNSPLIT = 8

Cell = Sequence[Sequence[Span]]  # paragraphs, each of spans


class TableColumn(NamedTuple):
    title: str
    width: float = 0.0  # 0 takes what the others leave
    align: Align = "left"


def plain(words: str, style: Style = styles.BODY) -> Cell:
    return [[(words, style)]] if words else []


def with_breaks(words: str, style: Style = styles.BODY) -> list[list[Span]]:
    """Someone's text with its own line breaks, and no more than one blank line in a row."""
    lines = words.strip().splitlines()
    return [[(line, style)] for place, line in enumerate(lines) if line.strip() or lines[place - 1].strip()]


def _title(column: TableColumn) -> Block:
    """It may be a name, so it takes more lines rather than being cut."""
    width = column.width - 2 * INSET
    return text(column.title, fitting(column.title, styles.COLUMN, width, 3, least=6), width, column.align)


class PdfTable:
    def __init__(self, columns: Sequence[TableColumn], width: float) -> None:
        rest = width - sum(column.width for column in columns)
        self.columns = [column._replace(width=column.width or rest) for column in columns]
        self.width = width
        self.lefts = [sum(column.width for column in self.columns[:place]) for place in range(len(columns))]
        self.header = Block(with_next=True)
        if any(column.title for column in columns):
            titles = [_title(column) for column in self.columns]
            self.header.height = max(title.height for title in titles) + 2 * _LEAD
            for left, title in zip(self.lefts, titles, strict=True):
                self.header.put(title, left + INSET, self.header.height - _LEAD - title.height)
            self.header.rule(0, width, self.header.height, 0.5, styles.SOFT)

    def row(self, cells: Sequence[Cell], spans: Sequence[int] = (), shade: float | None = None) -> list[Block]:
        """`spans` says how many columns each cell takes, if not one."""
        placed: list[tuple[float, float, Align, list[TextLine]]] = []
        place = 0
        for cell, span in zip(cells, spans or [1] * len(cells), strict=True):
            width = sum(column.width for column in self.columns[place : place + span]) - 2 * INSET
            lines = [line for paragraph in cell for line in wrapped(paragraph, width)]
            placed.append((self.lefts[place] + INSET, width, self.columns[place].align, lines))
            place += span
        count = max(1, *(len(lines) for *_, lines in placed))
        step = count if count <= _MOST_LINES_UNSPLIT else 3
        blocks = []
        for start in range(0, count, step):
            content = side_by_side(
                (x, of_lines(lines[start : start + step], width, align)) for x, width, align, lines in placed
            )
            above, below = _LEAD * (start == 0), _LEAD * (start + step >= count)
            block = Block(above + content.height + below, header=self.header)
            if shade is not None:
                block.put(Box(self.width, block.height, fill=shade))
            blocks.append(block.put(content, 0, above))
        return blocks

    def ruled(self, rows: Iterable[Sequence[Cell]]) -> Iterator[Block]:
        """The header, and the rows with a faint line under each."""
        yield self.header
        for cells in rows:
            yield from self.underlined(self.row(cells))

    def underlined(self, row: list[Block]) -> list[Block]:
        row[-1].rule(0, self.width, row[-1].height, 0.3, styles.FAINT)
        return row

    def band(self, title: str, gap: float = 2) -> list[Block]:
        """A shaded row across all the columns, which stays with the row below it."""
        blocks = self.row([plain(title, styles.STRONG)], [len(self.columns)], styles.SHADE)
        blocks[0].gap, blocks[-1].with_next = gap, True
        return blocks
