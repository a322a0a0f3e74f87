"""A round robin's cross-table. The names and totals are on the left, so that they stay in sight at any size."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.presentation.portrait import Portrait
from engine.report.tournament.cross_table import TOTALS, CrossTable
from gui.widgets import theme
from gui.widgets.bracket.base import NAME, WINNERS_NAME, Drawing, Spot, clamped
from gui.widgets.drawing import CENTRE, TextStyle, rounded, write
from gui.widgets.theme import px

_HEADING, _SMALL = TextStyle(11, "muted", bold=True), TextStyle(10, "muted")
_PICKED_HEADING, _PICKED_NAME = TextStyle(11, "accent", bold=True), TextStyle(12, "accent", bold=True)
_WON, _LOST, _NEXT = TextStyle(12, "help", bold=True), TextStyle(12, "muted"), TextStyle(10, "on_fill", bold=True)
_ROOMY = 12  # entrants, up to whom the cells are large


class CrossTableDrawing(Drawing):
    """A spot is an opponent's column and an entrant's row."""

    def __init__(self, bracket: Bracket, portraits: Sequence[Portrait]) -> None:
        super().__init__(bracket, portraits)
        self._table, self._count = CrossTable(bracket), len(bracket.tournament.entrants)
        self._cell = QSizeF(px(54), px(34)) if self._count <= _ROOMY else QSizeF(px(40), px(27))
        self._name_left = px(26) + self._cell.height()  # after the number and the portrait
        self._name_width, self._total_width = self._name_left + px(8) + self._widest_name(WINNERS_NAME), px(50)
        self._left, self._top = self._name_width + len(TOTALS) * self._total_width + px(10), px(28)
        self.size = QSizeF(self._left + self._count * self._cell.width(), self._top + self._count * self._cell.height())

    def paint(self, painter: QPainter, visible: QRectF | None = None, picked: Spot | None = None) -> None:
        visible = visible or QRectF(QPointF(), self.size)
        first, last = self._under(visible.topLeft()), self._under(visible.bottomRight())
        columns, rows = (range(max(0, first[n]), min(self._count, last[n] + 1)) for n in (0, 1))
        for who in rows:
            for opponent in columns:
                self._paint_cell(painter, (opponent, who))
        if picked:
            rounded(painter, self.rect_of(picked), 7, edge="text", weight=2)
        held, panel = self.covered(visible).width(), theme.colour("panel")
        left, top = max(0, visible.left()) if held else 0, max(0, visible.top())
        totals_left = left if held == self._left else 0
        for paint_part, start, width in (
            (self._paint_totals, totals_left, self._left),
            (partial(self._paint_name, picked=picked), left, self._name_width),
        ):
            if start:
                painter.fillRect(QRectF(start, top, width, visible.height()), panel)
            for who in rows:
                paint_part(painter, start, who)
        painter.fillRect(QRectF(visible.left(), top, visible.width(), self._top - 1), panel)
        for opponent in columns:
            box = QRectF(self.rect_of((opponent, 0)).left(), top, self._cell.width(), self._top)
            if box.center().x() > left + held:
                style = _PICKED_HEADING if picked and opponent == picked[0] else _HEADING
                write(painter, box, str(opponent + 1), style, CENTRE)
        write(painter, QRectF(left + self._name_left, top, self._name_width, self._top), "Entrant", _HEADING)
        for number, title in enumerate(TOTALS):
            box = self._total_box(totals_left, number, top, self._top)
            if box.center().x() > left + self._name_width:
                write(painter, box, title, _HEADING, CENTRE)

    def _paint_cell(self, painter: QPainter, spot: Spot) -> None:
        box, cell = self.rect_of(spot).adjusted(2, 2, -2, -2), self._table.cell(spot[1], spot[0])
        if cell is None:
            write(painter, box, "·", _LOST, CENTRE)
        elif cell.match is self.next_match:
            rounded(painter, box, 5, "accent")
            write(painter, box, cell.text or ("Now" if cell.match.open_duel else "Next"), _NEXT, CENTRE)
        elif cell.text:
            rounded(painter, box, 5, "chip")
            write(painter, box, cell.text, _WON if cell.won else _LOST if cell.lost else NAME, CENTRE)
        else:
            rounded(painter, box, 5, "well", "accent" if cell.match.open_duel else "")
            write(painter, box, f"R{cell.match.fixture.round}", _SMALL, CENTRE)

    def _paint_name(self, painter: QPainter, left: float, who: int, picked: Spot | None) -> None:
        row = QRectF(left, self.rect_of((0, who)).top(), self._name_width, self._cell.height())
        write(painter, row.adjusted(px(4), 0, 0, 0), str(who + 1), _SMALL)
        style = _PICKED_NAME if picked and who in picked else _LOST if who in self.bracket.withdrawn else NAME
        face = QRectF(left + px(26), row.top() + px(3), row.height() - px(6), row.height() - px(5))
        self.paint_entrant(painter, face, who, faded=who in self.bracket.withdrawn)
        write(painter, row.adjusted(self._name_left, 0, 0, 0), self._table.names[who], style)
        painter.fillRect(QRectF(left, row.top(), self._name_width, 1), theme.colour("line"))

    def _paint_totals(self, painter: QPainter, left: float, who: int) -> None:
        row = self.rect_of((0, who))
        for number, total in enumerate(self._table.totals(who)):
            style = WINNERS_NAME if TOTALS[number] in ("Points", "Place") else _LOST
            write(painter, self._total_box(left, number, row.top(), row.height()), total, style, CENTRE)
        width = len(TOTALS) * self._total_width
        painter.fillRect(QRectF(left + self._name_width, row.top(), width, 1), theme.colour("line"))

    def _total_box(self, left: float, number: int, top: float, height: float) -> QRectF:
        return QRectF(left + self._name_width + number * self._total_width, top, self._total_width, height)

    def spot_of(self, match_id: str) -> Spot | None:
        match = self.bracket.matches.get(match_id)
        return (match.entrants[1], match.entrants[0]) if match else None

    def match_at(self, spot: Spot) -> Match:
        cell = self._table.cell(spot[1], spot[0])
        assert cell
        return cell.match

    def rect_of(self, spot: Spot) -> QRectF:
        corner = QPointF(self._left + spot[0] * self._cell.width(), self._top + spot[1] * self._cell.height())
        return QRectF(corner, self._cell)

    def spot_at(self, point: QPointF, visible: QRectF) -> Spot | None:
        spot, covered = self._under(point), self.covered(visible)
        in_sight = visible.adjusted(covered.width(), covered.height(), 0, 0).contains(point)
        return spot if in_sight and spot[0] != spot[1] and min(spot) >= 0 and max(spot) < self._count else None

    def moved(self, spot: Spot, across: int, down: int) -> Spot:
        """It steps over the diagonal, or stops short of it at an edge."""
        step = (across > 0) - (across < 0), (down > 0) - (down < 0)
        column, row = clamped(spot[0] + across, self._count), clamped(spot[1] + down, self._count)
        tried = ((column + more * step[0], row + more * step[1]) for more in (0, 1, -1))
        return next((each for each in tried if each[0] != each[1] and min(each) >= 0 and max(each) < self._count), spot)

    def covered(self, visible: QRectF) -> QSizeF:
        """To leave room for the cells, the totals scroll away in a narrow view, and in the narrowest the names too."""
        wishes = (self._left, 4), (self._name_width, 2)  # a width to hold still, and the cells that must fit beside it
        held = next((width for width, cells in wishes if width + cells * self._cell.width() < visible.width()), 0)
        return QSizeF(held, self._top)

    def _under(self, point: QPointF) -> Spot:
        return int((point.x() - self._left) // self._cell.width()), int((point.y() - self._top) // self._cell.height())
