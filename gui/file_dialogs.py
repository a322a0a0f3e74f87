"""Asking the GM for a file or a folder. The folder last used is remembered."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.errors import DuelSheetError
from engine.storage.atomic import write_atomically
from gui.session import Session
from gui.widgets.style_sheet import styled


def pick_to_open(parent: QWidget, session: Session, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    """`kinds` is a Qt name filter. A DuelSheetError from `then` goes to the banner, here and below."""
    dialog = _dialog(parent, session, title, kinds, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def pick_picture(parent: QWidget, session: Session, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    """Pictures have a folder of their own, or the next record would be saved among them."""

    def take(path: Path) -> None:
        session.picture_folder = str(path.parent)
        then(path)

    pictures = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
    dialog = _dialog(parent, session, title, kinds, take, remembers=False)
    dialog.setDirectory(_first_that_exists(session.picture_folder, pictures, start_folder(session)))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def pick_folder(parent: QWidget, session: Session, title: str, then: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, session, title, "", then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def pick_to_save(
    parent: QWidget, session: Session, title: str, name: str, kinds: str, then: Callable[[Path], object]
) -> None:
    dialog = _dialog(parent, session, title, kinds, then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.open()


def save_as(parent: QWidget, session: Session, title: str, name: str, kinds: str, content: Callable[[], bytes]) -> None:
    def write(path: Path) -> None:
        path = _with_suffix(path, Path(name).suffix)
        write_atomically(path, content())
        session.tell(f"Saved {path}")

    pick_to_save(parent, session, title, name, kinds, write)


def _with_suffix(path: Path, suffix: str) -> Path:
    """The dialog adds none to a name with a full stop in it, such as "St. Ives cup", and a double-click needs it.

    It is not added where that would replace a file that the GM was not asked about, or miss the one that they picked.
    """
    has_one = re.fullmatch(r"\.[A-Za-z]{2,9}", path.suffix)
    whole = path.with_name(path.name + suffix)
    return path if has_one or os.path.lexists(path) or os.path.lexists(whole) else whole


def start_folder(session: Session) -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return _first_that_exists(session.settings.last_folder, documents, str(Path.home()))


def _first_that_exists(*folders: str) -> str:
    return next((folder for folder in folders if folder and Path(folder).is_dir()), "")


def _dialog(
    parent: QWidget, session: Session, title: str, kinds: str, then: Callable[[Path], object], *, remembers: bool = True
) -> QFileDialog:
    dialog = styled(QFileDialog(parent.window(), title, start_folder(session), kinds))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def use(path: Path) -> None:
        if remembers:
            with suppress(DuelSheetError):  # the GM may be looking for a data folder that is gone
                session.store.settings.change(last_folder=str(path if path.is_dir() else path.parent))
        session.attempt(lambda: then(path))

    def picked() -> None:
        path = Path(dialog.selectedFiles()[0])
        # Afterwards, as work that shows progress runs the event loop, which would delete the dialog in mid-call.
        # Even a change of settings may start such work, in a page that follows them.
        QTimer.singleShot(0, parent, lambda: use(path))

    dialog.accepted.connect(picked)
    return dialog
