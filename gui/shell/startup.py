"""From nothing to a window: the display, the data folder, and the backups that then run beside it."""

import gc
import os
import sys
import threading
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QObject, QTimer, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine.errors import DamagedError, DuelSheetError, FolderGoneError, InUseError, NewerVersionError
from engine.storage import location
from engine.storage.data_store import DataStore
from engine.storage.layout import DAMAGED, holds_data
from engine.storage.schemas import recover
from engine.version import __version__
from engine.words import sentence
from gui.session import Session, now
from gui.shell.application import Application
from gui.shell.crash import ErrorHandler
from gui.shell.hard_crash import hard_crashes_logged, tell_of_crash
from gui.shell.help_key import give_dialogs_f1
from gui.shell.request_listener import RequestListener
from gui.shell.window import FOLDER_CHECK_MS, Window
from gui.widgets import theme
from gui.widgets.dialogs import Question

REFUSED = 2
PREPARE_MS = 600  # the window has been painted by then, and the folder checked
FIRST_BACKUP_MS = 4000
HOUR_MS = 60 * 60 * 1000


def run(files: list[Path]) -> int:
    """Runs the app until its window is closed, and gives the exit status."""
    app = _application()
    folder = location.data_folder()
    handler = ErrorHandler(folder)
    with handler.installed():
        try:
            was_missing = not holds_data(folder) and bool(location.known_folders())
            store = open_store(app, files)
            if isinstance(store, int):
                return store
            with store, hard_crashes_logged(store.folder.path) as crashed:
                return _run_window(
                    app, Session(store), handler, files, crashed, was_missing and store.folder.path == folder
                )
        except Exception as error:
            handler.report_fatal(error)
            return 1


def _run_window(
    app: Application, session: Session, handler: ErrorHandler, files: list[Path], crashed: bool, was_missing: bool
) -> int:
    window = handler.window = _window(session, handler)
    window.show()
    window.activateWindow()
    gc.freeze()
    gc.enable()

    def greet() -> None:
        RequestListener(window, session.store.folder, window.open_files)
        app.file_arrived.connect(lambda: window.open_files(app.take_files()))
        named = list(dict.fromkeys([*files, *app.take_files()]))
        if len(named) == 1:
            session.attempt(lambda: window.open_file(named[0], take_up=True))
        else:
            window.open_files(named)
        if crashed:  # after the file, as taking up a duel clears the banner
            tell_of_crash(window)

    QTimer.singleShot(0, window, greet)
    QTimer.singleShot(FOLDER_CHECK_MS, window, partial(window.folder_notice.after_start, was_missing=was_missing))
    QTimer.singleShot(PREPARE_MS, window, window.duel_page().prepare_to_play)
    backups = AutomaticBackups(session)
    try:
        return app.exec()
    finally:
        session.store.close()  # which cuts short a backup that is under way
        backups.join()


def _window(session: Session, handler: ErrorHandler) -> Window:
    """A duel that cannot be shown is put aside, or it would stop every start."""
    try:
        return Window(session)
    except Exception as error:
        if not session.settings.current_duel:
            raise
        handler.catch(error)
    session.store.settings.change(current_duel="")
    fresh = Window(session)
    session.warn("The duel that you last had open could not be shown, so it is paused. You can find it in Records.")
    return fresh


