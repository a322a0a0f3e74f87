"""The stored duels, one file each."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from engine.club.matching import Matcher, identity
from engine.club.summary import summary_of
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
from engine.formats.duel_file import SUFFIX, decode_duel, encode_duel, same_content
from engine.formats.parsing import read_bytes
from engine.rules.setup import Fighter
from engine.storage.atomic import copy_atomically, failing_as, replacing
from engine.storage.deleted_duels import DeletedDuels
from engine.storage.index import Index
from engine.storage.layout import (
    BIN,
    DUELS,
    INDEX,
    STORED_NAME,
    conflict_name,
    file_stem,
    fingerprint,
    keep_aside,
    stamp_of,
)
from engine.words import quoted

Imported = Literal["added", "same", "replaced", "kept"]


class DuelStore:
    def __init__(self, books: Path, *, write: bool) -> None:
        self.index = Index(books / DUELS, STORED_NAME, books / INDEX, lambda path: summary_of(_read(path)), write=write)
        self.bin = DeletedDuels(books, write=write)
        self._books = books
        self._fingerprints: dict[str, tuple[int, ...] | None] = {}  # of each duel's file, as first read or last written

    def has(self, duel_id: str) -> bool:
        with failing_as("the records cannot be read"):
            return self._path(duel_id).exists()

    def load(self, duel_id: str) -> Duel:
        path = self._existing(duel_id)
        with failing_as("the records cannot be read"):
            self._fingerprints.setdefault(duel_id, fingerprint(path))
        return _read(path)

    def store(self, duel: Duel) -> None:
        path, content = self._path(duel.id), encode_duel(duel, local=True)
        with failing_as("the duel could not be saved"):
            with replacing(path) as file:
                file.write(content)
            self._note_written(duel)

    def require_unchanged(self, in_hand: Duel) -> None:
        """If another program has replaced the duel's file, its copy is kept beside `in_hand`, to be settled."""
        path = self._path(in_hand.id)
        with failing_as("the duel could not be saved"):
            if fingerprint(path) in (None, self._fingerprints.get(in_hand.id)):
                return
            with suppress(DuelSheetError):
                if same_content(_read(path), in_hand):
                    return
            copy_atomically(path, conflict_name(path))
        self.store(in_hand)
        raise ChangedOutsideError

    def delete(self, duel_id: str) -> None:
        path, summary = self._existing(duel_id), None
        with failing_as("the duel could not be deleted"):
            with suppress(DuelSheetError):
                summary = self.index.summary(path.name, stamp_of(path.stat()))
            self.bin.move_in(path, duel_id, summary)
        self.index.note_deleted(path.name)

    def restore(self, duel_id: str, copy: int = 0) -> None:
        """The last copy, or the one numbered. One in the records changes places with it, so the duel counts once."""
        copies = self.bin.copies(duel_id)
        copy = copy or next(iter(copies), 0)
        if copy not in copies:
            raise StorageError(f"there is no deleted duel with the id {quoted(duel_id)}")
        if stored := self._stored_if_readable(duel_id):
            self.give_way(stored)
        with failing_as("the duel could not be brought back"):
            self.bin.move_out(duel_id, copy, self._path(duel_id))
            self._note_written(copies[copy])

    def take_in(self, duel: Duel, matcher: Matcher, *, replace_stored: bool | None) -> Imported:
        stored = self._stored_if_readable(duel.id)
        if stored and same_content(stored, duel):
            return "same"
        binned = self.bin.copies(duel.id)
        twin = next((number for number, copy in binned.items() if same_content(copy, duel)), 0)
        if stored and replace_stored is None:
            standing = standing_copy(stored, duel)
            gave_way = any(same_play(copy, duel) for copy in binned.values())
            if standing is None or (standing == "other" and gave_way):
                raise ConflictError(stored)
            replace_stored = standing == "other"
        if stored and not replace_stored:
            self.give_way(_pinned(duel, stored, matcher))
            return "kept"
        if twin:
            self.restore(duel.id, twin)
        else:
            earlier = stored or next(iter(binned.values()), None)
            if stored:
                self.give_way(stored)
            revision = max(duel.revision, stored.revision if stored else 0)
            self.store(replace(_pinned(duel, earlier, matcher), revision=revision))
        return "replaced" if stored else "added"

    def folders_exist(self) -> bool:
        return all(os.path.isdir(self._books / name) for name in (DUELS, BIN))  # noqa: PTH112 (this one never raises)

    def close(self) -> None:
        self.index.close()
        self.bin.index.close()

    def _path(self, duel_id: str) -> Path:
        return self._books / DUELS / f"{file_stem(duel_id)}{SUFFIX}"

    def _existing(self, duel_id: str) -> Path:
        if not self.has(duel_id):
            raise StorageError(f"the records hold no duel with the id {quoted(duel_id)}")
        return self._path(duel_id)

    def _note_written(self, duel: Duel) -> None:
        path = self._path(duel.id)
        self._fingerprints[duel.id] = fingerprint(path)
        self.index.note_saved(path.name, stamp_of(path.stat()), summary_of(duel))

    def give_way(self, duel: Duel) -> None:
        copies = self.bin.copies(duel.id).values()
        if not any(
            same_content(copy, duel) and duel.draft.trimmed() in (copy.draft.trimmed(), Draft()) for copy in copies
        ):
            self.bin.add(encode_duel(duel, local=True), duel)

    def give_way_to_deleted(self, duel: Duel) -> None:
        """The copy that was deleted stays the last in the bin, since the last is the one that stood."""
        stood = next(iter(self.bin.copies(duel.id)))
        self.give_way(duel)
        with failing_as("the copy that gives way could not be kept"):
            self.bin.make_last(duel.id, stood)

    def _stored_if_readable(self, duel_id: str) -> Duel | None:
        """A damaged copy is put aside, so that a good one mends the records."""
        try:
            return self.load(duel_id) if self.has(duel_id) else None
        except (NewerVersionError, StorageError):
            raise
        except DuelSheetError:
            with failing_as("the damaged copy of this duel could not be put aside"):
                keep_aside(self._path(duel_id), self._books.parent)
            self.index.note_deleted(self._path(duel_id).name)
            return None


def _read(path: Path) -> Duel:
    duel = decode_duel(read_bytes(path))
    # Under another duel's name, it would pay its rewards a second time.
    if path.name != f"{file_stem(duel.id)}{SUFFIX}":
        raise MalformedError("Duel Sheet did not store this file; move it out of the data folder and import it")
    return duel


def _pinned(duel: Duel, earlier: Duel | None, matcher: Matcher) -> Duel:
    """The duel with its fighters tied to this roster. One who was in an earlier copy stays who they were."""
    was = zip(earlier.setup.fighters, matcher.owners_of(summary_of(earlier)), strict=True) if earlier else ()
    kept = (key if _alike(old, new) else "" for (old, key), new in zip(was, duel.setup.fighters, strict=False))
    duel = replace(duel, characters=tuple(kept), draft=Draft())
    return replace(duel, characters=matcher.owners_of(summary_of(duel)))


def _alike(one: Fighter, other: Fighter) -> bool:
    return one.id == other.id and identity(one.name, one.player) == identity(other.name, other.player)
