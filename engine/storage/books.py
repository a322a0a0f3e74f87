"""The one door to the data folder."""

import dataclasses
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeVar

from msgspec.structs import replace

from engine.club.character import Character, check_character, new_id
from engine.club.house_rules import HouseRules
from engine.club.ledger import Ledger
from engine.club.matching import Matcher
from engine.club.summary import Summary, summary_of
from engine.duel.duel import Duel
from engine.duel_file import LAST_REVISION
from engine.errors import DamagedError, StorageError
from engine.storage import layout
from engine.storage.atomic import failing_as, rename
from engine.storage.database import encoded
from engine.storage.kept_files import HOUSE_RULES, KEPT_FILES, ROSTER, SETTINGS, Deleted, KeptFile, Roster, load_all
from engine.storage.layout import Progress
from engine.storage.lock import take_lock
from engine.storage.settings import Settings
from engine.storage.shelf import Imported, Shelf

T = TypeVar("T")


class _ClosingError(Exception):
    """Stops a backup in the background when the books are closed."""


class Books:
    """For one thread, but that `records`, `ledger` and the making of backups may run beside it on another."""

    def __init__(self, folder: Path, lock: BinaryIO | None) -> None:
        self.folder = folder
        self._lock = lock
        self._backing_up = threading.Lock()
        self._closing = False
        self._load()

    @classmethod
    def open(cls, folder: Path | None = None, *, write: bool = True) -> Self:
        folder = folder or layout.data_folder()
        with failing_as(f"the data folder {folder} cannot be opened"):
            if not write:
                return cls(folder, None)
            folder.mkdir(parents=True, exist_ok=True)
            lock = take_lock(folder / layout.LOCK)
            try:
                if (found := layout.books_in(folder)).name != layout.BOOKS:
                    rename(found, folder / layout.BOOKS)
                books = cls(folder, lock)
                books._furnish()
            except BaseException:
                lock.close()
                raise
            return books

    def close(self) -> None:
        self._closing = True
        with self._backing_up:
            if self._lock:
                with self._lock:
                    self._shelf.index.close()
                self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Settings and house rules

    @property
    def settings(self) -> Settings:
        return self._value(SETTINGS)

    def change_settings(self, **changes: Any) -> None:
        self._save(SETTINGS, replace(self.settings, **changes))

    @property
    def house_rules(self) -> HouseRules:
        return self._value(HOUSE_RULES)

    def save_house_rules(self, rules: HouseRules) -> None:
        self._save(HOUSE_RULES, rules)

    # Characters

    @property
    def characters(self) -> dict[str, Character]:
        return {character.id: character for character in self._value(ROSTER).characters}

    def save_characters(self, *characters: Character) -> None:
        for character in characters:
            check_character(character)
        old, roster = self._value(ROSTER), self.characters | {character.id: character for character in characters}
        claims = old.claims
        if self._matcher().names_lost_in(roster):
            claims += tuple(self._matcher().claims_before(roster, [*self.records(), *self.deleted_duels()]))
        deleted = tuple(item for item in old.deleted if item.character.id not in roster)
        self._save(ROSTER, Roster(tuple(roster.values()), deleted, claims))

    def delete_character(self, character_id: str) -> None:
        old, roster = self._value(ROSTER), self.characters
        if character := roster.pop(character_id, None):
            deleted = (Deleted(character, datetime.now().astimezone()), *old.deleted)
            self._save(ROSTER, Roster(tuple(roster.values()), deleted, old.claims))

    def deleted_characters(self) -> list[tuple[Character, datetime]]:
        """The last deleted first. Saving one brings it back."""
        return [(item.character, item.at) for item in self._value(ROSTER).deleted]

    # Duels

    def save_duel(self, duel: Duel) -> Duel:
        self._require_lock()
        saved = dataclasses.replace(duel, id=duel.id or new_id(), revision=min(duel.revision + 1, LAST_REVISION))
        self._shelf.store(saved)
        return saved

    def load_duel(self, duel_id: str) -> Duel:
        return self._shelf.load(duel_id)

    def has_duel(self, duel_id: str) -> bool:
        return self._shelf.has(duel_id)

    def delete_duel(self, duel_id: str) -> None:
        self._require_lock()
        self._shelf.delete(duel_id)

    def deleted_duels(self) -> list[Summary]:
        """Deleted duels, and the copies that an import replaced: for those `has_duel` is true."""
        return self._shelf.deleted()

    def restore_duel(self, duel_id: str) -> None:
        self._require_lock()
        self._shelf.restore(duel_id)

    def import_duel(self, duel: Duel, *, replace: bool | None = None) -> Imported:
        """`replace` settles what to do if the records hold another copy. Without it that raises ConflictError."""
        self._require_lock()
        return self._shelf.take_in(duel, self._matcher(), replace_stored=replace)

    def records(self, progress: Progress | None = None) -> list[Summary]:
        """Newest first. `progress` is called only for duels that the index lacks."""
        return self._shelf.index.records(progress)

    @property
    def unreadable(self) -> list[tuple[Path, str]]:
        self.records()
        return [(path, str(error)) for path, error in self._shelf.index.unreadable.items()]

    def characters_in(self, duel: Duel) -> tuple[str, str]:
        """The id of the character that each fighter is paid as, or "" for one who is not on the roster."""
        return self._matcher().characters_in(summary_of(duel))

    def ledger(self) -> Ledger:
        return self._shelf.index.ledger(self._matcher(), self.house_rules.tables)

    # Backups. Their modules load zipfile, which a start can do without.

    def back_up_if_due(self, now: datetime) -> Path | None:
        """The backup, if one was made."""
        from engine.storage.backups import back_up_if_due

        with self._backing_up, suppress(_ClosingError):
            self._stop_if_closing()
            self._require_lock()
            return back_up_if_due(self.folder, self._kept_contents(), now, self._stop_if_closing)
        return None

    def automatic_backups(self) -> list[tuple[Path, datetime]]:
        """Newest first."""
        from engine.storage.backups import automatic_backups

        return automatic_backups(self.folder)

    def back_up_to(self, path: Path, progress: Progress | None = None) -> None:
        from engine.storage.backups import back_up_to

        back_up_to(path, self._books, self._kept_contents(), progress)

    def restore_from(self, path: Path, progress: Progress | None = None) -> None:
        from engine.storage.restoring import restore

        self._require_lock()
        with self._backing_up:
            restore(path, self.folder, self._kept_contents(), progress)
            self._load()

    def _load(self) -> None:
        self._books = layout.books_in(self.folder)
        self._values = load_all(self._books)
        self._shelf = Shelf(self._books, write=self._lock is not None)
        self._matching: tuple[Roster, Matcher] | None = None

    def _furnish(self) -> None:
        layout.make_books(self._books)
        if not (self._books / SETTINGS.name).exists():
            with suppress(StorageError):  # it only marks the folder with its version, for an older app to see
                SETTINGS.save(self._books, self.settings)

    def _value(self, file: KeptFile[T]) -> T:
        value: T = self._values[file.name]
        return value

    def _save(self, file: KeptFile[T], value: T) -> None:
        self._require_lock()
        if value != self._value(file):
            self._values[file.name] = file.save(self._books, value)

    def _matcher(self) -> Matcher:
        roster = self._value(ROSTER)
        if self._matching is None or self._matching[0] is not roster:
            self._matching = (
                roster,
                Matcher(self.characters, roster.claims, {item.character.id for item in roster.deleted}),
            )
        return self._matching[1]

    def _kept_contents(self) -> dict[str, bytes]:
        """From memory, so that a file that was damaged since the start never gets into a backup."""
        return {name: encoded(file.documents(self._values[name])) for name, file in KEPT_FILES.items()}

    def _require_lock(self) -> None:
        if self._lock is None:
            raise StorageError("nothing can be saved: the data folder is not open for writing")

    def _stop_if_closing(self, *_: int) -> None:
        if self._closing:
            raise _ClosingError


def recover(error: DamagedError, *, use_last_good: bool) -> Path:
    """Keeps the damaged file aside, and says where. The last good copy, or nothing, takes its place."""
    books = error.path.parent
    with failing_as(f"{error.path} could not be put aside"), take_lock(books.parent / layout.LOCK):
        return KEPT_FILES[error.path.name].recover(books, use_last_good=use_last_good)
