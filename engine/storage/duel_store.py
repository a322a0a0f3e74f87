"""The stored duels, one file each: TinyDB rewrites a whole database at each save, which 10,000 duels make slow."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from engine.club.character import new_id
from engine.club.ledger import Ledger
from engine.club.matching import Matcher, identity
from engine.club.summary import Summary, summary_of
from engine.duel.copies import same_play, standing_copy
from engine.duel.draft import Draft
from engine.duel.duel import Duel
from engine.errors import (
    ChangedOutsideError,
    ConflictError,
    DuelSheetError,
    MalformedError,
    NewerVersionError,
    StorageError,
)
from engine.formats.duel_file import LAST_REVISION, SUFFIX, decode_duel, encode_duel, same_content
from engine.formats.parsing import read_bytes
from engine.rules.setup import Fighter
from engine.rules.tables import Tables
from engine.storage.atomic import copy_atomically, failing_as, replacing
from engine.storage.deleted_duels import DeletedDuels
from engine.storage.folder import Changes, Data, DataFolder
from engine.storage.index import Index
from engine.storage.layout import (
    DUELS,
    INDEX,
    STORED_NAME,
    Progress,
    conflict_name,
    file_stem,
    fingerprint,
    keep_aside,
    stamp_of,
)
from engine.words import quoted

Imported = Literal["added", "same", "replaced", "kept"]


class DuelStore:
    """For one thread, but that it may be read beside that on another."""

    matcher: Callable[[], Matcher]  # the roster's, which is made after this

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.open()

    def open(self) -> None:
        """Again after a restore or a move, as nothing that was known holds then."""
        root, write = self._folder.root, self._folder.writable
        self._index, self._deleted = duel_index(root, write=write), DeletedDuels(root, write=write)
        self._fingerprints: dict[str, tuple[int, ...] | None] = {}  # of each duel's file, as first read or last written

    def close(self) -> None:
        self._index.close()
        self._deleted.index.close()

    # Reading

    def has(self, duel_id: str) -> bool:
        with failing_as("the records cannot be read"):
            return self._path(duel_id).exists()

    def load(self, duel_id: str) -> Duel:
        self._folder.check()
        path = self._existing(duel_id)
        with failing_as("the records cannot be read"):
            self._fingerprints.setdefault(duel_id, fingerprint(path))
        return _read(path)

    def readable(self, duel_id: str) -> Duel | None:
        """None too for a copy that cannot be read: importing another mends that, or says why it may not."""
        try:
            return self.load(duel_id)
        except DuelSheetError:
            return None

    def records(self, progress: Progress | None = None) -> list[Summary]:
        """Newest first."""
        return self._present(self._index).records(progress)

    def summaries_of(self, duel_ids: Iterable[str], progress: Progress | None = None) -> list[Summary]:
        """Of those that are in the records."""
        return self._present(self._index).summaries_of(map(_file_name, duel_ids), progress)

    def ledger(self, matcher: Matcher, tables: Tables, progress: Progress | None) -> Ledger:
        return self._present(self._index).ledger(matcher, tables, progress)

    @property
    def unreadable(self) -> list[tuple[Path, str]]:
        self.records()
        return [(path, str(error)) for path, error in self._index.unreadable.items()]

    def deleted(self, progress: Progress | None = None) -> list[Summary]:
        """Every copy that was deleted or gave way. Where another copy is in the records, `has` is true."""
        self._present(self._deleted.index)
        return self._deleted.summaries(progress)

    def deleted_copies(self, duel_id: str) -> list[Duel]:
        """The last to be deleted or to give way comes first."""
        return list(self._deleted.copies(duel_id).values())

    def look_again(self) -> None:
        """The next use finds what other programs have added, changed or taken away."""
        self._index.look_again()
        self._deleted.look_again()

    # Writing

    def save(self, duel: Duel, *, over: Duel | None = None) -> Duel:
        """`over` is the copy that was changed. If its file holds another by now, that raises ChangedOutsideError."""
        with self._folder.writing() as changes:
            if over and self._put_back(over, changes):
                raise ChangedOutsideError
            saved = replace(duel, id=duel.id or new_id(), revision=min(duel.revision + 1, LAST_REVISION))
            self._write(saved)
            changes.data |= Data.DUELS
        return saved

    def keep_in_hand(self, duel: Duel) -> None:
        """If another program has replaced the duel's file, `duel` is put back, and that copy waits to be settled."""
        with self._folder.writing() as changes:
            self._put_back(duel, changes)

    def delete(self, duel_id: str) -> None:
        with self._replacing(duel_id), failing_as("the duel could not be deleted"):
            path, summary = self._existing(duel_id), None
            with suppress(DuelSheetError):
                summary = self._index.summary(path.name, stamp_of(path.stat()))
            self._deleted.move_in(path, duel_id, summary)
            self._index.note_deleted(path.name)

    def restore(self, duel_id: str, copy: int = 0) -> None:
        """The last copy, or the one numbered. One in the records changes places with it, so the duel counts once."""
        with self._replacing(duel_id):
            copies = self._deleted.copies(duel_id)
            copy = copy or next(iter(copies), 0)
            if copy not in copies:
                raise StorageError(f"there is no deleted duel with the id {quoted(duel_id)}")
            if stored := self._stored_if_readable(duel_id):
                self._deleted.keep(stored)
            with failing_as("the duel could not be restored"):
                self._deleted.move_out(duel_id, copy, self._path(duel_id))
                self._note_written(copies[copy])

    def import_duel(self, duel: Duel, *, replace: bool | None = None) -> Imported:
        """`replace` settles a conflict with the copy in the records, which without it raises ConflictError.

        Whichever copy gives way is kept among the deleted duels.
        """
        with self._folder.writing() as changes:
            stored = self._stored_if_readable(duel.id)
            if stored and same_content(stored, duel):
                return "same"
            deleted = self._deleted.copies(duel.id)
            if stored and not (_takes_over(duel, stored, deleted.values()) if replace is None else replace):
                self._deleted.keep(_pinned(duel, stored, self.matcher()))
                changes.data |= Data.DUELS
                return "kept"
            if twin := next((number for number, copy in deleted.items() if same_content(copy, duel)), 0):
                self.restore(duel.id, twin)
            else:
                self._write_over(stored, _pinned(duel, stored or next(iter(deleted.values()), None), self.matcher()))
            return "replaced" if stored else "added"

    def add_to_deleted(self, duel: Duel) -> None:
        """For another copy of a duel that has been deleted."""
        with self._folder.writing() as changes:
            self._deleted.keep_before_last(duel)
            changes.data |= Data.DUELS

    @contextmanager
    def _replacing(self, duel_id: str) -> Iterator[None]:
        with self._folder.writing() as changes:
            yield
            changes.data |= Data.DUELS
            changes.replaced_duels.add(duel_id)

    def _write_over(self, stored: Duel | None, duel: Duel) -> None:
        with self._replacing(duel.id):
            if stored:
                self._deleted.keep(stored)
            self._write(replace(duel, revision=max(duel.revision, stored.revision if stored else 0)))

    def _write(self, duel: Duel) -> None:
        content = encode_duel(duel, local=True)
        with failing_as("the duel could not be saved"):
            with replacing(self._path(duel.id)) as file:
                file.write(content)
            self._note_written(duel)

    def _put_back(self, in_hand: Duel, changes: Changes) -> bool:
        """Whether its file had been replaced with another copy."""
        path = self._path(in_hand.id)
        with failing_as("the duel could not be saved"):
            if (found := fingerprint(path)) in (None, self._fingerprints.get(in_hand.id)):
                return False
            with suppress(DuelSheetError):
                if same_content(_read(path), in_hand):
                    self._fingerprints[in_hand.id] = found
                    return False
        copy_atomically(path, conflict_name(path))
        changes.data |= Data.CONFLICT_COPIES
        self._write(in_hand)
        return True

    def _present(self, index: Index) -> Index:
        """A folder that is gone must not be taken for an empty one."""
        if not index.loaded:
            self._folder.check()
        return index

    def _path(self, duel_id: str) -> Path:
        return self._folder.root / DUELS / _file_name(duel_id)

    def _existing(self, duel_id: str) -> Path:
        if not self.has(duel_id):
            raise StorageError(f"the records hold no duel with the id {quoted(duel_id)}")
        return self._path(duel_id)

    def _note_written(self, duel: Duel) -> None:
        path = self._path(duel.id)
        self._fingerprints[duel.id] = fingerprint(path)
        self._index.note_saved(path.name, stamp_of(path.stat()), summary_of(duel))

    def _stored_if_readable(self, duel_id: str) -> Duel | None:
        """A damaged copy is put aside, so that a good one mends the records."""
        try:
            return self.load(duel_id) if self.has(duel_id) else None
        except (NewerVersionError, StorageError):
            raise
        except DuelSheetError:
            with failing_as("the damaged copy of this duel could not be moved out of the way"):
                keep_aside(self._path(duel_id), self._folder.path)
            self._index.note_deleted(self._path(duel_id).name)
            return None


