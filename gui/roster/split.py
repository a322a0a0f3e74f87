"""The roster's list beside the selected character, or above them in a narrow window."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.widgets.layout import Scroll, fill, row, stack_if
from gui.widgets.theme import px

_SIDE_BY_SIDE = 628  # the least width, at normal text size


class ListAndDetails(QWidget):
    def __init__(self, names: QWidget, details: QWidget) -> None:
        super().__init__()
        self._names, self._columns = names, row(names, (Scroll(details), 1), gap=14)
        fill(self, self._columns)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange) and self.layout():
            self._fit()

    def _fit(self) -> None:
        stacked = self.width() < px(_SIDE_BY_SIDE)
        stack_if(self._columns, stacked)
        beside = min(px(270), self.width() * 37 // 100)
        self._names.setMinimumWidth(0 if stacked else beside)
        self._names.setMaximumSize(*((self.maximumWidth(), px(112)) if stacked else (beside, self.maximumHeight())))
