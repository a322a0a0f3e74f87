"""Hands out the style sheet view by view, so that a change of theme or text size restyles only what is in sight.

A sheet on the application would have Qt restyle every widget of every page, once for each of its ancestors.
"""

from typing import ClassVar, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtWidgets import QStackedWidget, QWidget
from shiboken6 import isValid

W = TypeVar("W", bound=QWidget)


def use_style_sheet(sheet: str) -> None:
    """Widgets that are hidden take it when they are next shown."""
    _Follower.sheet = sheet
    for follower in list(_Follower.everyone):
        if isValid(follower) and follower.widget.isVisible():
            follower.catch_up()


def current_style_sheet() -> str:
    return _Follower.sheet


def styled(widget: W) -> W:
    """Gives the sheet to a widget and all inside it. Every window needs this, but a `Dialog` does it for itself."""
    _Follower(widget).catch_up()
    return widget


class ViewStack(QStackedWidget):
    """Shows one view at a time, and styles each on its own, unless the view says that it styles its parts."""

    styles_its_parts = True

    def addWidget(self, view: QWidget) -> int:
        place = super().addWidget(view)
        if not getattr(view, "styles_its_parts", False):
            styled(view)
        return place

    def minimumSizeHint(self) -> QSize:
        """Of the view in front alone: a hidden one may still be laid out for larger text."""
        view = self.currentWidget()
        return view.minimumSizeHint().expandedTo(QSize(0, 0)) if view else QSize(0, 0)


class _Follower(QObject):
    sheet = ""
    everyone: ClassVar["WeakSet[_Follower]"] = WeakSet()

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._given = ""
        self.everyone.add(self)
        widget.installEventFilter(self)

    @property
    def widget(self) -> QWidget:
        widget = self.parent()
        assert isinstance(widget, QWidget)
        return widget

    def catch_up(self) -> None:
        if self._given != self.sheet:
            self._given = self.sheet
            self.widget.setStyleSheet(self.sheet)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.catch_up()
        return False
