"""Work that may take a while. The window goes on being drawn, and if the work lasts, shows its progress and Cancel."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from PySide6.QtCore import QElapsedTimer, QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QProgressBar

from engine.errors import CancelledError
from gui.widgets.dialogs import Dialog
from gui.widgets.text import Text

T = TypeVar("T")
Report = Callable[[int, int], None]

SHOW_AFTER_MS = 250  # sooner, the dialog would flash for work that is over before it can be read
REFRESH_MS = 12
_SLOWER_WITH_DIALOG = 4  # its bar need not move at every frame, which would take a third of the work's time
_FULL_COLLECTION_EVERY = 1000  # in place of Python's 10: one that meets the work's many objects holds the window
_SWITCH_SECONDS = 0.0001  # Python's own 5 ms would hold up each of the window's many calls while a thread works


class Progress:
    """Call it with how much is done, of how much, or with 0 and 0. It raises CancelledError once the GM cancels."""

    under_way = 0

    def __init__(self, title: str) -> None:
        self._title = title
        self._dialog: _ProgressDialog | None = None
        self._since_start, self._since_refresh = QElapsedTimer(), QElapsedTimer()
        self._since_start.start()
        self._since_refresh.start()

    def __call__(self, done: int, total: int) -> None:
        if self._since_refresh.elapsed() < REFRESH_MS * (_SLOWER_WITH_DIALOG if self._dialog else 1):
            return
        if self._dialog is None and self._since_start.elapsed() >= SHOW_AFTER_MS:
            self._dialog = _ProgressDialog(self._title)
            self._dialog.show()
        if self._dialog is None:
            # Keys and clicks wait their turn: nothing stands between them and the page yet.
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        else:
            self._dialog.advance(done, total)
            QApplication.processEvents()
            if self._dialog.cancelled:
                raise CancelledError(f"{self._title.lower()} was cancelled")
        self._since_refresh.restart()

    def close(self) -> None:
        if self._since_refresh.elapsed() >= REFRESH_MS:  # or the work's last step and what follows it would add up
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if self._dialog:
            self._dialog.accept()


@contextmanager
def progress(title: str) -> Iterator[Progress]:
    """For work in steps, on the window's own thread. `title` says what is going on: "Reading the records"."""
    shown = Progress(title)
    Progress.under_way += 1
    thresholds = gc.get_threshold()
    gc.set_threshold(*thresholds[:2], _FULL_COLLECTION_EVERY)
    try:
        yield shown
    finally:
        shown.close()
        gc.set_threshold(*thresholds)
        Progress.under_way -= 1


def in_background(title: str, work: Callable[[Report], T]) -> T:
    """Waits for `work`, which runs on a thread and may report its progress. It must touch no widget."""
    worker = _Worker(work)
    share_time_finely()
    try:
        with progress(title) as shown:
            worker.start()
            while True:
                shown(*worker.reached)
                worker.join(REFRESH_MS / 1000)
                if not worker.is_alive():
                    break
    finally:
        worker.abandoned = True
    return worker.result()


def share_time_finely() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)


class _Worker(threading.Thread, Generic[T]):
    def __init__(self, work: Callable[[Report], T]) -> None:
        super().__init__(daemon=True)
        self.reached, self.abandoned = (0, 0), False
        self._work = work
        self._error: BaseException | None = None

    def run(self) -> None:
        try:
            self._result = self._work(self._report)
        except BaseException as error:
            self._error = error

    def result(self) -> T:
        try:
            if self._error:
                raise self._error
            return self._result
        finally:
            self._error = None  # its traceback leads back here, and the circle would keep every caller's Qt objects

    def _report(self, done: int, total: int) -> None:
        if self.abandoned:
            raise CancelledError("the work was cancelled")
        self.reached = done, total


class _ProgressDialog(Dialog):
    def __init__(self, title: str) -> None:
        super().__init__(QApplication.activeModalWidget() or QApplication.activeWindow(), title, width=420)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.cancelled = False
        self._bar, self._count = QProgressBar(), Text("", "muted")
        self._bar.setAccessibleName(title)
        self._bar.setTextVisible(False)
        self.add(self._bar, self._count, None)
        # Only a click or Esc cancels: a Space or an Enter that was typed ahead must not.
        self.cancel_button.setDefault(False)
        self.cancel_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def advance(self, done: int, total: int) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._count.setText(f"{done * 100 // total}% is done. Esc cancels." if total else "Esc cancels.")

    def reject(self) -> None:
        self.cancelled = True  # the work closes the dialog, once it has stopped
