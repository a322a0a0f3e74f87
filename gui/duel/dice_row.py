"""One fighter's drawn d20s, in order."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QPointF, QSize, QVariantAnimation
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.drawing import d20, smooth_painter
from gui.widgets.theme import px

TUMBLE_MS = 380
MOST_DICE = 4


class DiceRow(QWidget):
    def __init__(self, who: int) -> None:
        super().__init__()
        self._who = who
        self.naturals: tuple[int, ...] = ()
        self._slots = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._tumble = QVariantAnimation(self)
        self._tumble.setDuration(TUMBLE_MS)
        self._tumble.setStartValue(1.0)
        self._tumble.setEndValue(0.0)
        self._tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._tumble.valueChanged.connect(lambda: self.update())

    def present(self, name: str, naturals: Sequence[int], slots: int = 0) -> None:
        """Dice that are owed and not yet known are drawn empty, up to `slots`."""
        if (tuple(naturals), slots) != (self.naturals, self._slots):
            self.naturals, self._slots = tuple(naturals), slots
            self._tumble.stop()
            self.update()
        self.setAccessibleName(f"{name}'s dice on the tray: {' '.join(map(str, naturals)) or 'none'}")

    def tumble(self) -> None:
        """Only the drawing turns: the dice are known, and saved, before it starts."""
        self._tumble.start()

    @property
    def tumbling(self) -> bool:
        return self._tumble.state() == QAbstractAnimation.State.Running

    def sizeHint(self) -> QSize:
        return QSize(MOST_DICE * px(41), px(42))

    def paintEvent(self, event: QPaintEvent) -> None:
        unsettled = float(self._tumble.currentValue()) if self.tumbling else 0
        with smooth_painter(self) as painter:
            for place in range(max(self._slots, len(self.naturals))):
                centre = QPointF((place + 0.5) * px(41), self.height() / 2)
                if place < len(self.naturals):
                    turn = unsettled * (300 + 50 * place) * (-1) ** place
                    d20(painter, centre, px(42), str(self.naturals[place]), f"side{self._who}", True, turn)
                else:
                    d20(painter, centre, px(42), "?", "muted", False)
