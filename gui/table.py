"""The duel on the table. Every change to it is saved here before anything shows it."""

import uuid
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.duel.duel import Duel
from engine.duel.entries import Entry
from engine.duel.game import Game
from engine.errors import DuelSheetError, StorageError
from gui.session import Session, now


class Table(QObject):
    """Its methods raise DuelSheetError: call them through `Session.attempt`, or from a dialog's `submit`."""

    changed = Signal()
    taken_up = Signal()  # a duel was put on the table, so the Duel page should show
    rematch_wanted = Signal(object)  # the Duel whose set-up is to be offered again

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.duel: Duel | None = None

    @property
    def current(self) -> Duel:
        assert self.duel is not None
        return self.duel

    def reload(self) -> None:
        """Reads the table's duel from the books: at start, and after an import, a deletion or a restore."""
        books = self.session.books
        duel_id = books.settings.current_duel
        self.duel, trouble = None, ""
        try:
            self.duel = books.load_duel(duel_id) if duel_id and books.has_duel(duel_id) else None
        except DuelSheetError as error:
            trouble = f"The duel that was on the table cannot be opened: {error}. Its file is left as it is."
        self.changed.emit()
        if trouble:
            self.session.warn(trouble)

    def start(self, game: Game[Any]) -> None:
        self.take_up(self.session.books.save_duel(Duel(game, str(uuid.uuid4()))))
        self.session.books_changed.emit()

    def take_up(self, duel: Duel) -> None:
        """Puts a stored duel on the table. Whatever was there is put aside."""
        self.session.books.change_settings(current_duel=duel.id)
        self.duel = duel
        self.changed.emit()
        self.taken_up.emit()

    def put_aside(self) -> None:
        self.session.books.change_settings(current_duel="")
        self.duel = None
        self.changed.emit()

    def rematch(self, duel: Duel) -> None:
        self.put_aside()
        self.rematch_wanted.emit(duel)

    def store(self, duel: Duel) -> Duel:
        """Saves any duel. If it is the one on the table, the views follow."""
        try:
            stored = self.session.books.save_duel(duel)
        except StorageError as error:
            raise StorageError(f"that was not saved, so the duel has not moved on: {error.cause}") from error
        self.session.saved.emit(True)
        if self.duel and self.duel.id == stored.id:
            self.duel = stored
            self.changed.emit()
        return stored

    def enter(self, entry: Entry) -> None:
        self.store(self.current.enter(entry, now()))

    def jot(self, **desk: Any) -> None:
        """Keeps half-typed text. It stays in hand even if the save fails."""
        self.duel = self.current.with_desk(**desk)
        self.duel = self.session.books.save_duel(self.duel)
        self.session.saved.emit(True)
