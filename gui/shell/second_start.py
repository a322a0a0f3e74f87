"""A start that finds the data folder in use. It hands its files to the window that is open, and ends."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer

from engine.errors import InUseError
from engine.storage.layout import LOCK
from engine.storage.lock import take_lock
from engine.storage.open_requests import OpenRequest, SentRequest
from gui.widgets.dialogs import Question

QUIET_SECONDS = 3.0  # a window that is still starting, or is busy for a moment, needs no message
RETRY_MS = 50
_ANY_PROCESS = -1


class HandOver:
    def __init__(self, folder: Path, files: list[Path]) -> None:
        self._folder = folder
        self._request = SentRequest(folder, OpenRequest(files, os.environ.get("XDG_ACTIVATION_TOKEN", "")))
        self.taken = False

    def wait(self, apply_theme: Callable[[], object]) -> bool:
        """Until a window has taken the files, or the folder is free. False if the GM gives up first."""
        try:
            deadline = time.monotonic() + QUIET_SECONDS
            while time.monotonic() < deadline:
                if self._is_over():
                    return True
                time.sleep(RETRY_MS / 1000)
            apply_theme()
            return self._wait_in_sight()
        finally:
            self._request.withdraw()

    def _wait_in_sight(self) -> bool:
        words = (
            f"Another Duel Sheet window or command is using the data in {self._folder}, and has not answered yet. "
            "This message goes away by itself as soon as it answers or ends.\n\n"
            "If that window is stuck, close it, and Duel Sheet opens here. Every step of a duel is already saved."
        )
        message = Question(None, "Duel Sheet is already open", words, cancel="Quit")
        timer = QTimer(message, interval=RETRY_MS * 2)

        def look() -> None:
            if self._is_over():
                timer.stop()
                message.accept()

        timer.timeout.connect(look)
        timer.start()
        return bool(message.exec())

    def _is_over(self) -> bool:
        _let_others_come_to_the_front()
        self.taken = not self._request.renew()
        return self.taken or not _is_in_use(self._folder)


def _is_in_use(folder: Path) -> bool:
    try:
        take_lock(folder / LOCK).close()
    except InUseError:
        return True
    except OSError:
        pass  # opening the store will say what is wrong
    return False


def _let_others_come_to_the_front() -> None:
    """Windows lets only the program that the user has just started take the front, or pass that right on."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