def duel_index(root: Path, *, write: bool) -> Index:
    return Index(root / DUELS, STORED_NAME, root / INDEX, lambda path: summary_of(_read(path)), write=write)


def _read(path: Path) -> Duel:
    duel = decode_duel(read_bytes(path))
    # Under another duel's name, it would pay its rewards a second time.
    if path.name != f"{file_stem(duel.id)}{SUFFIX}":
        raise MalformedError("Duel Sheet did not store this file; move it out of the data folder and import it")
    return duel


def _takes_over(duel: Duel, stored: Duel, deleted: Iterable[Duel]) -> bool:
    standing = standing_copy(stored, duel)
    if standing is None or (standing == "other" and any(same_play(copy, duel) for copy in deleted)):
        raise ConflictError(stored)
    return standing == "other"


def _pinned(duel: Duel, earlier: Duel | None, matcher: Matcher) -> Duel:
    """The duel with its fighters tied to this roster. One who was in an earlier copy stays who they were."""
    was = zip(earlier.fighters, matcher.owners_of(summary_of(earlier)), strict=True) if earlier else ()
    kept = (key if _alike(old, new) else "" for (old, key), new in zip(was, duel.fighters, strict=False))
    duel = replace(duel, characters=tuple(kept), draft=Draft())
    return replace(duel, characters=matcher.owners_of(summary_of(duel)))


def _alike(one: Fighter, other: Fighter) -> bool:
    return one.id == other.id and identity(one.name, one.player) == identity(other.name, other.player)


def _file_name(duel_id: str) -> str:
    return f"{file_stem(duel_id)}{SUFFIX}"
