"""A tournament as the players see it from across a table: the bracket, and under it who is next or who has won."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.places import numbered, table_places
from engine.presentation.portrait import Portrait
from engine.report.tournament.announcements import call_word, match_detail
from engine.report.tournament.wording import pair_text, points_text, progress_text, runners_up_text
from engine.words import ordinal
from gui.widgets import theme
from gui.widgets.bracket import drawing_of
from gui.widgets.bracket.base import Drawing
from gui.widgets.drawing import CENTRE, RIGHT, TextStyle, rounded, write
from gui.widgets.theme import px

_LEAST_STAGE = (1120, 630)  # laid out at least this large, in the window's shape, and then scaled to the window
_LEAST_WHOLE, _CLOSE_UP, _LARGEST = 0.95, 1.1, 2.4  # the drawing's scales
_LEAST_WHOLE_TABLE = 1.1
_TITLE, _QUIET = TextStyle(26, "accent", bold=True, serif=True), TextStyle(18, "muted")
_CALL, _ROW, _RANK = TextStyle(20, "accent", bold=True), TextStyle(21), TextStyle(19, "accent", bold=True)


class TournamentStage:
    def __init__(self, bracket: Bracket, portraits: Sequence[Portrait]) -> None:
        self.bracket, self.portraits = bracket, portraits
        self.words = _call(bracket) if bracket.ready else _outcome(bracket)

    def paint(self, painter: QPainter, window: QSize) -> None:
        scale = min(window.width() / px(_LEAST_STAGE[0]), window.height() / px(_LEAST_STAGE[1]))
        size, margin = QSizeF(window) / scale, px(16)
        painter.fillRect(QRectF(QPointF(), QSizeF(window)), theme.colour("window"))
        painter.scale(scale, scale)
        width, foot = size.width() - 2 * margin, size.height() - px(142)
        panel = QRectF(margin, px(52), width, foot - px(52))
        rounded(painter, panel, 10, "panel")
        drawing = drawing_of(self.bracket, self.portraits)
        remark = self._paint_middle(painter, drawing, panel.adjusted(px(14), px(8), -px(14), -px(10)))
        heading = QRectF(margin, px(6), width, px(42))
        so_far = " · ".join(filter(None, (remark, progress_text(self.bracket) if self.bracket.ready else "")))
        heading.setWidth(width - write(painter, heading, so_far, _QUIET, RIGHT) - margin)
        write(painter, heading, self.bracket.tournament.name, _fitted(self.bracket.tournament.name, _TITLE, heading))
        styles = (_CALL, TextStyle(46, bold=True, serif=True), TextStyle(21, "muted"))
        faces = (
            self.bracket.ready[0].entrants
            if self.bracket.ready
            else self.bracket.places[0]
            if self.bracket.places
            else ()
        )
        inset = px(124) if 0 < len(faces) <= 2 else 0
        for who, left in zip(faces if inset else (), (margin, margin + width - px(112)), strict=False):
            drawing.paint_entrant(painter, QRectF(left, foot + px(14), px(112), px(112)), who)
        for words, style, top, height in zip(self.words, styles, (8, 36, 100), (30, 62, 32), strict=True):
            box = QRectF(margin + inset, foot + px(top), width - 2 * inset, px(height))
            write(painter, box, words, _fitted(words, style, box), CENTRE)

    def _paint_middle(self, painter: QPainter, drawing: Drawing, room: QRectF) -> str:
        """The whole drawing where that can be read. Else what stands in for it, which it names."""
        is_table = self.bracket.tournament.system == "round_robin"
        scale = min(_LARGEST, room.width() / drawing.size.width(), room.height() / drawing.size.height())
        if scale >= (_LEAST_WHOLE_TABLE if is_table else _LEAST_WHOLE):
            _paint_drawing(painter, drawing, room, scale, QRectF(QPointF(), drawing.size))
            return ""
        if is_table or self.bracket.is_over:
            return self._paint_ranking(painter, drawing, room)
        part = _around_next(drawing, room.size() / _CLOSE_UP)
        _paint_drawing(painter, drawing, room, min(room.width() / part.width(), room.height() / part.height()), part)
        return "Part of the bracket"

    def _paint_ranking(self, painter: QPainter, drawing: Drawing, room: QRectF) -> str:
        bracket = self.bracket
        begun = any(row.half_points for row in bracket.table)
        order = [(n, who) for n, sharing in numbered(bracket.places or table_places(bracket.table)) for who in sharing]
        shown = order[: 2 * int(room.height() // px(36))]
        down = (len(shown) + 1) // 2
        width, height = room.width() / 2, min(px(56), room.height() / down)
        for place, (number, who) in enumerate(shown):
            row = QRectF(room.left() + place // down * width, room.top() + place % down * height, width, height)
            row.adjust(px(24), 0, -px(24), 0)
            if place % down:
                painter.fillRect(QRectF(row.topLeft(), QSizeF(row.width(), 1)), theme.colour("line"))
            if begun:
                write(painter, row, ordinal(number), _RANK)
                if bracket.tournament.system == "round_robin":
                    write(painter, row, points_text(bracket.table[who].points), _ROW._replace(bold=True), RIGHT)
            drawing.paint_entrant(painter, QRectF(row.left() + px(62), row.top() + 3, height - 6, height - 5), who)
            name, box = bracket.tournament.entrants[who].name, row.adjusted(px(66) + height, 0, -px(44), 0)
            write(painter, box, name, _fitted(name, _ROW, box))
        title = "Final places" if bracket.is_over else "Points so far" if begun else "Entrants"
        return title + f": the first {len(shown)} of {len(order)}" * (len(shown) < len(order))


def _call(bracket: Bracket) -> tuple[str, str, str]:
    first, *later = bracket.ready[:2]
    then = f"Then {pair_text(bracket, later[0])}" if later else ""
    return f"{call_word(first)} · {match_detail(bracket, first)}", pair_text(bracket, first), then


def _outcome(bracket: Bracket) -> tuple[str, str, str]:
    return "The tournament is over", progress_text(bracket), runners_up_text(bracket)


def _fitted(words: str, style: TextStyle, box: QRectF) -> TextStyle:
    sizes = (style._replace(size=size) for size in range(style.size, 10, -1))
    return next((each for each in sizes if each.width(words) <= box.width()), style._replace(size=10))


def _around_next(drawing: Drawing, room: QSizeF) -> QRectF:
    """Whole columns, with the one that the next match leads to if there is room."""
    assert drawing.next_match
    spot = drawing.spot_of(drawing.next_match.id) or (0, 0)
    columns = [drawing.rect_of((column, 0)) for column in range(drawing.moved(spot, 99, 0)[0] + 1)]
    count = max(1, sum(column.right() <= room.width() for column in columns))
    first = max(0, min(spot[0] - max(0, count - 2), len(columns) - count))
    width = columns[count - 1].right()
    height = min(drawing.size.height(), room.height() * min(1, width / room.width()))
    top = drawing.rect_of(spot).center().y() - (height + drawing.covered(QRectF()).height()) / 2
    return QRectF(columns[first].left(), max(0, min(top, drawing.size.height() - height)), width, height)


def _paint_drawing(painter: QPainter, drawing: Drawing, room: QRectF, scale: float, part: QRectF) -> None:
    painter.save()
    painter.translate(room.center())
    painter.scale(scale, scale)
    painter.translate(-part.center())
    painter.setClipRect(part.adjusted(-5, 2, 5, 5))
    drawing.paint(painter, part, drawing.spot_of(drawing.next_match.id) if drawing.next_match else None)
    if part.bottom() < drawing.size.height() - 1:  # it fades where it goes on, and is not cut off in mid-name
        strip = QRectF(part.left() - 6, part.bottom() - px(22), part.width() + 12, px(22) + 6)
        fade, clear = QLinearGradient(strip.topLeft(), part.bottomLeft() - QPointF(6, 0)), QColor(theme.colour("panel"))
        clear.setAlpha(0)
        fade.setStops([(0.0, clear), (1.0, theme.colour("panel"))])
        painter.fillRect(strip, fade)
    painter.restore()
