"""The duel on the table. Every change to it is saved here before anything shows it."""

import uuid
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from engine.duel.duel import Duel
from engine.errors import ChangedOutsideError, DuelSheetError, StorageError
from engine.rules.entries import Entry
from engine.rules.game import Game
from engine.storage.folder import Changes
from gui.session import Session, now
from gui.widgets.progress import in_background

if TYPE_CHECKING:
    from engine.duel.paste.models import Paste


class DuelController(QObject):
    """Its methods raise DuelSheetError: call them through `Session.attempt`, or from a dialog's `submit`."""

    is_practice = False  # a practice duel has no file, no record and no place in the nicks

    changed = Signal()
    taken_up = Signal()  # a duel was put on the table, so the Duel page should show
    next_fight_wanted = Signal(object)  # the Duel whose survivors go on to another
    bracket_wanted = Signal()  # the Tournament page should show
    rematch_wanted = Signal(object)  # the Duel whose set-up is to be offered again
    rule_set_wanted = Signal(object)  # the RuleSet under which a duel is to be set up
    rule_set_editor_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.duel: Duel | None = None
        self._waiting: tuple[str, str, Paste] | None = None  # a duel's id, the moment of its choice, and the lines
        session.duels_replaced.connect(self._follow_replacement)

    @property
    def current(self) -> Duel:
        assert self.duel is not None
        return self.duel

    def reload(self) -> None:
        """Reads the duel on the table from its file: at start, and after an import, a deletion or a restore."""
        store = self.session.store
        duel_id = store.settings.current.current_duel
        self.duel, trouble = None, ""
        try:
            self.duel = self.load(duel_id) if duel_id and store.duels.has(duel_id) else None
        except DuelSheetError as error:
            trouble = f"The duel that you last had open cannot be opened: {error}. Its file has not been changed."
        self.changed.emit()
        if trouble:
            self.session.warn(trouble)

    def load(self, duel_id: str) -> Duel:
        """Any stored duel. A long one takes a while to replay."""
        store = self.session.store
        return in_background("Opening the duel", lambda _: store.duels.load(duel_id).worked_out())

    def _follow_replacement(self, changes: Changes) -> None:
        if changes.restored or self.session.settings.current_duel in changes.replaced_duels:
            self.reload()

    def resume(self, duel_id: str) -> None:
        self.take_up(self.duel if self.duel and self.duel.id == duel_id else self.load(duel_id))

    def start(self, game: Game[Any], opening: Iterable[Entry] = ()) -> None:
        with self.session.batch():
            self.take_up(self.session.store.duels.save(Duel(game, str(uuid.uuid4())).played(opening)))

    def take_up(self, duel: Duel) -> None:
        """Puts a stored duel on the table. Whatever was there is put aside."""
        with self.session.batch():
            self._put_on_table(duel)
            self.taken_up.emit()

    def put_aside(self) -> None:
        with self.session.batch():
            self._put_on_table(None)

    def _put_on_table(self, duel: Duel | None) -> None:
        self.session.store.settings.change(current_duel=duel.id if duel else "")
        self.duel = duel
        self.changed.emit()

    def rematch(self, duel: Duel) -> None:
        self.put_aside()
        self.rematch_wanted.emit(duel)

    def next_fight(self, duel: Duel) -> None:
        self.put_aside()
        self.taken_up.emit()
        self.next_fight_wanted.emit(duel)

    def save(self, duel: Duel, *, over: Duel | None = None) -> Duel:
        """Saves the duel on the table, and the views follow. For any other, `over` is the copy that was changed."""
        with self.session.batch():
            try:
                stored = self.session.store.duels.save(duel, over=over or self.duel)
            except StorageError as error:
                raise StorageError(f"that step was not saved, so the duel has not changed: {error.cause}") from error
            if self.duel and self.duel.id == stored.id:
                self.duel = stored
                self.changed.emit()
        return stored

    def keep_in_hand(self) -> None:
        """Before copies are compared, so that “mine” is the one on the table."""
        if self.duel:
            self.session.store.duels.keep_in_hand(self.duel)

    def save_again(self) -> None:
        """Once the data folder has changed. If it holds another copy of the duel in hand, both are kept."""
        store = self.session.store
        store.settings.change(current_duel=self.duel.id if self.duel else "")
        if self.duel:
            with suppress(ChangedOutsideError):
                self.duel = store.duels.save(self.duel, over=self.duel)

    def enter(self, entry: Entry) -> None:
        self.save(self.current.enter(entry, now()))

    def keep_for_the_choice(self, rest: "Paste | None") -> None:
        """Holds the pasted lines that come after the choice that the duel waits for."""
        self._waiting = (self.current.id, self.current.prompt.moment, rest) if rest else None

    def paste_after_the_choice(self) -> "Paste | None":
        """The lines that waited for the choice just made. They are given once."""
        if self._waiting is None or self._waiting[:2] != (self.current.id, self.current.moves[-1].moment):
            return None
        rest, self._waiting = self._waiting[2], None
        return rest

    def save_draft(self, **draft: Any) -> None:
        """Keeps half-typed text. It stays in hand even if the save fails."""
        self.duel = self.current.with_draft(**draft)
        self.duel = self.session.store.duels.save(self.duel, over=self.duel)
