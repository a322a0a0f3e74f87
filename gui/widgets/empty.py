"""What stands in the place of a table that has no rows."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.widgets.controls import Button
from gui.widgets.layout import Panel, column, fill, row
from gui.widgets.text import Text


class EmptyState(Panel):
    def __init__(self, instead_of: QWidget) -> None:
        super().__init__()
        self._instead_of = instead_of
        self._way_on: Callable[[], object] | None = None
        self._heading, self._words = Text("", "heading"), Text("", "muted")
        self._button = Button("", lambda: self._way_on and self._way_on())
        for label in (self._heading, self._words):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        fill(self, column(None, self._heading, self._words, row(None, self._button, None), None), (32, 12, 32, 12))
        self.hide()

    def say(self, heading: str, words: str, button: str = "", way_on: Callable[[], object] | None = None) -> None:
        self._heading.setText(heading)
        self.setAccessibleName(heading)
        self._words.setText(words)
        self._button.setText(button)
        self._button.setVisible(bool(button))
        self._way_on = way_on
        self.show()
        if _has_focus(self._instead_of):  # or Qt would pass it on, perhaps out of the page and its keys
            (self._button if button else self).setFocus()
        self._instead_of.hide()

    def give_way(self) -> None:
        self._instead_of.show()
        if _has_focus(self):
            self._instead_of.setFocus()
        self.hide()


def _has_focus(widget: QWidget) -> bool:
    focused = widget.window().focusWidget()
    return focused is not None and (focused is widget or widget.isAncestorOf(focused))
