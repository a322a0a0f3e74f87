"""A field for an entrant's name, which completes the names on the roster."""

from collections.abc import Iterable

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCompleter

from engine.club.character import Character
from engine.club.names import alphabetical
from gui.widgets.controls import Field
from gui.widgets.style_sheet import styled

_LONGEST_LINE = 2000


class EntrantField(Field):
    list_pasted = Signal(str)  # text of several lines, which a field would run together

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(name, placeholder=placeholder, most=_LONGEST_LINE)
        self._names = QStringListModel(self)
        completer = QCompleter(self._names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(completer)
        if popup := completer.popup():  # a window of its own, with no parent
            styled(popup)

    def offer(self, characters: Iterable[Character]) -> None:
        self._names.setStringList(sorted({character.name for character in characters}, key=alphabetical))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = QGuiApplication.clipboard().text() if event.matches(QKeySequence.StandardKey.Paste) else ""
        if len(text.strip().splitlines()) > 1:
            self.list_pasted.emit(text)
        else:
            super().keyPressEvent(event)
