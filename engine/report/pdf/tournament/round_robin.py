"""A round robin's cross-table, split over pages both ways if need be, and its order of play."""

from collections.abc import Iterator, Sequence
from math import ceil

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.names import schedule_of
from engine.presentation.portrait import Portrait
from engine.report.pdf import styles
from engine.report.pdf.blocks import Block, Box, Stroke, label, stacked, text
from engine.report.pdf.fonts import BOLD, SANS
from engine.report.pdf.pages import Pages
from engine.report.pdf.portraits import portrait_block
from engine.report.pdf.tables import PdfTable, TableColumn, plain
from engine.report.pdf.text_layout import Style, width_of
from engine.report.pdf.tournament.common import (
    ABOVE,
    LEAST_SIZE,
    TITLE,
    TITLE_HEIGHT,
    centred,
    common_size,
    name_block,
    section_title,
)
from engine.report.tournament.cross_table import TOTALS, CrossTable
from engine.report.tournament.wording import pair_text

_HEADING, _MARK = Style(BOLD, LEAST_SIZE), Style(BOLD, 8)
_NOTE, _PAIRS = Style(SANS, 7.5, styles.SOFT), Style(SANS, 8.5)
_NUMBER_WIDTH, _TOTAL_WIDTH, _TOTALS_WIDTH = 20.0, 30.0, 30.0 * len(TOTALS)
_NAME_WIDTHS, _LARGEST_CELL = (70.0, 150.0), 48.0
_HEADER_HEIGHT, _FOOT_HEIGHT = 15.0, 14.0
_MOST_PAIRED_BY_NAME = 16


def flow_cross_table(pages: Pages, bracket: Bracket, portraits: Sequence[Portrait]) -> None:
    _Sheet(bracket, portraits, pages).flow()
    scores = "duels won and lost" if bracket.tournament.best_of > 1 else "1 for a win, ½ for a draw and 0 for a loss"
    key = (
        f"Each row has an entrant's results against the entrants numbered along the top: {scores}. A match that was "
        "missed is + for the one who came, and − for whoever did not. A tie on points is broken by the results "
        "between the tied entrants."
    )
    pages.flow([stacked([text(key, _NOTE, pages.width)])])


def order_of_play(bracket: Bracket, width: float) -> Iterator[Block]:
    """The matches that are still to be fought."""
    by_name = len(bracket.tournament.entrants) <= _MOST_PAIRED_BY_NAME
    rows = []
    for each in schedule_of(bracket.tournament).rounds:
        to_come = [match for named in each.matches if not (match := bracket.matches[named.id]).decided]
        pairs = ["–".join(str(who + 1) for who in match.entrants) for match in to_come]
        if by_name:
            lines = [
                [(f"{pair}  ", _NOTE), (f" {pair_text(bracket, match)}", _PAIRS)]
                for pair, match in zip(pairs, to_come, strict=True)
            ]
        else:
            lines = [[(",  ".join(pairs), _PAIRS)]]
        rows += [[plain(each.name, _MARK), lines]] if to_come else []
    if rows:
        yield section_title("Order of play", width)
        yield from PdfTable([TableColumn("", 62), TableColumn("")], width).ruled(rows)


def _evenly(count: int, most: int) -> list[range]:
    each = ceil(count / ceil(count / most))
    return [range(start, min(count, start + each)) for start in range(0, count, each)]


def _span(numbers: range) -> str:
    return f"{numbers[0] + 1} to {numbers[-1] + 1}" if len(numbers) > 1 else str(numbers[0] + 1)


