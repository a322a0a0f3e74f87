"""Files that are dragged over the window."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractScrollArea, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

_SUSPENDED = "dropsSuspended"


def files_in(carried: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in carried.urls() if url.isLocalFile()]


def accept_files(event: QDropEvent) -> list[Path]:
    """Always as a copy: after a move, the file manager would delete the file."""
    files = files_in(event.mimeData()) if event.possibleActions() & Qt.DropAction.CopyAction else []
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(bool(files))
    return files


class TextBoxDropGuard(QObject):
    """Keeps text boxes from typing out a dropped file's path. They still take dropped text.

    It watches the native window, which hears of a drag before Qt picks the widget. A file then goes to the nearest
    widget that accepts it, such as a form that wants a picture, and in the end to the window.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def watch(self) -> None:
        """Once the window is shown, as it has no native window until then."""
        self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDragEnterEvent):
            self._suspend(bool(files_in(event.mimeData())))
        return False

    def _suspend(self, suspended: bool) -> None:
        for kind in (QLineEdit, QPlainTextEdit, QTextEdit):
            for box in self._window.findChildren(kind):
                for part in (box, box.viewport()) if isinstance(box, QAbstractScrollArea) else (box,):
                    if part.acceptDrops() or part.property(_SUSPENDED):
                        part.setProperty(_SUSPENDED, suspended)
                        part.setAcceptDrops(not suspended)
