"""A layout that wraps like words, so that a form fits any window at any text size."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget, QWidgetItem

from gui.widgets.layout import GAP, holder, labelled
from gui.widgets.theme import px

_Box = tuple[QLayoutItem, int, int, int, int]  # with its left, top, width and height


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
        self._boxes_by_width: dict[int, list[_Box]] = {}
        self._measured: list[_Measured] | None = None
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
        self._measured = None
        return self._items.pop(index)

    def invalidate(self) -> None:
        self._boxes_by_width, self._heights, self._least, self._measured = {}, {}, None, None
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max([top + height for _, _, top, _, height in self._boxes(width)], default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        if self._least is None:
            self._least = QSize(0, max((item.minimumSize().height() for item in self._items), default=0))
        return self._least

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        x, y = rect.x(), rect.y()
        for item, left, top, width, height in self._boxes(rect.width()):
            item.setGeometry(QRect(x + left, y + top, width, height))

    def _boxes(self, room: int) -> list[_Box]:
        if room not in self._boxes_by_width:
            self._boxes_by_width[room] = list(self._lay_out(room))
        return self._boxes_by_width[room]

    def _lay_out(self, room: int) -> Iterator[_Box]:
        top = 0
        for line in self._lines(room):
            spare = room - sum([width + self._gap for _, width in line]) + self._gap
            shares = sum([width for cell, width in line if cell.grows]) or 1
            widths = [width + (spare * width // shares if cell.grows else 0) for cell, width in line]
            heights = [cell.height_at(width) for (cell, _), width in zip(line, widths, strict=True)]
            left, tallest = 0, max(heights)
            for (cell, _), width, own in zip(line, widths, heights, strict=True):
                height = own if self._on_baseline else tallest
                yield cell.item, left, top + tallest - height, width, height
                left += width + self._gap
            top += tallest + self._gap

    def _lines(self, room: int) -> Iterator[list[tuple["_Measured", int]]]:
        if self._measured is None:
            cells = zip(self._items, self._sizing, strict=True)
            self._measured = [_Measured(item, *sizing) for item, sizing in cells if not item.isEmpty()]
        line: list[tuple[_Measured, int]] = []
        used = 0
        for cell in self._measured:
            width = min(room, cell.width)
            if line and used + width > room:
                yield line
                line, used = [], 0
            line.append((cell, width))
            used += width + self._gap
        if line:
            yield line


class _Measured:
    """A cell in sight. Qt tries many widths for one layout, so the widget is asked nothing twice."""

    def __init__(self, item: QLayoutItem, width: int, grows: bool) -> None:
        self.item, self.grows = item, grows
        self.width = px(width) or item.sizeHint().width()
        self._height = None if item.hasHeightForWidth() else item.sizeHint().height()
        self._heights: dict[int, int] = {}

    def height_at(self, width: int) -> int:
        if self._height is not None:
            return self._height
        if width not in self._heights:
            self._heights[width] = self.item.heightForWidth(width)
        return self._heights[width]
