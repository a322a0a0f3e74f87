"""What every page shares: the stored data, the dice, and one way to tell the GM of trouble."""

import random
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.club.ledger import Ledger
from engine.club.summary import Summary
from engine.errors import CancelledError, DuelSheetError, StorageError
from engine.storage.data_store import DataStore
from engine.storage.folder import Changes, Data
from engine.storage.settings_store import Settings
from engine.words import sentence
from gui.widgets.progress import progress

_RECORDS = Data.ROSTER | Data.DUELS | Data.HOUSE_RULES | Data.TOURNAMENTS | Data.RULE_SETS | Data.PAYMENTS


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class Session(QObject):
    # These three follow from the store's own report of each write. Nothing else emits them.
    duels_replaced = Signal(object)  # the Changes; it comes first, so that the duel on the table is the right one
    data_changed = Signal()  # the roster, the records, the tournaments, the rule sets or the house rules
    settings_changed = Signal()

    told = Signal(str, bool, bool)  # the words, whether they are trouble, and whether they stay until dismissed
    withdrawn = Signal(str)  # words that were told, and no longer hold
    folder_doubted = Signal()  # another program may have changed the data folder, or it may be gone
    save_failed_changed = Signal()

    def __init__(self, store: DataStore, dice: random.Random | None = None) -> None:
        super().__init__()
        self.store = store
        self.dice = dice or random.SystemRandom()
        self.save_failed = self._only_settings_failed = False
        self.picture_folder = ""  # where the last portrait came from
        store.folder.listeners.append(self._follow)

    @property
    def settings(self) -> Settings:
        return self.store.settings.current

    def change_settings(self, **changes: Any) -> None:
        if any(getattr(self.settings, key) != value for key, value in changes.items()):
            all_else_saved = self._only_settings_failed or not self.save_failed
            if not self.attempt(lambda: self.store.settings.change(**changes)):
                self._only_settings_failed = all_else_saved

    def batch(self) -> AbstractContextManager[Changes]:
        """The views hear of all the writes in it when it ends."""
        return self.store.folder.batch()

    def records(self) -> list[Summary]:
        """Reading them may take a while the first time, and raises CancelledError if the GM will not wait."""
        with progress("Reading the records") as shown:
            return self.store.duels.records(shown)

    def ledger(self) -> Ledger:
        with progress("Reading the records") as shown:
            return self.store.roster.ledger(shown)

    def note_save(self, *, failed: bool) -> None:
        self._only_settings_failed = False
        if failed != self.save_failed:
            self.save_failed = failed
            self.save_failed_changed.emit()

    def _follow(self, changes: Changes) -> None:
        if changes.data & _RECORDS or (changes.data & Data.SETTINGS and self._only_settings_failed):
            self.note_save(failed=False)
        if changes.replaced_duels or changes.restored:
            self.duels_replaced.emit(changes)
        if changes.data & Data.SETTINGS:
            self.settings_changed.emit()
        if changes.data & _RECORDS:
            self.data_changed.emit()
        if changes.data & Data.CONFLICT_COPIES:
            self.folder_doubted.emit()

    def attempt(self, action: Callable[[], object]) -> bool:
        """Runs `action`. A refusal or a failed save goes to the banner, and gives False."""
        try:
            action()
        except CancelledError as error:
            self.tell(sentence(error.cause))
            return False
        except DuelSheetError as error:
            if isinstance(error, StorageError):
                self.note_save(failed=True)
            self.warn(sentence(error.cause))
            self.folder_doubted.emit()
            return False
        return True

    def tell(self, news: str, *, stays: bool = False) -> None:
        self.told.emit(news, False, stays)

    def warn(self, trouble: str) -> None:
        self.told.emit(trouble, True, True)
