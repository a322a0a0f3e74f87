"""The open window's side of a second start: it takes the files, and comes to the front."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from engine.storage.folder import DataFolder

# A timer, as a watcher needs a folder that always exists, and misses changes on some file systems.
LOOK_EVERY_MS = 250


class RequestListener(QObject):
    def __init__(self, window: QWidget, folder: DataFolder, open_files: Callable[[list[Path]], object]) -> None:
        super().__init__(window)
        self._window, self._folder, self._open_files = window, folder, open_files
        timer = QTimer(self, interval=LOOK_EVERY_MS)
        timer.timeout.connect(self._look)
        timer.start()

    def _look(self) -> None:
        from engine.storage.open_requests import take_requests

        if self._window.isVisible() and self._folder.is_locked:
            for request in take_requests(self._folder.path):
                bring_to_front(self._window, request.activation_token)
                self._open_files(request.files)


def bring_to_front(window: QWidget, activation_token: str = "") -> None:
    if activation_token.isprintable() and activation_token and QApplication.platformName().startswith("wayland"):
        os.environ["XDG_ACTIVATION_TOKEN"] = activation_token  # Qt uses it once, and takes it away
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    front = QApplication.activeModalWidget() or window
    front.raise_()
    front.activateWindow()
    QApplication.alert(window)  # where the desktop will not let it take the front
