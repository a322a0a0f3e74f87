"""Files that wait to be opened. They open one at a time, and never over a dialog or in the middle of other work."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from engine.words import counted, quoted_whole
from gui.session import Session
from gui.widgets.dialogs import Dialog, ask
from gui.widgets.progress import Progress

Opener = Callable[[Path], object]

RETRY_MS = 100
MOST_UNASKED = 10  # each may bring a dialog, and a whole folder is easily dropped by mistake
_MOST_TROUBLES_TOLD = 3


class FileQueue(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._waiting: dict[Path, Opener] = {}
        self._opening = self._busy = self._agreed = False
        self._troubles: list[str] = []  # of this run of files, as the banner holds only the last thing said
        self._notice = ""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._open_next)
        session.told.connect(self._note_trouble)

    def add(self, files: Sequence[Path], opener: Opener) -> None:
        self._waiting |= dict.fromkeys(files, opener)
        if files and self._dialogs:
            what = counted(len(self._waiting), "file") if len(self._waiting) > 1 else quoted_whole(files[0].name)
            self._notice = f"{what} will open when you close the dialog."
            self._session.tell(self._notice, stays=True)
            for dialog in self._dialogs:
                if isinstance(dialog, Dialog):
                    dialog.show_notice(self._notice)
        self._timer.start(0)  # not at once: the program that a file was dragged from waits for the drop to end

    @property
    def _dialogs(self) -> list[QDialog]:
        return [each for each in self._window.findChildren(QDialog) if each.isVisible() and each.isModal()]

    def _open_next(self) -> None:
        if not self._waiting or not self._window.isVisible():
            return
        was_busy = self._busy
        self._busy = bool(self._opening or self._dialogs or Progress.under_way or QApplication.activePopupWidget())
        if self._busy or was_busy:  # a dialog that has just closed may be followed by another
            self._timer.start(RETRY_MS)
            return
        self._session.withdrawn.emit(self._notice)
        if len(self._waiting) > MOST_UNASKED and not self._agreed:
            self._ask_first()
            return
        path = next(iter(self._waiting))
        opener, told_before = self._waiting.pop(path), bool(self._troubles)
        self._opening = True
        try:
            self._session.attempt(lambda: opener(path))
        finally:
            self._opening = False
            if told_before:
                self._tell_troubles()
            if self._waiting:
                self._timer.start(0)
            else:
                self._troubles, self._agreed = [], False

    def _ask_first(self) -> None:
        held, self._waiting = self._waiting, {}

        def go_on() -> None:
            self._waiting, self._agreed = held | self._waiting, True
            self._timer.start(0)

        words = "They open one after another, and each duel is shown before it is added to your records."
        ask(self._window, f"Open {counted(len(held), 'file')}?", words, "Open them", go_on)

    def _note_trouble(self, words: str, trouble: bool, _stays: bool) -> None:
        if self._opening and trouble:
            self._troubles.append(words)

    def _tell_troubles(self) -> None:
        more = len(self._troubles) - _MOST_TROUBLES_TOLD
        rest = [f"{counted(more, 'more file')} could not be opened."] if more > 0 else []
        self._session.warn("\n".join([*self._troubles[:_MOST_TROUBLES_TOLD], *rest]))
