"""The bar of a fighter's HP or score, wherever it is drawn."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.presentation.models import Card
from gui.widgets import theme
from gui.widgets.drawing import rounded

_THIN = 5  # pixels; rounded ends would not show


def paint_score_bar(painter: QPainter, track: QRectF, card: Card, colour: str) -> None:
    """What is left, and past it what the last round took. With nothing left the bar is empty."""
    parts = [(card.full, "line")]
    if card.score > 0:
        parts += [(card.score + card.loss, "loss")] * bool(card.loss) + [(card.score, colour)]
    for score, fill in parts:
        part = QRectF(track)
        part.setWidth(max(track.height(), track.width() * min(1, score / card.full)))
        if track.height() < _THIN:
            painter.fillRect(part, theme.colour(fill))
        else:
            rounded(painter, part, track.height() / 2, fill)
