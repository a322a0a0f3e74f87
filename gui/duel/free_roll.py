"""Rolls that are no part of any duel."""

import re

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.dice.rolling import roll_freely
from engine.errors import DuelSheetError
from engine.words import sentence
from gui.session import Session
from gui.widgets.controls import ENTER_KEYS, Field
from gui.widgets.key_names import with_key_names
from gui.widgets.keyboard_layouts import key_name, number_character, retyped
from gui.widgets.layout import fill, row
from gui.widgets.screen_reader import announce
from gui.widgets.text import Text, set_tip
from gui.widgets.theme import px

_WIDTH = 130


class _NotationField(Field):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.text()[: self.selectionStart() if self.hasSelectedText() else self.cursorPosition()]
        if event.text() == "-" and re.search(r"d\d+\s*$", before, re.IGNORECASE):  # on AZERTY it is also the 6
            super().keyPressEvent(event)
        else:
            super().keyPressEvent(retyped(event, "d" if key_name(event) == "D" else number_character(event)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The last roll is still there, for Enter to repeat or for typing to replace."""
        super().focusInEvent(event)
        self.selectAll()


class FreeRoll(QWidget):
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._field = _NotationField("Free roll", placeholder="Free roll: 2d6")
        self._field.setProperty("role", "small")
        tip = with_key_names(
            "Type a roll such as d20, 2d6 or 4d20+6, then press Enter. It is not added to the duel's log. Shortcut: "
            "Ctrl+D."
        )
        set_tip(self._field, tip)
        self._field.setFixedWidth(px(_WIDTH))
        self._result = Text()
        self._result.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setFocusProxy(self._field)
        fill(self, row((self._result, 1), self._field))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # the text size may have changed
            self._field.setFixedWidth(px(_WIDTH))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._result.setText("")
            self._field.clear()
            self.left.emit()
        elif event.key() in ENTER_KEYS:
            try:
                self._result.setText(str(roll_freely(self._field.text() or "d20", self._session.dice)))
            except DuelSheetError as error:
                self._result.setText(f"{sentence(error.cause)} Press Esc to go back.")
            else:
                self.left.emit()
            announce(self, self._result.text())
