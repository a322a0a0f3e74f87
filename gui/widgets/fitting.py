"""Keeping a name whole where one line has too little room for it."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QWidget,
)

from gui.widgets import theme
from gui.widgets.drawing import TextStyle, write
from gui.widgets.text import ElidedLabel
from gui.widgets.theme import px

SLIGHTLY = 1.15  # a line up to this much too long is drawn smaller, which shows less than a second line would


def wrapped(text: str, style: TextStyle, room: int, most: int) -> tuple[str, ...]:
    """At most `most` lines. `write` makes one that is still too long fit."""
    return (text,) if most == 1 or style.width(text) <= room * SLIGHTLY else _wrapped(text, style, px(100), room, most)


@lru_cache(maxsize=512)
def _wrapped(text: str, style: TextStyle, _scale: int, room: int, most: int) -> tuple[str, ...]:
    lines = [""]
    for word in text.replace("-", "-\0").replace(" ", " \0").split("\0"):
        if lines[-1] and len(lines) < most and style.width((lines[-1] + word).rstrip()) > room:
            lines.append("")
        lines[-1] += word
    return tuple(line.strip() for line in lines if line.strip())


def write_in_control(painter: QPainter, control: QWidget, box: QRect, text: str) -> None:
    """In the control's own font, made to fit."""
    font = control.font()
    size, colour = round(font.pixelSize() * 100 / px(100)), "text" if control.isEnabled() else "muted"
    write(painter, QRectF(box), text, TextStyle(size, colour, font.bold(), font.family() == theme.SERIF))


class ShrinkingLabel(ElidedLabel):
    """One line in the colour of plain text, drawn smaller where it has no room."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write_in_control(painter, self, self.rect().adjusted(1, 0, 0, 0), self.text())


class _WrappingRows(QStyledItemDelegate):
    """Qt's own measure forgets the style sheet's padding, and so cuts a row that is only a little too long."""

    def __init__(self, view: QAbstractItemView, width: Callable[[], int]) -> None:
        super().__init__(view)
        self._view, self._width = view, width

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        styled, width = QStyleOptionViewItem(option), self._width()
        self.initStyleOption(styled, index)
        styled.rect = QRect(0, 0, width, px(100))
        box = self._view.style().subElementRect(QStyle.SubElement.SE_ItemViewItemText, styled, self._view)
        words = styled.fontMetrics.boundingRect(box.adjusted(3, 0, -3, 0), Qt.TextFlag.TextWordWrap, styled.text)
        return QSize(width, max(px(16), words.height()) + 8)


def wrap_rows(view: QListView) -> None:
    view.setWordWrap(True)
    view.setItemDelegate(_WrappingRows(view, view.viewport().width))
    view.setResizeMode(QListView.ResizeMode.Adjust)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def wrap_column(view: QTreeView, number: int) -> None:
    view.setWordWrap(True)
    view.setItemDelegateForColumn(number, _WrappingRows(view, lambda: view.columnWidth(number)))
    view.header().sectionResized.connect(view.scheduleDelayedItemsLayout)


class WrappingList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        wrap_rows(self)
