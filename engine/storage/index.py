"""A summary of every stored duel. The duel files are the truth: the index is a cache, checked against their stamps."""

import threading
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

import msgspec

from engine.club.ledger import Ledger
from engine.club.matching import Matcher
from engine.club.summary import Summary, summary_of
from engine.club.tables import Tables
from engine.duel.duel import Duel
from engine.errors import DuelSheetError, NewerVersionError
from engine.storage.database import AtomicStorage, documents_of
from engine.storage.layout import DUELS, INDEX, Progress, Stamp, duel_files
from engine.version import __version__

_WORTH_A_WRITE = 50  # duels; fewer are read again sooner than a large index is written


class _Row(msgspec.Struct, frozen=True, array_like=True, gc=False):
    file: str
    stamp: Stamp
    duel: Summary


class _Listing(msgspec.Struct):
    release: str
    duels: list[_Row]


class _Tables(msgspec.Struct):
    listing: dict[str, _Listing]


class Index:
    """Saving a duel only leaves a note here, so it neither waits for the index nor grows with it."""

    def __init__(self, books: Path, read: Callable[[Path], Duel], *, write: bool) -> None:
        self.unreadable: dict[Path, DuelSheetError] = {}
        self._shelf = books / DUELS
        self._storage = AtomicStorage(books / INDEX)
        self._read = read
        self._write = write
        self._rows: dict[str, _Row] | None = None
        self._notes: dict[str, _Row | None] = {}
        self._unwritten = False
        self._newest_first: list[Summary] | None = None
        self._ledger: Ledger | None = None
        self._busy = threading.RLock()  # the first use may be on another thread

    def note_saved(self, file: str, stamp: Stamp, duel: Duel) -> None:
        self._notes[file] = _Row(file, stamp, summary_of(duel))

    def note_deleted(self, file: str) -> None:
        self._notes[file] = None

    def records(self, progress: Progress | None = None) -> list[Summary]:
        with self._busy:
            rows = self._current(progress)
            if self._newest_first is None:
                self._newest_first = sorted([row.duel for row in rows.values()], key=attrgetter("order"), reverse=True)
            return list(self._newest_first)

    def ledger(self, matcher: Matcher, tables: Tables) -> Ledger:
        with self._busy:
            rows = self._current()
            if self._ledger is None or self._ledger.matcher is not matcher or self._ledger.tables != tables:
                self._ledger = Ledger((row.duel for row in rows.values()), matcher, tables)
            return self._ledger

    def newer_duels(self) -> list[Path]:
        return [path for path, error in self.unreadable.items() if isinstance(error, NewerVersionError)]

    def close(self) -> None:
        with self._busy:
            if self._rows is None and len(self._notes) >= _WORTH_A_WRITE:
                self._store(self._stored() | {file: row for file, row in self._notes.items() if row})
            elif self._rows is not None and (self._notes or self._unwritten):
                self._store(self._current())

    def _current(self, progress: Progress | None = None) -> dict[str, _Row]:
        if self._rows is None:
            self._rows = self._checked(progress)
        if len(self._notes) >= _WORTH_A_WRITE:
            self._ledger = None
        while self._notes:
            file, new = self._notes.popitem()
            old = self._rows.get(file)
            if new:
                self._rows[file] = new
            elif old:
                del self._rows[file]
            if self._ledger:
                self._ledger = self._ledger.with_change(old.duel if old else None, new.duel if new else None)
            self.unreadable.pop(self._shelf / file, None)
            self._newest_first, self._unwritten = None, True
        return self._rows

    def _checked(self, progress: Progress | None) -> dict[str, _Row]:
        known = self._stored() | {file: row for file, row in self._notes.copy().items() if row}
        stamps = duel_files(self._shelf)
        rows = {file: row for file, row in known.items() if stamps.get(file) == row.stamp}
        stale = sorted(stamps.keys() - rows.keys())
        self._unwritten = len(rows) < len(known)
        confirmed = len(rows)
        for done, file in enumerate(stale, 1):
            path = self._shelf / file
            try:
                rows[file] = _Row(file, stamps[file], summary_of(self._read(path)))
                self._unwritten = True
            except DuelSheetError as error:
                if path.exists():
                    self.unreadable[path] = error.with_traceback(None)
            if progress:
                progress(done, len(stale))
        if len(rows) - confirmed >= _WORTH_A_WRITE:
            self._store(rows)
        return rows

    def _stored(self) -> dict[str, _Row]:
        try:
            written = self._storage.path.stat().st_mtime_ns
            # Straight into rows, which is several times quicker than by way of TinyDB's documents.
            listing = msgspec.json.decode(self._storage.path.read_bytes(), type=_Tables).listing["1"]
        except (OSError, KeyError, ValueError, RecursionError, msgspec.DecodeError):
            return {}
        if listing.release != __version__:  # another release may replay a duel differently, and the GM must be told
            return {}
        # A file written in the same tick of the clock as the index may have changed again and kept its stamp.
        return {row.file: row for row in listing.duels if row.stamp[0] != written}

    def _store(self, rows: dict[str, _Row]) -> None:
        if self._write:
            in_order = sorted(rows.values(), key=attrgetter("duel.order"))  # which makes every later sort quick
            with suppress(DuelSheetError):  # without it the next start is slower, and no more
                self._storage.write(documents_of("index", {"listing": [{"release": __version__, "duels": in_order}]}))
                self._unwritten = False
