"""Choosing, framing and removing a portrait. Nothing changes until the GM saves."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from engine.club.character import Character
from engine.errors import DuelSheetError
from engine.words import sentence
from gui.file_dialogs import pick_picture
from gui.roster.framing import ZOOM_STEP, PictureFrame
from gui.roster.pictures import SUFFIXES, Source, accept_as_copy, read_picture, source_in, stored_copy
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.dialogs import Dialog
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import column, holder
from gui.widgets.portrait import colour_for
from gui.widgets.progress import in_background
from gui.widgets.text import Text

_KINDS = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
_WITHOUT = "Choose a picture, paste one, or drop one here. Without a picture, the initials are shown."
_WITH = "Drag the picture and zoom in until the face fills the circle. The arrow keys move it too."
_LOST = (
    "The stored picture is missing or damaged, so the initials are shown. If a sync program is still downloading it, "
    "wait. Otherwise choose it again."
)
_NOTHING_COPIED = (
    "There is no picture on the clipboard. Copy one first; in a browser, right-click it and choose Copy image."
)
_NOTHING_DROPPED = "What you dropped is not a picture. If it is on a web page, copy it there and paste it here."


class PortraitDialog(Dialog):
    """`save` takes the name of the stored picture, or "" for none. It may raise a DuelSheetError."""

    def __init__(self, parent: QWidget, session: Session, character: Character, save: Callable[[str], object]) -> None:
        super().__init__(parent, f"Portrait of {character.name}", "Save", width=600)
        self._session, self._save = session, save
        self._frame, self._hint = PictureFrame(character.name, colour_for(character.id)), Text("", "muted")
        self._choose = Button("Choose a file…", self._pick_file)
        self._remove = Button("Remove", self._take_away)
        self._zooms = (
            Button("Zoom in", partial(self._frame.zoom, ZOOM_STEP)),
            Button("Zoom out", partial(self._frame.zoom, 1 / ZOOM_STEP)),
        )
        sources = Flow(self._choose, Button("Paste", self._paste), self._remove, gap=6)
        beside = holder(column(None, self._hint, sources, Flow(*self._zooms, gap=6), None, gap=12))
        self.add(Flow(self._frame, Cell(beside, 300, grows=True), gap=20), None)
        self.setAcceptDrops(True)
        stored = session.store.portraits.of(character).picture()
        self._show(QImage.fromData(stored) if stored else None)
        if character.portrait and not stored:
            self._hint.setText(_LOST)
            self._remove.setEnabled(True)
        self._as_opened: object = self._frame.image, self._frame.square
        self.least_height = 380  # with room for a refusal
        self._choose.setFocus()

    def take(self, source: Source) -> None:
        """From a timer, so that a drop ends at once and never waits for a large picture."""
        QTimer.singleShot(0, self, partial(self._read, source))

    def _read(self, source: Source) -> None:
        try:
            image = in_background("Reading the picture", lambda _: read_picture(source))
        except DuelSheetError as error:
            self.problem.say(sentence(error.cause))
        else:
            self._show(image)
            self._frame.setFocus()

    def _show(self, image: QImage | None) -> None:
        self._as_opened = None
        self._frame.put(image)
        self._hint.setText(_WITH if image else _WITHOUT)
        self.problem.say("")
        for button in (self._remove, *self._zooms):
            button.setEnabled(image is not None)

    def _take_away(self) -> None:
        self.confirm_button.setFocus()
        self._show(None)

    def _pick_file(self) -> None:
        pick_picture(self, self._session, "Choose a portrait", _KINDS, self.take)

    def _paste(self) -> None:
        self._take_from(QGuiApplication.clipboard().mimeData(), _NOTHING_COPIED)

    def _take_from(self, mime: QMimeData | None, otherwise: str) -> None:
        source = source_in(mime) if mime else None
        if source is None:
            self.problem.say(otherwise)
        else:
            self.take(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        self._take_from(event.mimeData(), _NOTHING_DROPPED)

    def submit(self) -> None:
        image, square = self._frame.image, self._frame.square
        if (image, square) != self._as_opened:  # each new JPEG of the same picture would be a little worse
            self._save(self._session.store.portraits.add(stored_copy(image, square)) if image else "")
