"""The one door to the data folder."""

import dataclasses
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self, TypeVar

from msgspec.structs import replace

from engine.club.character import Character, check_character, new_id
from engine.club.house_rules import HouseRules
from engine.club.ledger import Ledger
from engine.club.matching import Claim, Deleted, Matcher
from engine.club.summary import Summary, summary_of
from engine.duel.duel import Duel
from engine.errors import ChangedOutsideError, DamagedError, DuelSheetError, FolderGoneError, StorageError
from engine.formats.duel_file import LAST_REVISION
from engine.storage import conflict_copies, layout, location
from engine.storage.atomic import copy_atomically, failing_as, rename
from engine.storage.database import encoded
from engine.storage.database_files import (
    DATABASE_FILES,
    HOUSE_RULES,
    ROSTER,
    SETTINGS,
    DatabaseFile,
    Roster,
    StoredHouseRules,
    load_all,
)
from engine.storage.duel_store import DuelStore, Imported
from engine.storage.layout import Progress
from engine.storage.lock import take_lock
from engine.storage.settings import Settings
from engine.words import quoted

if TYPE_CHECKING:
    from engine.formats.roster.import_plan import ImportPlan

T = TypeVar("T")


class _ClosingError(Exception):
    """Stops a backup in the background when the books are closed."""


