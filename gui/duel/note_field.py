"""A line for an emote or a note. What is half typed in it is saved with the duel."""

from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from engine import limits
from engine.rules.entries import Note
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets.controls import ENTER_KEYS, Field


class NoteField(Field):
    submitted = Signal()
    left = Signal()
    paste_wanted = Signal()  # an emote may come with its rolls

    def __init__(
        self, controller: DuelController, draft: Literal["note", "emote"], name: str, placeholder: str = ""
    ) -> None:
        super().__init__(name, placeholder=placeholder, most=limits.NOTE_LENGTH)
        self._controller, self._draft = controller, draft
        self.textEdited.connect(lambda text: controller.session.attempt(lambda: controller.save_draft(**{draft: text})))

    def follow(self) -> None:
        if self.text() != (text := getattr(self._controller.current.draft, self._draft)):
            self.setText(text)

    def enter(self, who: int | None, *, opens: bool = False) -> None:
        """Puts the text, if there is any, in the log."""
        if text := self.text().strip():
            self._controller.save(
                self._controller.current.with_draft(**{self._draft: ""}).enter(Note(text, who, opens), now())
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.submitted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif self._draft == "emote" and event.matches(QKeySequence.StandardKey.Paste):
            self.paste_wanted.emit()
        else:
            super().keyPressEvent(event)
            event.accept()  # nothing typed here is a key of the round