def _application() -> Application:
    heard: list[str] = []

    def listen(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        if kind != QtMsgType.QtFatalMsg:
            heard.append(message)
            return
        _complain(_why_no_window(heard))
        os._exit(REFUSED)  # Qt aborts as soon as this returns

    QApplication.setApplicationName("Duel Sheet")
    QApplication.setApplicationVersion(__version__)
    QApplication.setDesktopFileName("duelsheet")
    qInstallMessageHandler(listen)
    app = Application()
    qInstallMessageHandler(None)
    for message in heard:
        _complain(message)
    give_dialogs_f1()
    app.setWindowIcon(QIcon(str(resources.ICONS / "duelsheet.svg")))
    return app


def _why_no_window(heard: list[str]) -> str:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    instead = "Start it from a desktop, or use duelsheet-cli, which needs none."
    if sys.platform != "linux" or not (platform == "" or platform.startswith(("xcb", "wayland"))):
        return f"the window cannot be opened. Qt says: {' '.join(' '.join(heard).split())}"
    if not display:
        return f"there is no display to open the window on. {instead}"
    if any("could not connect to display" in line or "wl_display" in line for line in heard):
        return f"the display {display} cannot be reached. {instead}"
    return f"the window cannot be opened on the display {display}: a system library is missing. The manual lists them."


def _complain(text: str) -> None:
    print(f"duelsheet: {text}", file=sys.stderr, flush=True)


def open_store(app: Application, files: list[Path]) -> DataStore | int:
    """Asks the GM about whatever is in the way. Where this start is to end instead, it gives the exit status."""
    repair: DamagedError | None = None
    while True:
        folder = location.data_folder()
        try:
            if repair:
                recover(repair, use_last_good=repair.last_good is not None)
            return DataStore.open()
        except FolderGoneError as error:
            from gui.shell.lost_folder import LostFolderDialog

            _complain(str(error))
            theme.apply("system", 100)
            if not LostFolderDialog(error).exec():
                return REFUSED
        except InUseError:
            from gui.shell.second_start import HandOver

            app.processEvents()  # macOS names the file by an event
            files += app.take_files()
            hand_over, repair = HandOver(folder, files), None
            if not hand_over.wait(partial(_apply_theme_of, folder)):
                return REFUSED
            if hand_over.taken:
                return 0
        except DuelSheetError as error:
            _complain(str(error))
            _apply_theme_of(folder)
            title, text, way_on = _obstacle(error, folder)
            if not Question(None, title, text, way_on, cancel="Quit").exec():
                return REFUSED
            repair = error if isinstance(error, DamagedError) else None


def _apply_theme_of(folder: Path) -> None:
    theme.apply(_theme_in(folder), 100)


def _theme_in(folder: Path) -> str:
    try:
        return DataStore.open(folder, write=False).settings.current.theme
    except DuelSheetError:
        return "system"


def _obstacle(error: DuelSheetError, folder: Path) -> tuple[str, str, str]:
    """A title, an explanation, and the button that leads on, if any does."""
    cause = sentence(error.cause)
    if isinstance(error, NewerVersionError):
        return "Your data is from a newer Duel Sheet", f"{cause}\n\nNothing in it has been changed.", ""
    if isinstance(error, DamagedError):
        title = f"The {error.what} file cannot be read"
        aside = f"{cause}\n\nWhat is left of it will be kept in {folder / DAMAGED}. Your duels are not affected."
        if error.last_good:
            return title, f"{aside}\n\nThere is a good copy from {error.last_good:%Y-%m-%d %H:%M}.", "Use the good copy"
        later = "There is no spare copy. Once the window is open, Manage › Back up and restore lists the backups."
        return title, f"{aside}\n\n{later}", f"Start without the {error.what}"
    advice = (
        "Duel Sheet saves every step there, so it needs a folder that it may write to. "
        "Fix that, or name another folder in the environment variable DUELSHEET_DATA."
    )
    return "The data folder cannot be used", f"{cause}\n\n{advice}", "Try again"


class AutomaticBackups(QObject):
    """Backs up soon after the start and then hourly, on a thread of its own so that no key press waits."""

    _failed = Signal(object)  # the DuelSheetError

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._thread: threading.Thread | None = None
        self._failed.connect(self._tell)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.begin)
        self._timer.start(FIRST_BACKUP_MS)

    def begin(self) -> None:
        self._timer.start(HOUR_MS)
        if self._thread is None or not self._thread.is_alive():
            self._thread = threading.Thread(target=self._back_up, name="backup")
            self._thread.start()

    def join(self) -> None:
        self._timer.stop()
        if self._thread:
            self._thread.join()

    def _back_up(self) -> None:
        try:
            self._session.store.backups.make_if_due(now())
        except DuelSheetError as error:
            self._failed.emit(error)

    def _tell(self, error: DuelSheetError) -> None:
        if isinstance(error, FolderGoneError):
            self._session.folder_doubted.emit()
        else:
            again = "Your records are not affected. Duel Sheet will try again in an hour."
            self._session.warn(f"{sentence(error.cause)} {again}")
