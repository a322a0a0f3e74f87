"""What stands in place of an empty list."""

from PySide6.QtCore import Qt

from gui.roster.lists import RosterList
from gui.widgets.controls import Button
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text


class Welcome(Panel):
    def __init__(self, samples: Button, kind: RosterList) -> None:
        lines = self._title, self._words = Text("", "title"), Text()
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = column(None, *lines, row(None, samples, None), (None, 2), gap=16)
        super().__init__(row(None, (middle, 4), None))
        self.turn_to(kind)

    def turn_to(self, kind: RosterList) -> None:
        self._title.setText(kind.empty_title)
        self._words.setText(kind.welcome)
