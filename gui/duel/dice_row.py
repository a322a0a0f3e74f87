"""One fighter's drawn dice, in order."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QPointF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets import theme
from gui.widgets.drawing import die_face, smooth_painter
from gui.widgets.theme import px

TUMBLE_MS = 380


class DiceRow(QWidget):
    def __init__(self, who: int) -> None:
        super().__init__()
        self._who, self._room = who, 4
        self.naturals: tuple[int, ...] = ()
        self._sides = self._slots = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._tumble = QVariantAnimation(self)
        self._tumble.setDuration(TUMBLE_MS)
        self._tumble.setStartValue(1.0)
        self._tumble.setEndValue(0.0)
        self._tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._tumble.valueChanged.connect(lambda: self.update())

    def present(self, name: str, naturals: Sequence[int], sides: int, slots: int = 0) -> None:
        """Dice that are owed and not yet known are drawn empty, up to `slots`."""
        if (tuple(naturals), sides, slots) != (self.naturals, self._sides, self._slots):
            self.naturals, self._sides, self._slots = tuple(naturals), sides, slots
            self._tumble.stop()
            self.updateGeometry()
            self.update()
        self.setAccessibleName(f"{name}'s dice: {' '.join(map(str, naturals)) or 'none'}")

    def tumble(self) -> None:
        """Only the drawing turns: the dice are known, and saved, before it starts."""
        self._tumble.start()

    @property
    def tumbling(self) -> bool:
        return self._tumble.state() == QAbstractAnimation.State.Running

    def make_room_for(self, dice: int) -> None:
        """More than that are drawn smaller."""
        if dice != self._room:
            self._room = dice
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(min(self._room, max(1, self._slots, len(self.naturals))) * px(41), px(42))

    def paintEvent(self, event: QPaintEvent) -> None:
        unsettled = float(self._tumble.currentValue()) if self.tumbling else 0
        with smooth_painter(self) as painter:
            count = max(self._slots, len(self.naturals))
            pitch = px(41) * self._room / max(self._room, count)
            size, ratio = round(pitch + 1), self.devicePixelRatioF()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for place in range(count):
                known = place < len(self.naturals)
                face, colour = (str(self.naturals[place]), theme.side(self._who)) if known else ("?", "muted")
                painter.resetTransform()
                painter.translate(int((place + 0.5) * pitch), self.height() // 2)
                painter.rotate(known * unsettled * (300 + 50 * place) * (-1) ** place)
                painter.drawPixmap(
                    -(size // 2), -(size // 2), die_picture(size, self._sides, face, colour, known, ratio)
                )


def die_picture(size: int, sides: int, face: str, colour: str, solid: bool, ratio: float) -> QPixmap:
    """Kept, as the same few dice are shown many times over."""
    picture, key = QPixmap(), f"die {face} {sides} {theme.colour(colour).name()} {solid} {size} {ratio}"
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(round(size * ratio), round(size * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            die_face(painter, QPointF(size / 2, size / 2), size, sides, face, colour, solid)
        QPixmapCache.insert(key, picture)
    return picture
