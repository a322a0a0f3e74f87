"""Catches a picture that is dropped or pasted anywhere on a page."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QListView, QPlainTextEdit, QWidget

from gui.roster.pictures import Source, accept_as_copy, holds_picture, source_in
from gui.widgets.controls import Field

_DRAGGING = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class PictureInput(QObject):
    """One that is dropped on a row of `rows` selects that row first. Any other file goes on to the window."""

    def __init__(self, page: QWidget, rows: QListView, take: Callable[[Source], object]) -> None:
        super().__init__(page)
        self._rows, self._take = rows, take
        page.setAcceptDrops(True)
        # A field would take the paste or the drop for itself.
        for field in page.findChildren(QLineEdit):
            field.setAcceptDrops(isinstance(field, Field))
        for widget in (page, *page.findChildren(Field), *page.findChildren(QPlainTextEdit)):
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, source = event.type(), None
        if kind in _DRAGGING and isinstance(event, QDropEvent) and holds_picture(event.mimeData()):
            accept_as_copy(event)
            if kind != QEvent.Type.Drop:
                return True
            self._select_row_under(watched, event)
            source = source_in(event.mimeData())
        elif (
            kind == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
        ):
            mime = QGuiApplication.clipboard().mimeData()
            # A spreadsheet copies its cells both as text and as a picture.
            if mime and not (isinstance(watched, QLineEdit | QPlainTextEdit) and mime.hasText() and not mime.hasUrls()):
                source = source_in(mime)
        if source is not None:
            self._take(source)
        return source is not None

    def _select_row_under(self, watched: QObject, drop: QDropEvent) -> None:
        assert isinstance(watched, QWidget)
        viewport = self._rows.viewport()
        point = viewport.mapFromGlobal(watched.mapToGlobal(drop.position().toPoint()))
        if viewport.rect().contains(point) and (row := self._rows.indexAt(point)).isValid():
            self._rows.setCurrentIndex(row)