class DataStore:
    """For one thread, but that `records`, `ledger` and the making of backups may run beside it on another."""

    def __init__(self, folder: Path, lock: BinaryIO | None) -> None:
        self.folder = folder
        self._lock = lock
        self._backing_up = threading.Lock()
        self.made_conflict_copy = False  # since they were last listed
        self._relocking = threading.RLock()
        self._closing = False
        self._load()

    @classmethod
    def open(cls, folder: Path | None = None, *, write: bool = True) -> Self:
        if folder is None:
            folder = location.data_folder()
            if not location.holds_data(folder) and folder != location.usual_folder():
                raise FolderGoneError(folder)
        with failing_as(f"the data folder {folder} cannot be opened"):
            if not write:
                return cls(folder, None)
            with _locking(folder) as lock:
                books = cls(folder, lock)
                books.create_layout()
            return books

    def close(self) -> None:
        self._closing = True
        with self._backing_up:
            if self._lock:
                if not self._lock.closed:  # it is, if the folder came back and could not be locked again
                    with self._lock:
                        self._shelf.close()
                self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The folder

    def check_folder(self) -> None:
        """Raises FolderGoneError. A folder that has been away and is back is locked again."""
        with self._relocking:
            if self._lock is None or self._holds_lock():
                return
            if not location.holds_data(self.folder):
                raise FolderGoneError(self.folder)
            self._lock.close()
            with failing_as(f"the data folder {self.folder} cannot be opened"):
                self._lock = take_lock(self.folder / layout.LOCK)
                layout.create_folders(self._books)
            self.look_again()

    def move_to(self, folder: Path) -> None:
        """Goes on in another folder. A new one is given the settings, the roster and the house rules."""
        in_memory = None if location.holds_data(folder) else self._values
        with self._backup_paused(), failing_as(f"the data folder {folder} cannot be opened"):
            if self._lock and _is_file(self._lock, folder / layout.LOCK):  # it was renamed, with its lock
                self._lock.close()
            with _locking(folder) as lock:
                layout.create_folders(folder / layout.BOOKS)
                for name, value in (in_memory or {}).items():
                    DATABASE_FILES[name].save(folder / layout.BOOKS, value)
                load_all(folder / layout.BOOKS)  # before anything here changes
            if self._lock:
                self._lock.close()
            self.folder, self._lock = folder, lock
            self._load()

    def look_again(self) -> None:
        """The next use of the records finds what other programs have added, changed or taken away."""
        self._shelf.index.look_again()
        self._shelf.bin.look_again()

    # Settings and house rules

    @property
    def settings(self) -> Settings:
        return self._value(SETTINGS)

    def change_settings(self, **changes: Any) -> None:
        self._save(SETTINGS, replace(self.settings, **changes))

    @property
    def house_rules(self) -> HouseRules:
        return self._value(HOUSE_RULES).rules

    @property
    def unknown_games(self) -> list[str]:
        """Those that the stored house rules speak of, and this version does not know. Their rules are kept."""
        return self._value(HOUSE_RULES).unknown_games

    def save_house_rules(self, rules: HouseRules) -> None:
        self._save(HOUSE_RULES, replace(self._value(HOUSE_RULES), rules=rules))

    # Characters

    @property
    def characters(self) -> dict[str, Character]:
        return {character.id: character for character in self._value(ROSTER).characters}

    def save_characters(self, *characters: Character, progress: Progress | None = None) -> None:
        for character in characters:
            check_character(character)
        saved = {character.id: character for character in characters}
        claims = self._claims_before(self.characters | saved, progress)
        old = self._value(ROSTER)
        deleted = tuple(item for item in old.deleted if item.character.id not in saved)
        self._save(ROSTER, Roster(tuple((self.characters | saved).values()), deleted, (*old.claims, *claims)))

    def delete_character(self, character_id: str, progress: Progress | None = None) -> None:
        claims = self._claims_before(
            {key: each for key, each in self.characters.items() if key != character_id}, progress
        )
        old, roster = self._value(ROSTER), self.characters
        if character := roster.pop(character_id, None):
            deleted = (Deleted(character, datetime.now().astimezone()), *old.deleted)
            self._save(ROSTER, Roster(tuple(roster.values()), deleted, (*old.claims, *claims)))

    def _claims_before(self, roster: dict[str, Character], progress: Progress | None) -> list[Claim]:
        at_risk = self._matcher().names_at_risk(roster)
        if not at_risk:
            return []
        duels = [*self.records(progress), *self._shelf.bin.index.records(progress)]
        return self._matcher().claims_for(at_risk, layout.reporting(duels, progress))

    def deleted_characters(self) -> list[tuple[Character, datetime]]:
        """The last deleted first. Saving one brings it back."""
        return [(item.character, item.at) for item in self._value(ROSTER).deleted]

    # Duels

    def save_duel(self, duel: Duel, *, over: Duel | None = None) -> Duel:
        """`over` is the copy that was changed. If its file holds another by now, that raises ChangedOutsideError."""
        self._require_lock()
        if over:
            self._shelf.require_unchanged(over)
        saved = dataclasses.replace(duel, id=duel.id or new_id(), revision=min(duel.revision + 1, LAST_REVISION))
        self._shelf.store(saved)
        return saved

    def keep_in_hand(self, duel: Duel) -> None:
        """If another program has replaced the duel's file, `duel` is put back, and that copy waits to be settled."""
        self._require_lock()
        with suppress(ChangedOutsideError):
            self._shelf.require_unchanged(duel)

    def load_duel(self, duel_id: str) -> Duel:
        self.check_folder()
        return self._shelf.load(duel_id)

    def readable_duel(self, duel_id: str) -> Duel | None:
        """None too for a copy that cannot be read: importing another mends that, or says why it may not."""
        try:
            return self._shelf.load(duel_id)
        except DuelSheetError:
            return None

    def has_duel(self, duel_id: str) -> bool:
        return self._shelf.has(duel_id)

    def delete_duel(self, duel_id: str) -> None:
        self._require_lock()
        self._shelf.delete(duel_id)

    def deleted_duels(self, progress: Progress | None = None) -> list[Summary]:
        """Every copy that was deleted or gave way. Where another copy is in the records, `has_duel` is true."""
        if not self._shelf.bin.index.loaded:
            self.check_folder()
        return self._shelf.bin.summaries(progress)

    def deleted_copies(self, duel_id: str) -> list[Duel]:
        """The last to be deleted or to give way comes first."""
        return list(self._shelf.bin.copies(duel_id).values())

    def restore_duel(self, duel_id: str, copy: int = 0) -> None:
        """`copy` is a deleted duel's `Summary.copy`. Without it the last comes back."""
        self._require_lock()
        self._shelf.restore(duel_id, copy)

    def import_duel(self, duel: Duel, *, replace: bool | None = None) -> Imported:
        """`replace` settles a conflict with the copy in the records, which without it raises ConflictError.

        Whichever copy gives way is kept among the deleted duels.
        """
        self._require_lock()
        return self._shelf.take_in(duel, self._matcher(), replace_stored=replace)

    def records(self, progress: Progress | None = None) -> list[Summary]:
        """Newest first."""
        if not self._shelf.index.loaded:
            self.check_folder()
        return self._shelf.index.records(progress)

    @property
    def unreadable(self) -> list[tuple[Path, str]]:
        self.records()
        return [(path, str(error)) for path, error in self._shelf.index.unreadable.items()]

    def characters_in(self, duel: Duel) -> tuple[str, ...]:
        """The id of the character that each fighter is paid as, or "" for one who is not on the roster."""
        return self._matcher().characters_in(summary_of(duel))

    def ledger(self, progress: Progress | None = None) -> Ledger:
        if not self._shelf.index.loaded:
            self.check_folder()
        return self._shelf.index.ledger(self._matcher(), self.house_rules.tables, progress)

    # Second copies that sync programs have left

    def conflict_copies(self) -> list[Path]:
        self.made_conflict_copy = False
        return conflict_copies.conflict_copies(self._books)

    def read_conflict_copy(self, path: Path) -> Duel | Roster | StoredHouseRules:
        return conflict_copies.read_copy(self._books, path)

    def settle_duel_copy(self, path: Path, duel: Duel, *, replace: bool | None = None) -> Imported:
        """As `import_duel`, but a duel that has been deleted stays so."""
        self._require_lock()
        if self.has_duel(duel.id) or not self.deleted_copies(duel.id):
            outcome = self.import_duel(duel, replace=replace)
        else:
            outcome = "kept"
            self._shelf.give_way_to_deleted(duel)
        conflict_copies.discard(path)
        return outcome

    def roster_merge(self, other: Roster) -> "ImportPlan":
        from engine.storage.roster_merge import plan_merge

        return plan_merge(self._value(ROSTER), other)

    def settle_roster_copy(self, path: Path, other: Roster, *, take: bool) -> Path:
        """Gives the file that holds the copy which gave way."""
        from engine.formats.roster.export import roster_json
        from engine.storage.roster_merge import merged_deleted

        self._require_lock()
        loser = self._value(ROSTER) if take else other
        kept = conflict_copies.keep_as_replaced(self._books, "roster.json", roster_json(loser.characters))
        if take:
            self.save_characters(*self.roster_merge(other).characters)
        mine = self._value(ROSTER)
        deleted = merged_deleted(mine, other, take=take)
        claims = tuple(dict.fromkeys((*other.claims, *mine.claims))) if take else mine.claims
        self._save(ROSTER, Roster(mine.characters, deleted, claims))
        conflict_copies.discard(path)
        return kept

    def settle_house_rules_copy(self, path: Path, other: StoredHouseRules, *, take: bool) -> Path:
        """Gives the file that holds the copy which gave way."""
        from engine.formats.house_rules import house_rules_toml

        self._require_lock()
        loser, winner = (self._value(HOUSE_RULES), other) if take else (other, self._value(HOUSE_RULES))
        kept = conflict_copies.keep_as_replaced(self._books, "house-rules.toml", house_rules_toml(loser.rules))
        sections = loser.unknown | winner.unknown
        unknown = {name: loser.unknown.get(name, {}) | winner.unknown.get(name, {}) for name in sections}
        self._save(HOUSE_RULES, StoredHouseRules(winner.rules, unknown))
        conflict_copies.discard(path)
        return kept

    def put_copy_aside(self, path: Path) -> Path:
        """For one that cannot be read. Gives where it went."""
        self._require_lock()
        with failing_as(f"{path} could not be put aside"):
            return layout.keep_aside(path, self.folder)

    def take_copies_from(self, folder: Path, progress: Progress) -> None:
        """What differs in a folder that stood in for this one becomes copies to settle."""
        self._require_lock()
        conflict_copies.copy_differences(layout.content_folder(folder), self._books, progress)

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

        self.check_folder()
        back_up_to(path, self._books, self._kept_contents(), progress)

    def restore_from(self, path: Path, progress: Progress | None = None) -> None:
        from engine.storage.restoring import restore

        self._require_lock()
        with self._backup_paused():
            restore(path, self.folder, self._kept_contents(), progress)
            self._load()

    def _load(self) -> None:
        self._books = layout.content_folder(self.folder)
        self._fingerprints = {name: layout.fingerprint(self._books / name) for name in DATABASE_FILES}
        self._values = load_all(self._books)
        self._shelf = DuelStore(self._books, write=self._lock is not None)
        self._matching: tuple[Roster, Matcher] | None = None

    def create_layout(self) -> None:
        layout.create_folders(self._books)
        if not (self._books / SETTINGS.name).exists():
            with suppress(StorageError):  # it only marks the folder with its version, for an older app to see
                self._write(SETTINGS, self.settings)

    def _value(self, file: DatabaseFile[T]) -> T:
        value: T = self._values[file.name]
        return value

    def _save(self, file: DatabaseFile[T], value: T) -> None:
        self._require_lock()
        if value != self._value(file):
            self._write(file, value)

    def _write(self, file: DatabaseFile[T], value: T) -> None:
        path = self._books / file.name
        with failing_as(f"{quoted(file.name)} could not be saved"):
            if file is not SETTINGS and layout.fingerprint(path) not in (None, self._fingerprints[file.name]):
                self._keep_outside_change(file, path)
            self._values[file.name] = file.save(self._books, value)
            self._fingerprints[file.name] = layout.fingerprint(path)

    def _keep_outside_change(self, file: DatabaseFile[Any], path: Path) -> None:
        with suppress(DuelSheetError):
            if file.read(path) == self._value(file):
                return
        copy_atomically(path, layout.conflict_name(path))
        self.made_conflict_copy = True

    def _matcher(self) -> Matcher:
        roster = self._value(ROSTER)
        if self._matching is None or self._matching[0] is not roster:
            self._matching = roster, Matcher(self.characters, roster.claims, roster.deleted)
        return self._matching[1]

    def _kept_contents(self) -> dict[str, bytes]:
        """From memory, so that a file that was damaged since the start never gets into a backup."""
        return {name: encoded(file.documents(self._values[name])) for name, file in DATABASE_FILES.items()}

    def _require_lock(self) -> None:
        if self._lock is None:
            raise StorageError("nothing can be saved: the data folder is not open for writing")
        self.check_folder()

    def _holds_lock(self) -> bool:
        return bool(self._lock and _is_file(self._lock, self.folder / layout.LOCK)) and self._shelf.folders_exist()

    @contextmanager
    def _backup_paused(self) -> Iterator[None]:
        """Cuts short an automatic backup that is under way, so that nobody waits for it."""
        self._closing = True
        with self._backing_up:
            self._closing = False
            yield

    def _stop_if_closing(self, *_: int) -> None:
        if self._closing:
            raise _ClosingError


@contextmanager
def _locking(folder: Path) -> Iterator[BinaryIO]:
    """The lock is let go only if the block fails."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = take_lock(folder / layout.LOCK)
    try:
        if (found := layout.content_folder(folder)).name != layout.BOOKS:
            rename(found, folder / layout.BOOKS)
        yield lock
    except BaseException:
        lock.close()
        raise


def _is_file(file: BinaryIO, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except (OSError, ValueError):
        return False


def recover(error: DamagedError, *, use_last_good: bool) -> Path:
    """Keeps the damaged file aside, and says where. The last good copy, or nothing, takes its place."""
    books = error.path.parent
    with failing_as(f"{error.path} could not be put aside"), take_lock(books.parent / layout.LOCK):
        return DATABASE_FILES[error.path.name].recover(books, use_last_good=use_last_good)
