"""The QApplication. macOS gives it a double-clicked file as an event, where other systems give an argument."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    file_arrived = Signal()

    def __init__(self) -> None:
        self._files: list[Path] = []
        # Cocoa sends the command's own words as files too, and Qt passes over only those that it was given.
        super().__init__(["duelsheet", *(sys.orig_argv[1:] if sys.platform == "darwin" else ())])

    def take_files(self) -> list[Path]:
        """Those that have arrived since the last call. The first may come before there is a window."""
        files, self._files = self._files, []
        return files

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._files.append(Path(event.file()))
            self.file_arrived.emit()
            return True
        return super().event(event)
