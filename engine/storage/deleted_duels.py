"""Copies of duels that were deleted, or gave way to another copy. Each can be had back."""

from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from engine.club.summary import Summary, summary_of
from engine.duel.draft import Draft
from engine.duel.duel import Duel
from engine.errors import DuelSheetError, MalformedError
from engine.formats.duel_file import SUFFIX, decode_duel, encode_duel, same_content
from engine.formats.parsing import read_bytes
from engine.storage.atomic import failing_as, rename, write_atomically
from engine.storage.index import Index
from engine.storage.layout import DELETED_DUELS, DELETED_INDEX, DELETED_NAME, Progress, file_stem, names_in, stamp_of


class DeletedDuels:
    def __init__(self, root: Path, *, write: bool) -> None:
        self._folder = root / DELETED_DUELS
        self.index = Index(self._folder, DELETED_NAME, root / DELETED_INDEX, _summary_in, write=write)
        self._numbers: dict[str, list[int]] | None = None

    def summaries(self, progress: Progress | None = None) -> list[Summary]:
        """Every copy. The newest duel comes first, and of one duel the copy that came here last."""
        by_copy = sorted(self.index.records(progress), key=attrgetter("copy"), reverse=True)
        return sorted(by_copy, key=attrgetter("order"), reverse=True)

    def copies(self, duel_id: str) -> dict[int, Duel]:
        """Those that can be read, by number, from the last to come here."""
        found = {}
        for number in sorted(self._numbers_of(duel_id), reverse=True):
            with suppress(DuelSheetError):  # brought back since, or damaged
                found[number] = _read(self._path(duel_id, number))
        return found

    def move_in(self, path: Path, duel_id: str, summary: Summary | None) -> None:
        number = self._next_number(duel_id)
        rename(path, self._path(duel_id, number))
        self._note(duel_id, number, summary)

    def keep(self, duel: Duel) -> None:
        """A copy that gives way, unless it is here already."""
        drafts = (copy.draft.trimmed() for copy in self.copies(duel.id).values() if same_content(copy, duel))
        if any(duel.draft.trimmed() in (draft, Draft()) for draft in drafts):
            return
        number = self._next_number(duel.id)
        write_atomically(self._path(duel.id, number), encode_duel(duel, local=True))
        with failing_as("the copy being replaced could not be saved"):
            self._note(duel.id, number, summary_of(duel))

    def keep_before_last(self, duel: Duel) -> None:
        """The copy that was deleted stays the last, since the last is the one that stood."""
        stood = next(iter(self.copies(duel.id)))
        self.keep(duel)
        if stood != max(self._numbers_of(duel.id)):
            path = self._path(duel.id, stood)
            with failing_as("the copy being replaced could not be saved"):
                self.move_in(path, duel.id, self.index.summary(path.name, stamp_of(path.stat())))
            self.index.note_deleted(path.name)

    def move_out(self, duel_id: str, number: int, target: Path) -> None:
        path = self._path(duel_id, number)
        rename(path, target)
        self.index.note_deleted(path.name)

    def look_again(self) -> None:
        self._numbers = None
        self.index.look_again()

    def _note(self, duel_id: str, number: int, summary: Summary | None) -> None:
        path = self._path(duel_id, number)
        if summary:
            self.index.note_saved(path.name, stamp_of(path.stat()), replace(summary, copy=number))

    def _path(self, duel_id: str, number: int) -> Path:
        return self._folder / f"{file_stem(duel_id)}.{number}{SUFFIX}"

    def _numbers_of(self, duel_id: str) -> list[int]:
        if self._numbers is None:  # listed once, and not for each of 10,000 imports
            self._numbers = {}
            for named in filter(None, map(DELETED_NAME.fullmatch, names_in(self._folder))):
                self._numbers.setdefault(named["stem"], []).append(int(named["copy"]))
        return self._numbers.setdefault(file_stem(duel_id), [])

    def _next_number(self, duel_id: str) -> int:
        numbers = self._numbers_of(duel_id)
        numbers.append(max(numbers, default=0) + 1)
        # A sync program may have brought a copy since the folder was listed.
        return self._next_number(duel_id) if self._path(duel_id, numbers[-1]).exists() else numbers[-1]


def _read(path: Path) -> Duel:
    duel = decode_duel(read_bytes(path))
    if not path.name.startswith(f"{file_stem(duel.id)}."):
        raise MalformedError("Duel Sheet did not store this file; move it out of the data folder and import it")
    return duel


def _summary_in(path: Path) -> Summary:
    return replace(summary_of(_read(path)), copy=int(path.name.split(".")[1]))
