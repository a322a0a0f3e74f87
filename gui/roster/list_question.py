"""A roster file does not say whether it holds characters or monsters, so the GM is asked."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from engine.words import quoted_whole
from gui.roster.lists import CHARACTERS, MONSTERS, RosterList
from gui.widgets.controls import Button
from gui.widgets.dialogs import Question


class ListQuestion(Question):
    """Enter picks `usual`."""

    def __init__(self, page: QWidget, file_name: str, usual: RosterList, then: Callable[[RosterList], object]) -> None:
        words = f"Choose the list that {quoted_whole(file_name)} is for. You will see the changes first."
        super().__init__(page, "Characters or monsters?", words, usual.title)
        self._page, self._usual, self._import_into = page, usual, then
        other = MONSTERS if usual is CHARACTERS else CHARACTERS
        button = Button(other.title, partial(self._choose, other))
        self.buttons.insertWidget(self.buttons.indexOf(self.confirm_button), button)

    def confirm(self) -> None:
        self._choose(self._usual)

    def _choose(self, kind: RosterList) -> None:
        QTimer.singleShot(0, self._page, partial(self._import_into, kind))  # reading the file shows progress
        self.accept()
