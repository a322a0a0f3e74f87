"""The stored duels, one file each, and the bin from which they can be had back."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from engine.club.matching import Matcher, identity
from engine.club.summary import Summary, summary_of
from engine.duel.desk import Desk
from engine.duel.duel import Duel
from engine.duel.setup import SIDES, Fighter
from engine.duel_file import SUFFIX, decode_duel, encode_duel, same_content
from engine.errors import ConflictError, DuelSheetError, MalformedError, NewerVersionError, StorageError
from engine.reading import read_bytes
from engine.storage.atomic import failing_as, rename, replacing, write_atomically
from engine.storage.index import Index
from engine.storage.layout import BIN, DUELS, duel_files, file_stem, keep_aside, stamp_of
from engine.words import quoted

Imported = Literal["added", "same", "replaced", "kept"]


class Shelf:
    def __init__(self, books: Path, *, write: bool) -> None:
        self.index = Index(books, _read_stored, write=write)
        self._books = books
        self._binned: dict[str, list[int]] | None = None

    def has(self, duel_id: str) -> bool:
        with failing_as("the records cannot be read"):
            return self._path(duel_id).exists()

    def load(self, duel_id: str) -> Duel:
        return _read_stored(self._existing(duel_id))

    def store(self, duel: Duel) -> None:
        path, content = self._path(duel.id), encode_duel(duel, local=True)
        with failing_as("the duel could not be saved"):
            with replacing(path) as file:
                file.write(content)
            self.index.note_saved(path.name, stamp_of(path.stat()), duel)

    def delete(self, duel_id: str) -> None:
        path = self._existing(duel_id)
        with failing_as("the duel could not be deleted"):
            rename(path, self._next_in_bin(duel_id))
        self.index.note_deleted(path.name)

    def deleted(self) -> list[Summary]:
        """The last copy of each duel in the bin."""
        self._binned = None
        found = (self._last_in_bin(stem) for stem in self._bin())
        return sorted((summary_of(last[1]) for last in found if last), key=lambda duel: -duel.order)

    def restore(self, duel_id: str) -> None:
        """A copy that is in the records changes places with the one from the bin, so the duel still counts once."""
        last = self._last_in_bin(file_stem(duel_id))
        if last is None:
            raise StorageError(f"there is no deleted duel with the id {quoted(duel_id)}")
        if self.has(duel_id):
            self._copy_to_bin(duel_id)
        path = self._path(duel_id)
        with failing_as("the duel could not be brought back"):
            rename(last[0], path)
            self.index.note_saved(path.name, stamp_of(path.stat()), last[1])

    def take_in(self, duel: Duel, matcher: Matcher, *, replace_stored: bool | None) -> Imported:
        stored = self._stored_if_readable(duel.id)
        if stored is None:
            last = self._last_in_bin(file_stem(duel.id))
            if last and same_content(last[1], duel):
                self.restore(duel.id)
            else:
                self.store(_pinned(duel, last[1] if last else None, matcher))
            return "added"
        if same_content(stored, duel):
            return "same"
        if replace_stored is None:
            raise ConflictError(stored)
        if not replace_stored:
            return "kept"
        self._copy_to_bin(duel.id)
        self.store(_pinned(duel, stored, matcher))
        return "replaced"

    def _path(self, duel_id: str) -> Path:
        return self._books / DUELS / f"{file_stem(duel_id)}{SUFFIX}"

    def _existing(self, duel_id: str) -> Path:
        if not self.has(duel_id):
            raise StorageError(f"the records hold no duel with the id {quoted(duel_id)}")
        return self._path(duel_id)

    def _stored_if_readable(self, duel_id: str) -> Duel | None:
        """A damaged copy is put aside, so that importing a good one mends the records."""
        try:
            return self.load(duel_id) if self.has(duel_id) else None
        except (NewerVersionError, StorageError):
            raise
        except DuelSheetError:
            with failing_as("the damaged copy of this duel could not be put aside"):
                keep_aside(self._path(duel_id), self._books.parent)
            self.index.note_deleted(self._path(duel_id).name)
            return None

    def _bin(self) -> dict[str, list[int]]:
        """The numbers of the copies in the bin, by stem. It is listed once, not for each of 10,000 imports."""
        if self._binned is None:
            self._binned = {}
            for name in duel_files(self._books / BIN):
                stem, _, number = name.removesuffix(SUFFIX).partition(".")
                if number.isdecimal():
                    self._binned.setdefault(stem, []).append(int(number))
        return self._binned

    def _in_bin(self, stem: str, number: int) -> Path:
        return self._books / BIN / f"{stem}.{number}{SUFFIX}"

    def _next_in_bin(self, duel_id: str) -> Path:
        stem = file_stem(duel_id)
        numbers = self._bin().setdefault(stem, [])
        numbers.append(max(numbers, default=0) + 1)
        return self._in_bin(stem, numbers[-1])

    def _last_in_bin(self, stem: str) -> tuple[Path, Duel] | None:
        for number in sorted(self._bin().get(stem, ()), reverse=True):
            with suppress(DuelSheetError):  # brought back since, or damaged
                return self._in_bin(stem, number), _read_stored(self._in_bin(stem, number))
        return None

    def _copy_to_bin(self, duel_id: str) -> None:
        write_atomically(self._next_in_bin(duel_id), read_bytes(self._path(duel_id)))


def _read_stored(path: Path) -> Duel:
    duel = decode_duel(read_bytes(path))
    expected = file_stem(duel.id)
    # A stray copy, such as a file-syncing program leaves, would pay its rewards a second time.
    if path.name != f"{expected}{SUFFIX}" and not (path.parent.name == BIN and path.name.startswith(f"{expected}.")):
        raise MalformedError("Duel Sheet did not store this file; move it out of the data folder and import it")
    return duel


def _pinned(duel: Duel, earlier: Duel | None, matcher: Matcher) -> Duel:
    """The duel with its fighters tied to this roster. One who was in an earlier copy stays who they were."""
    was = matcher.characters_in(summary_of(earlier)) if earlier else ("", "")
    first, second = (
        was[who] if earlier and _alike(earlier.setup.fighters[who], duel.setup.fighters[who]) else "" for who in SIDES
    )
    duel = replace(duel, characters=(first, second), desk=Desk())
    return replace(duel, characters=matcher.characters_in(summary_of(duel)))


def _alike(one: Fighter, other: Fighter) -> bool:
    return one.id == other.id and identity(one.name, one.player) == identity(other.name, other.player)
