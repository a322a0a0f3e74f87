"""A bracket as a picture, to paste into a chat."""

from collections.abc import Sequence
from math import ceil, sqrt

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from engine.club.tournaments.bracket import Bracket
from engine.presentation.portrait import Portrait
from engine.report.tournament.announcements import terms_text
from engine.report.tournament.wording import progress_text
from gui.widgets import theme
from gui.widgets.bracket import drawing_of
from gui.widgets.drawing import TextStyle, write
from gui.widgets.theme import px

_TITLE, _UNDER = TextStyle(22, "accent", bold=True, serif=True), TextStyle(12, "muted")
_SHARP_PIXELS = 8_000_000  # a picture is drawn at up to twice its size on screen, while it stays under this


def bracket_picture(bracket: Bracket, portraits: Sequence[Portrait]) -> QImage:
    """The whole of it under its name, in the theme of the moment."""
    drawing, margin, top = drawing_of(bracket, portraits), px(24), px(88)
    name, under = bracket.tournament.name, f"{terms_text(bracket.tournament)} · {progress_text(bracket)}"
    inside = max(drawing.size.width(), _TITLE.width(name), _UNDER.width(under))
    width, height = inside + 2 * margin, top + drawing.size.height() + margin
    scale = min(2, max(100 / px(100), sqrt(_SHARP_PIXELS / (width * height))))
    picture = QImage(ceil(width * scale), ceil(height * scale), QImage.Format.Format_RGB32)
    picture.fill(theme.colour("panel"))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        write(painter, QRectF(margin, px(18), inside, px(32)), name, _TITLE)
        write(painter, QRectF(margin, px(50), inside, px(20)), under, _UNDER)
        painter.translate(margin, top)
        drawing.paint(painter)
    return picture
