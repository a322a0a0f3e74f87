"""A field for several lines of text."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit

from gui.widgets import theme


class NotesField(QPlainTextEdit):
    """Qt changes line ends and hard spaces, so text that the GM leaves alone is given back as it came."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self._original = self._as_shown = ""

    @property
    def value(self) -> str:
        return self._original if self.toPlainText() == self._as_shown else self.toPlainText()

    def put(self, value: str) -> None:
        self.setPlainText(value)
        self._original, self._as_shown = value, self.toPlainText()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(68))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        asks = event.type() == QEvent.Type.ShortcutOverride and not self.isUndoRedoEnabled()
        if asks and isinstance(event, QKeyEvent) and (event.matches(keys.Undo) or event.matches(keys.Redo)):
            event.ignore()
            return True
        return super().event(event)
