"""A layout that wraps like words, so that a form fits any window at any text size."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget, QWidgetItem

from gui.widgets.layout import GAP, holder, labelled
from gui.widgets.theme import px


class Cell(NamedTuple):
    widget: QWidget
    width: int = 0  # at normal text size; 0 is as wide as the widget asks
    grows: bool = False  # takes a share of its line's spare room


def captioned(caption: str, control: QWidget, width: int, *, grows: bool = False) -> Cell:
    return Cell(holder(labelled(caption, control)), width, grows)


class Flow(QLayout):
    """With `on_baseline`, short cells sit at the foot of their line, as a button beside a captioned field should."""

    def __init__(self, *cells: Cell | QWidget, gap: int = GAP, on_baseline: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._sizing: list[tuple[int, bool]] = []
        self._boxes_by_width: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        self._heights: dict[int, int] = {}
        self._least: QSize | None = None
        self._gap, self._on_baseline = gap, on_baseline
        self.setContentsMargins(0, 0, 0, 0)
        for cell in cells:
            self.add(cell if isinstance(cell, Cell) else Cell(cell))

    def add(self, cell: Cell) -> None:
        # Not addWidget: Qt would make the item, and PySide hears of its deletion only if Python made it.
        self.addChildWidget(cell.widget)
        self.addItem(QWidgetItem(cell.widget))
        self._sizing[-1] = cell.width, cell.grows

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._sizing.append((0, False))
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        if not 0 <= index < len(self._items):
            return None
        del self._sizing[index]
        return self._items.pop(index)

    def invalidate(self) -> None:
        self._boxes_by_width, self._heights, self._least = {}, {}, None
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((box.bottom() + 1 for _, box in self._boxes(width)), default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        if self._least is None:
            self._least = QSize(0, max((item.minimumSize().height() for item in self._items), default=0))
        return self._least

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, box in self._boxes(rect.width()):
            item.setGeometry(box.translated(rect.topLeft()))

    def _boxes(self, room: int) -> list[tuple[QLayoutItem, QRect]]:
        if room not in self._boxes_by_width:
            self._boxes_by_width[room] = list(self._lay_out(room))
        return self._boxes_by_width[room]

    def _lay_out(self, room: int) -> Iterator[tuple[QLayoutItem, QRect]]:
        top = 0
        for line in self._lines(room):
            spare = room - sum(width + self._gap for _, width, _ in line) + self._gap
            shares = sum(width for _, width, grows in line if grows) or 1
            widths = [width + (spare * width // shares if grows else 0) for _, width, grows in line]
            heights = [_height(item, width) for (item, _, _), width in zip(line, widths, strict=True)]
            left, tallest = 0, max(heights)
            for (item, _, _), width, own in zip(line, widths, heights, strict=True):
                height = own if self._on_baseline else tallest
                yield item, QRect(left, top + tallest - height, width, height)
                left += width + self._gap
            top += tallest + self._gap

    def _lines(self, room: int) -> Iterator[list[tuple[QLayoutItem, int, bool]]]:
        line: list[tuple[QLayoutItem, int, bool]] = []
        used = 0
        for item, (wanted, grows) in zip(self._items, self._sizing, strict=True):
            if item.isEmpty():
                continue
            width = min(room, px(wanted) or item.sizeHint().width())
            if line and used + width > room:
                yield line
                line, used = [], 0
            line.append((item, width, grows))
            used += width + self._gap
        if line:
            yield line


def _height(item: QLayoutItem, width: int) -> int:
    return item.heightForWidth(width) if item.hasHeightForWidth() else item.sizeHint().height()
