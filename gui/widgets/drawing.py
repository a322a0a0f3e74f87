"""Shapes and text for the widgets that paint themselves."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen, QPolygonF, QStaticText
from PySide6.QtWidgets import QWidget

from gui.widgets import theme
from gui.widgets.screen_text import for_screen, screen_line
from gui.widgets.text import breakable

LEFT = Qt.AlignmentFlag.AlignLeft.value | Qt.AlignmentFlag.AlignVCenter.value
RIGHT = Qt.AlignmentFlag.AlignRight.value | Qt.AlignmentFlag.AlignVCenter.value
CENTRE = Qt.AlignmentFlag.AlignCenter.value
WRAP = Qt.TextFlag.TextWordWrap.value
_INDENTS = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}  # the share of the spare room that comes before the text
_SMALLEST = 10  # the size below which a line gets narrower, not smaller
_START = 44  # characters that a line is made narrower still to keep: a name of 30, and a word or two
_NARROWEST, _NARROWEST_START = 0.8, 0.35  # shares of a line's own width

# By a die's sides: its corners, and the angle of the first. Any other is drawn as a d20 is, with six.
_OUTLINES = {6: (4, 45), 8: (4, 0), 10: (4, 0), 12: (5, 180)}


class TextStyle(NamedTuple):
    """How a piece of text looks."""

    size: int = theme.BODY
    colour: str = "text"
    bold: bool = False
    serif: bool = False

    @property
    def font(self) -> QFont:
        return theme.font(self.size, bold=self.bold, serif=self.serif)

    @property
    def metrics(self) -> QFontMetrics:
        return theme.metrics(self.size, bold=self.bold, serif=self.serif)

    def width(self, text: str) -> int:
        return _advance(self, theme.px(self.size), text)

    def height(self, text: str, width: float) -> int:
        """Of `text`, wrapped."""
        return self.metrics.boundingRect(QRect(0, 0, int(width), 0), WRAP, breakable(text)).height() if text else 0


@lru_cache(maxsize=2048)
def _advance(style: TextStyle, _pixels: int, text: str) -> int:
    return style.metrics.horizontalAdvance(for_screen(text)) + 1


def smooth_painter(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def write(painter: QPainter, box: QRectF, text: str, style: TextStyle, align: int = LEFT) -> int:
    """Writes one line, made to fit, or with WRAP several. Gives the width of the line."""
    text = breakable(text) if align & WRAP else screen_line(text)
    width = style.width(text)
    if width > box.width() and not align & WRAP:
        return _write_to_fit(painter, box, text, style, align)
    painter.setFont(style.font)
    painter.setPen(theme.colour(style.colour))
    painter.drawText(box, align, text)
    return width


def _write_to_fit(painter: QPainter, box: QRectF, text: str, style: TextStyle, align: int) -> int:
    """Smaller, and then narrower. It is cut short only where it could no longer be read."""
    room, smallest = box.width(), min(style.size, max(_SMALLEST, style.size * 3 // 5))
    if room < 1:
        return 0
    small = style._replace(size=max(smallest, int(style.size * room / style.width(text))))
    squeeze = min(1, room / small.width(text))
    if squeeze < _NARROWEST:
        squeeze = max(_NARROWEST_START, min(_NARROWEST, room / small.width(f"{text[:_START]}…")))
        text = small.metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room / squeeze))
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(squeeze, 1)
    painter.setFont(small.font)
    painter.setPen(theme.colour(small.colour))
    painter.drawText(QRectF(0, 0, room / squeeze, box.height()), align, text)
    painter.restore()
    return int(small.width(text) * squeeze)


def write_label(painter: QPainter, box: QRectF, text: str, style: TextStyle, align: int = LEFT) -> int:
    """As `write` for one line, where hundreds are drawn at each key: it is laid out once, and kept."""
    label, font, width, size = _laid_out(style, theme.px(style.size), text)
    left, top, room, height = box.left(), box.top(), box.width(), box.height()
    if width > room or not text.isprintable():
        return write(painter, box, text, style, align)
    painter.setFont(font)
    painter.setPen(theme.colour(style.colour))
    painter.drawStaticText(QPointF(left + (room - size[0]) * _INDENTS[align], top + (height - size[1]) / 2), label)
    return width


@lru_cache(maxsize=1024)
def _laid_out(style: TextStyle, _pixels: int, text: str) -> tuple[QStaticText, QFont, int, tuple[float, float]]:
    label = QStaticText(for_screen(text))
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.prepare(font=style.font)
    return label, style.font, style.width(text), (label.size().width(), label.size().height())


def rounded(painter: QPainter, box: QRectF, radius: float, fill: str = "", edge: str = "", weight: float = 1) -> None:
    painter.setBrush(theme.colour(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(theme.colour(edge), weight) if edge else Qt.PenStyle.NoPen)
    inset = weight / 2 if edge else 0
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)


def pill(painter: QPainter, box: QRectF, text: str, style: TextStyle, fill: str) -> None:
    rounded(painter, box, box.height() / 2, fill)
    write(painter, box.adjusted(4, 0, -4, 0), text, style, CENTRE)


def pill_width(text: str, style: TextStyle) -> int:
    return style.width(text) + theme.px(16)


def die_face(
    painter: QPainter, centre: QPointF, size: float, sides: int, face: str, colour: str, solid: bool, turn: float = 0
) -> None:
    """A die seen face on. One that failed is hollow, so that the result does not rest on colour."""
    painter.save()
    painter.translate(centre)
    painter.rotate(turn)
    painter.setPen(QPen(theme.colour(colour), 1.5))
    painter.setBrush(theme.colour(colour) if solid else Qt.BrushStyle.NoBrush)
    painter.drawPolygon(_outline(round(size / 2) - 1, sides))
    height = size * min(38, 105 / len(face)) / theme.px(100)  # a long number is written smaller
    style = TextStyle(max(1, round(height)), "on_fill" if solid else colour, bold=True)
    write(painter, QRectF(-size / 2, -size / 2, size, size), face, style, CENTRE)
    painter.restore()


@cache
def _outline(radius: int, sides: int) -> QPolygonF:
    corners, first = _OUTLINES.get(sides, (6, 0))
    angles = (math.radians(first + 360 * corner / corners) for corner in range(corners))
    return QPolygonF([QPointF(radius * math.sin(angle), radius * math.cos(angle)) for angle in angles])
