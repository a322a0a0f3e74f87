"""A knockout's bracket: a box for each match, and a line for each winner's way on."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.club.tournaments.names import schedule_of
from engine.presentation.portrait import Portrait
from engine.report.tournament.bracket_layout import Box, BoxSizes, bracket_layout
from engine.report.tournament.wording import SideText, side_text, state_text
from gui.widgets import theme
from gui.widgets.bracket.base import NAME, WINNERS_NAME, Drawing, Spot, clamped
from gui.widgets.drawing import RIGHT, TextStyle, pill, pill_width, rounded, write
from gui.widgets.theme import px

_HEADING = TextStyle(13, bold=True, serif=True)
_SMALL, _TO_COME = TextStyle(10, "muted"), TextStyle(11, "muted")
_LOSERS_NAME, _SCORE = TextStyle(12, "muted"), TextStyle(12, "accent", bold=True)
_STATE, _NEXT = TextStyle(10, "accent", bold=True), TextStyle(10, "on_fill", bold=True)
_FEW_MATCHES = 12  # up to which the boxes are larger, and stand further apart
_LONGEST_TO_COME = {
    "knockout": "Winner of round 1, match 64",
    "double_knockout": "Winner of winners' round 1, match 64",
}


class KnockoutDrawing(Drawing):
    def __init__(self, bracket: Bracket, portraits: Sequence[Portrait]) -> None:
        super().__init__(bracket, portraits)
        self._seed_width = _SMALL.width(str(bracket.tournament.field_size)) + px(13)
        few = len(schedule_of(bracket.tournament).matches) <= _FEW_MATCHES
        self._portrait = px(24 if few else 18)
        for_names = (
            self._seed_width
            + self._portrait
            + px(5)
            + max(self._widest_name(WINNERS_NAME) + px(26), self._widest_name(NAME) + _SMALL.width("absent") + px(13))
        )
        width = max(for_names, _TO_COME.width(_LONGEST_TO_COME[bracket.tournament.system]) + px(16))
        gap_down = px(14 if few else 10)
        self._sizes = BoxSizes(width, px(18), px(28 if few else 21), px(22), gap_down, px(32))
        self._layout = bracket_layout(bracket.tournament, self._sizes)
        self.size = QSizeF(self._layout.width, self._layout.height)
        self._columns: list[list[Box]] = [[] for _ in {box.column for box in self._layout.boxes.values()}]
        for box in sorted(self._layout.boxes.values(), key=lambda box: box.y):
            self._columns[box.column].append(box)

    def paint(self, painter: QPainter, visible: QRectF | None = None, picked: Spot | None = None) -> None:
        visible = visible or QRectF(QPointF(), self.size)
        top, bottom = visible.top() - self._sizes.height - 4, visible.bottom() + 4
        left, right = visible.left() - self._sizes.width - 4, visible.right() + 4
        self._paint_connectors(painter, top, bottom)
        picked_box = picked and self._columns[picked[0]][picked[1]]
        for box in self._layout.boxes.values():
            if top < box.y < bottom and left < box.x < right:
                self._paint_box(painter, box, box is picked_box)
        self._paint_headings(painter, visible)

    def _paint_connectors(self, painter: QPainter, top: float, bottom: float) -> None:
        for taken, pen in ((False, QPen(theme.colour("edge"), 1)), (True, QPen(theme.colour("accent"), 2))):
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            for line in self._layout.connectors:
                start, end = line.points[0][1], line.points[-1][1]
                in_sight = (start > top or end > top) and (start < bottom or end < bottom)
                if in_sight and taken == (self.bracket.matches[line.source].winner is not None):
                    half = 0 if taken else 0.5  # a thin line is sharp only along the middle of a pixel
                    painter.drawPolyline([QPointF(round(x) + half, round(y) + half) for x, y in line.points])

    def _paint_headings(self, painter: QPainter, visible: QRectF) -> None:
        sizes, headings = self._sizes, self._layout.headings
        losers_top = next((each.y for each in headings if each.in_losers), self.size.height())
        for heading in headings:
            lowest = self.size.height() if heading.in_losers else losers_top - sizes.heading
            box = QRectF(heading.x, min(max(heading.y, visible.top()), lowest), sizes.width, sizes.heading - px(6))
            if box.intersects(visible):
                painter.fillRect(box.adjusted(-sizes.gap_across / 2, 0, sizes.gap_across / 2, 0), theme.colour("panel"))
                write(painter, box.adjusted(2, 0, 0, 0), heading.text, _HEADING)
                painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), theme.colour("line"))

    def _paint_box(self, painter: QPainter, box: Box, picked: bool) -> None:
        match, sizes, rect = self.bracket.matches[box.match.id], self._sizes, self._rect(box)
        ready, unused = match.state == "ready", not match.entrants
        if picked:
            rounded(painter, rect.adjusted(-4, -4, 4, 4), 10, edge="text", weight=2)
        rounded(painter, rect, 7, "" if unused else "well", "accent" if ready else "line" if unused else "edge")
        caption = QRectF(rect.left() + px(8), rect.top() + px(2), rect.width() - px(14), sizes.caption - px(2))
        write(painter, caption, box.match.short_name, _SMALL)
        if match is self.next_match:
            word = "In progress" if match.open_duel else "Next"
            width = pill_width(word, _NEXT)
            pill(painter, QRectF(caption.right() - width, caption.top() + px(2), width, px(14)), word, _NEXT, "accent")
        elif state := state_text(match):
            write(painter, caption.adjusted(0, 0, -px(2), 0), state, _STATE if ready else _SMALL, RIGHT)
        if all(match.vacant):
            return
        for side in (0, 1):
            row = QRectF(rect.left(), rect.top() + sizes.caption + side * sizes.row - 1, rect.width(), sizes.row)
            self._paint_side(painter, row, side_text(self.bracket, match, side))
        middle = rect.top() + sizes.caption + sizes.row - 1
        painter.fillRect(QRectF(rect.left() + px(8), middle, rect.width() - px(16), 1), theme.colour("line"))

    def _paint_side(self, painter: QPainter, row: QRectF, side: SideText) -> None:
        room = row.adjusted(px(8), 0, -px(8), 0)
        if side.entrant is None:
            write(painter, room, side.name, _TO_COME)
            return
        write(painter, room, side.seed, _SMALL)
        if side.score:
            style = _SMALL if len(side.score) > 1 else _SCORE if side.won else _LOSERS_NAME
            room.setRight(room.right() - write(painter, room, side.score, style, RIGHT) - px(4))
        face = QRectF(row.left() + self._seed_width, row.top(), self._portrait, row.height())
        self.paint_entrant(painter, face, side.entrant, faded=side.lost)
        room.setLeft(face.right() + px(5))
        write(painter, room, side.name, WINNERS_NAME if side.won else _LOSERS_NAME if side.lost else NAME)

    def spot_of(self, match_id: str) -> Spot | None:
        box = self._layout.boxes.get(match_id)
        return (box.column, self._columns[box.column].index(box)) if box else None

    def match_at(self, spot: Spot) -> Match:
        return self.bracket.matches[self._columns[spot[0]][spot[1]].match.id]

    def rect_of(self, spot: Spot) -> QRectF:
        return self._rect(self._columns[spot[0]][spot[1]])

    def spot_at(self, point: QPointF, visible: QRectF) -> Spot | None:
        found = (key for key, box in self._layout.boxes.items() if self._rect(box).contains(point))
        return self.spot_of(next(found, ""))

    def moved(self, spot: Spot, across: int, down: int) -> Spot:
        """Sideways it follows the lines where it can, and else goes to the nearest box."""
        here, column = self._columns[spot[0]][spot[1]], clamped(spot[0] + across, len(self._columns))
        boxes = self._columns[column]
        if not across:
            return column, clamped(spot[1] + down, len(boxes))
        ends = [(line.source, line.target) for line in self._layout.connectors]
        joined = {one if other == here.match.id else other for one, other in ends if here.match.id in (one, other)}
        nearest = min(boxes, key=lambda box: (box is not here, box.match.id not in joined, abs(box.y - here.y)))
        return column, boxes.index(nearest)

    def covered(self, visible: QRectF) -> QSizeF:
        return QSizeF(0, self._sizes.heading)

    def _rect(self, box: Box) -> QRectF:
        return QRectF(box.x, round(box.y), self._sizes.width, self._sizes.height)