class _Sheet:
    def __init__(self, bracket: Bracket, portraits: Sequence[Portrait], pages: Pages) -> None:
        self._table, self._pages = CrossTable(bracket), pages
        names, count = self._table.names, len(self._table.names)
        least_cell = 21.0 if bracket.tournament.best_of > 1 or count > 99 else 17.0
        size = (22.0 if count <= 8 else 14.0) if portraits else 0
        self._portraits = [portrait_block(each, size) for each in portraits]
        self._name_left = _NUMBER_WIDTH + (size and size + 3)
        room = pages.width - self._name_left
        beside_all = room - _TOTALS_WIDTH - count * least_cell
        wanted = max(width_of(name, Style(BOLD, 10 if count <= 8 else 8)) for name in names) + 6
        self._name_width = max(_NAME_WIDTHS[0], min(wanted, _NAME_WIDTHS[1]))
        if beside_all >= min(self._name_width, 92):  # names on two lines are better than a table on two pages
            self._name_width = min(self._name_width, beside_all)
            self._cell = min(_LARGEST_CELL, (room - _TOTALS_WIDTH - self._name_width) / count)
            self._name_width = room - _TOTALS_WIDTH - count * self._cell
            self._bands = [range(count)]
        else:
            room -= self._name_width
            self._bands = self._split(count, ceil(_TOTALS_WIDTH / least_cell), int(room // least_cell))
            self._cell = min(room / len(self._bands[0]), (room - _TOTALS_WIDTH) / max(1, len(self._bands[-1])))
        style = Style(SANS, common_size(names, self._name_width - 4, 12))
        self._names = [name_block(name, style, self._name_width - 4) for name in names]
        self._row = max(
            min(self._cell, 36 if len(self._bands) == 1 else 17), size + 2, *(name.height + 2 for name in self._names)
        )
        self._size = min(12.0, max(7.5, self._cell / 2.8))

    @staticmethod
    def _split(count: int, for_totals: int, most: int) -> list[range]:
        """The opponents on each page. The totals come after the last, or have a page of their own."""
        bands = [range(each.start, min(count, each.stop)) for each in _evenly(count + for_totals, most)]
        bands = [band for band in bands if band]
        return bands if len(bands[-1]) + for_totals <= most else [*bands, range(0)]

    def flow(self) -> None:
        frame = TITLE_HEIGHT + _HEADER_HEIGHT + _FOOT_HEIGHT
        stretches = _evenly(len(self._names), max(1, int((self._pages.room_left - ABOVE - frame) // self._row)))
        placed = []
        for rows in stretches:
            for band in self._bands:
                block = Block(frame + len(rows) * self._row, gap=ABOVE)
                self._pages.flow([block])
                placed.append((block, rows, band, self._pages.number))
        for place, (block, rows, band, page) in enumerate(placed):
            title = "Results table"
            if len(placed) > 1:
                title += f": entrants {_span(rows)}{f' against {_span(band)}' if band else ', totals'}"
            block.put(label(title, TITLE, self._pages.width))
            self._draw(block, rows, band, totals=band is self._bands[-1])
            following = (
                ("→ These rows continue", place + 1 if band is not self._bands[-1] else len(placed)),
                ("↓ These columns continue", place + len(self._bands)),
            )
            marks = [
                f"{words} {'below' if placed[to][3] == page else f'on page {placed[to][3]}'}"
                for words, to in following
                if to < len(placed)
            ]
            block.put(label(" · ".join(marks), _MARK, self._pages.width), 0, block.height - _FOOT_HEIGHT + 3)

    def _draw(self, block: Block, rows: range, band: range, *, totals: bool) -> None:
        left, top = self._name_left + self._name_width, TITLE_HEIGHT + _HEADER_HEIGHT
        columns = [(left + place * self._cell, self._cell, str(each + 1)) for place, each in enumerate(band)]
        after = left + len(band) * self._cell
        columns += [(after + place * _TOTAL_WIDTH, _TOTAL_WIDTH, each) for place, each in enumerate(TOTALS) if totals]
        right, bottom = columns[-1][0] + columns[-1][1], top + len(rows) * self._row
        block.put(label("Entrant", _HEADING, self._name_width), self._name_left, top - 12)
        for x, width, title in columns:
            block.put(label(title, _HEADING, width, "centre"), x, top - 12)
        for place, who in enumerate(rows):
            block.put(self._line(who, band, totals=totals), 0, top + place * self._row)
        for place in range(1, len(rows)):
            block.rule(0, right, top + place * self._row, 0.4, 0.55)
        for x, _, _ in columns:
            strong = x in (left, after)
            block.put(Stroke(((x, top), (x, bottom)), 0.8 if strong else 0.4, 0 if strong else 0.55))
        block.put(Box(right, bottom - top, 0.8), 0, top)

    def _line(self, who: int, band: range, *, totals: bool) -> Block:
        line, x = Block(self._row), self._name_left + self._name_width
        line.put(centred(label(str(who + 1), _HEADING, _NUMBER_WIDTH, "centre"), self._row))
        line.put(centred(self._names[who], self._row), self._name_left)
        if self._portraits:
            line.put(centred(self._portraits[who], self._row), _NUMBER_WIDTH - 1)
        for cell in (self._table.cell(who, opponent) for opponent in band):
            if cell is None or cell.won:
                line.put(Box(self._cell, self._row, fill=styles.SHADE if cell else 0.45), x)
            if cell and cell.text:
                style = Style(BOLD if cell.won else SANS, self._size, styles.SOFT if cell.lost else 0)
                line.put(centred(label(cell.text, style, self._cell, "centre"), self._row), x)
            x += self._cell
        for title, total in zip(TOTALS, self._table.totals(who), strict=True) if totals else ():
            style = Style(BOLD if title in ("Points", "Place") else SANS, min(self._size, 10))
            line.put(centred(label(total, style, _TOTAL_WIDTH, "centre"), self._row), x)
            x += _TOTAL_WIDTH
        return line
