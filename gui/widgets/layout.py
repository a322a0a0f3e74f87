"""Rows, columns and panels, written as nested calls."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QWidget

from gui.widgets import theme
from gui.widgets.text import Text

GAP = 10
NARROW = 960  # under this width, pages put things one above the other

Item = QWidget | QLayout | None  # None is a stretch
Part = Item | tuple[Item, int]  # with how much of the spare room it takes


def row(*parts: Part, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap)


def column(*parts: Part, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap)


def labelled(caption: str, control: QWidget) -> QBoxLayout:
    label = Text(caption, "caption", wrap=False)
    label.setBuddy(control)
    return column(label, control, gap=3)


def holder(layout: QLayout, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QWidget:
    widget = QWidget()
    fill(widget, layout, margins)
    return widget


def fill(widget: QWidget, layout: QLayout, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> None:
    layout.setContentsMargins(*margins)
    widget.setLayout(layout)


def discard(*widgets: QWidget) -> None:
    """Qt takes each out of its layout as it deletes it. Taken out from Python, its item would have two owners."""
    for widget in widgets:
        widget.hide()
        widget.deleteLater()


def stack_if(layout: QBoxLayout, stacked: bool) -> None:
    layout.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)


@contextmanager
def laid_out_once(*layouts: QLayout) -> Iterator[None]:
    """Left alone, Qt lays out all that is around a widget each time one is shown."""
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)


class Panel(QFrame):
    """`role` is "panel", "well", "bar", "notice" or "trouble"."""

    def __init__(
        self, layout: QLayout | None = None, role: str = "panel", margins: tuple[int, int, int, int] = (16, 12, 16, 12)
    ) -> None:
        super().__init__()
        self.setProperty("role", role)
        if layout is not None:
            fill(self, layout, margins)


class Scroll(QScrollArea):
    """Scrolls where the content has no room. `fit` is told whether the width is narrow, whenever it changes."""

    def __init__(self, content: QWidget, fit: Callable[[bool], None] | None = None) -> None:
        super().__init__()
        self._fit = fit
        self.setViewport(QWidget())  # to wrap the one that Qt made, PySide would first load every widget class
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)
        content.setAutoFillBackground(False)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 60)

    def take_scroll_key(self, event: QKeyEvent) -> bool:
        """For one that does not have the focus. Gives whether it was a key that scrolls."""
        scrolls = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if scrolls:
            self.keyPressEvent(event)
        return scrolls

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fit:
            self._fit(self.width() < theme.px(NARROW))
        super().resizeEvent(event)


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], gap: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(gap)
    box.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(share or 1)
        elif isinstance(item, QWidget):
            box.addWidget(item, share)
        else:
            box.addLayout(item, share)
    return box
