"""What happens when the app itself is at fault: a log file, and one calm message."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine.errors import DuelSheetError
from engine.version import __version__
from engine.words import sentence
from gui.session import now
from gui.widgets import theme
from gui.widgets.dialogs import Question

LOG = "errors.log"
LOG_BYTES = 200_000
ENTRY_CHARACTERS = 20_000
QUIET_SECONDS = 5  # closing the message repaints the window, which must not bring the same message straight back


class ErrorHandler(QObject):
    _caught = Signal(str, str)  # the error in a line, and what to tell the GM

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.window: QWidget | None = None
        self._log = folder / LOG
        self._writing = threading.Lock()
        self._last_logged = self._last_shown = ""
        self._showing = False
        self._quiet_until = 0.0
        # Queued, as the error may come from another thread, or from the middle of a repaint.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Catches what nothing else does, in Qt's slots and in threads."""
        hooks = sys.excepthook, threading.excepthook
        sys.excepthook = lambda _kind, error, _trace: self.catch(error)
        threading.excepthook = lambda raised: self.catch(raised.exc_value or raised.exc_type())
        try:
            yield
        finally:
            sys.excepthook, threading.excepthook = hooks

    def catch(self, error: BaseException) -> None:
        what = sentence(error.cause) if isinstance(error, DuelSheetError) else "Duel Sheet could not finish that."
        safe = "Every step of the duel is saved as it is made, so you can continue. If anything looks odd, restart."
        self._caught.emit(repr(error), f"{what} {safe}\n\n{self._write(error)}")

    def report_fatal(self, error: BaseException) -> None:
        """For an error that leaves no window to carry on in."""
        text = f"Your duels and your roster are as you left them.\n\n{self._write(error)}"
        self._showing = True
        theme.apply("system", 100)
        Question(None, "Duel Sheet cannot start", text, cancel="Quit").exec()

    def _show(self, fault: str, text: str) -> None:
        if self._showing or (fault == self._last_shown and time.monotonic() < self._quiet_until):
            return
        self._showing, self._last_shown = True, fault
        parent = QApplication.activeModalWidget() or self.window
        message = Question(parent, "Something went wrong", text, cancel="Continue")
        message.destroyed.connect(self._dismissed)  # not `finished`: it may go with the dialog that it is over
        message.open()

    def _dismissed(self) -> None:
        self._showing, self._quiet_until = False, time.monotonic() + QUIET_SECONDS

    def _write(self, error: BaseException) -> str:
        """Logs the error, and says where."""
        import traceback

        trace = "".join(traceback.format_exception(error))
        if len(trace) > ENTRY_CHARACTERS:
            trace = f"{trace[: ENTRY_CHARACTERS // 2]}\n…\n{trace[-ENTRY_CHARACTERS // 2 :]}"
        entry = f"{log_heading()}\n{trace}\n"
        with self._writing:
            if trace != self._last_logged:
                with suppress(AttributeError, OSError, ValueError):  # the terminal may be gone
                    sys.stderr.write(entry)
                try:
                    append_to_log(self._log, entry)
                except OSError:
                    return f"No log file could be written. Details for a bug report: {repr(error)[:300]}"
                self._last_logged = trace
        return f"Details for a bug report are in {self._log}"


def log_heading() -> str:
    import platform

    system = f"Python {platform.python_version()} on {platform.system()} {platform.release()}"
    return f"{now().isoformat()}  Duel Sheet {__version__}, {system}"


def append_to_log(log: Path, entry: str) -> None:
    """In place, as faulthandler holds the file open."""
    earlier = log.read_bytes() if log.exists() else b""
    log.write_bytes((earlier + entry.encode("utf-8", "backslashreplace"))[-LOG_BYTES:])
