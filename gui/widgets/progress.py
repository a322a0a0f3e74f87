"""Progress for work that may take a while. It shows only if the work does."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QElapsedTimer, Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from gui.widgets.dialogs import Dialog
from gui.widgets.text import Text

SHOW_AFTER_MS = 400
REFRESH_MS = 40


class Progress:
    """Call it with how much is done, of how much."""

    def __init__(self, parent: QWidget, title: str, *, can_cancel: bool) -> None:
        self.cancelled = False
        self._parent, self._title, self._can_cancel = parent, title, can_cancel
        self._dialog: _ProgressDialog | None = None
        self._clock = QElapsedTimer()
        self._clock.start()

    def __call__(self, done: int, total: int) -> None:
        if self._clock.elapsed() < (REFRESH_MS if self._dialog else SHOW_AFTER_MS):
            return
        self._clock.restart()
        if self._dialog is None:
            self._dialog = _ProgressDialog(self._parent, self._title, self._can_cancel)
            self._dialog.show()
        self._dialog.advance(done, total)
        QApplication.processEvents()
        self.cancelled = self._dialog.cancelled

    def close(self) -> None:
        if self._dialog:
            self._dialog.accept()


@contextmanager
def progress(parent: QWidget, title: str, *, can_cancel: bool = False) -> Iterator[Progress]:
    shown = Progress(parent, title, can_cancel=can_cancel)
    try:
        yield shown
    finally:
        shown.close()


class _ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, can_cancel: bool) -> None:
        super().__init__(parent, title, width=420)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.cancelled = False
        self._can_cancel = can_cancel
        self._bar, self._count = QProgressBar(), Text("", "muted")
        self._bar.setAccessibleName(title)
        self.add(self._bar, self._count, None)
        self.cancel_button.setVisible(can_cancel)

    def advance(self, done: int, total: int) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._count.setText(f"{done:,} of {total:,}")

    def reject(self) -> None:
        self.cancelled = self._can_cancel  # the work closes the dialog, once it has stopped
