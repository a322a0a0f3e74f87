"""A round portrait of any size: the picture, or else initials on the fighter's colour.

`session.store.portraits` gives the Portrait: `of_duel(duel)[who]` for a fighter, and `of(character)` on the roster.
"""

import math
import zlib
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QFont, QFontMetricsF, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.presentation.portrait import Portrait, initials
from engine.storage.layout import fingerprint
from gui.widgets import theme
from gui.widgets.drawing import CENTRE, smooth_painter

_MOST_PIXELS = 1024  # across; a larger one is stretched from this
_KEPT_UP_TO = 160  # pixels across; of the larger ones only a few are kept, as each takes megabytes


def colour_for(key: str) -> str:
    """For one who is on no side, as on the roster. It is always the same for one id or name."""
    return theme.side(zlib.crc32(key.encode(errors="replace")))


def paint_portrait(painter: QPainter, box: QRectF, portrait: Portrait, colour: str, *, faded: bool = False) -> None:
    """The largest circle in the middle of `box`. It stays sharp under a painter that is scaled."""
    size, transform = min(box.width(), box.height()), painter.deviceTransform()
    pixels = min(_MOST_PIXELS, round(size * math.hypot(transform.m11(), transform.m12())))
    if pixels < 1:
        return
    circle = QRectF(box.center().x() - size / 2, box.center().y() - size / 2, size, size)
    colours = theme.colour(colour).name(), theme.colour("on_fill").name()
    drawn = (_small if pixels <= _KEPT_UP_TO else _large)(portrait, _stamp(portrait), pixels, *colours)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    if faded:
        painter.setOpacity(painter.opacity() * 0.45)
    painter.drawImage(circle, drawn, QRectF(drawn.rect()))
    painter.restore()


def _stamp(portrait: Portrait) -> object:
    """A sync program may bring a picture after the roster that names it."""
    try:
        return portrait.file and fingerprint(portrait.file)
    except OSError:
        return None


def _draw(portrait: Portrait, _stamp: object, pixels: int, fill: str, ink: str) -> QImage:
    drawn = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    drawn.fill(Qt.GlobalColor.transparent)
    # Qt loads all its image plugins when it is first asked to decode anything, which a start can do without.
    box, picture = QRectF(drawn.rect()), QImage.fromData(content) if (content := portrait.picture()) else QImage()
    with QPainter(drawn) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(fill))
        painter.drawEllipse(box)
        if picture.isNull():
            painter.setPen(QPen(ink))
            _write_initials(painter, box, initials(portrait.name))
        else:
            mode = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
            painter.setBrush(QBrush(picture.scaled(pixels, pixels, *mode)))
            ring = max(1.0, pixels / 36)  # so the fighter's colour still shows
            painter.drawEllipse(box.adjusted(ring, ring, -ring, -ring))
    return drawn


_small, _large = lru_cache(maxsize=512)(_draw), lru_cache(maxsize=32)(_draw)


def _write_initials(painter: QPainter, box: QRectF, text: str) -> None:
    font = QFont(theme.SERIF)
    font.setBold(text[0].isalnum())  # an outlined emoji would turn to a blot
    font.setPixelSize(max(1, round(box.height() * 0.48)))
    room, needed = box.width() * 0.68, QFontMetricsF(font).horizontalAdvance(text)
    if needed > room:
        font.setPixelSize(max(1, int(font.pixelSize() * room / needed)))
    painter.setFont(font)
    painter.drawText(box, CENTRE, text)


class PortraitWidget(QWidget):
    """`size` grows with the GM's text size. With none, it fills the room that it is given."""

    def __init__(self, size: int = 0) -> None:
        super().__init__()
        self._size, self._colour, self.portrait = size, theme.side(0), Portrait("")
        policy = QSizePolicy.Policy.Fixed if size else QSizePolicy.Policy.Expanding
        self.setSizePolicy(policy, policy)

    def present(self, portrait: Portrait, colour: str) -> None:
        if (portrait, colour) != (self.portrait, self._colour):
            self.portrait, self._colour = portrait, colour
            self.setAccessibleName(f"Portrait of {portrait.name}")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._size), theme.px(self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            paint_portrait(painter, QRectF(self.rect()), self.portrait, self._colour)
