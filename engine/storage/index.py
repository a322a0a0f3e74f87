"""A summary of every stored duel. The duel files are the truth: the index is a cache, checked against their stamps."""

import re
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

import msgspec

from engine.club.ledger import Ledger
from engine.club.matching import Matcher
from engine.club.summary import Summary
from engine.errors import DuelSheetError
from engine.rules.tables import Tables
from engine.storage.atomic import write_atomically
from engine.storage.database import documents_of, encoded
from engine.storage.layout import Progress, Stamp, duel_files, reporting
from engine.version import __version__

_WORTH_A_WRITE = 50  # duels; fewer are read again sooner than a large index is written


class _Row(msgspec.Struct, frozen=True, array_like=True, gc=False):
    file: str
    stamp: Stamp
    duel: Summary


class _IndexContents(msgspec.Struct):
    release: str
    duels: list[msgspec.Raw]


_ROW = msgspec.json.Decoder(_Row)


class _Tables(msgspec.Struct):
    listing: dict[str, _IndexContents]


class Index:
    """Of the duel files in one folder. A save only leaves a note here, so it neither waits nor grows with the index."""

    def __init__(
        self, folder: Path, names: re.Pattern[str], cache: Path, read: Callable[[Path], Summary], *, write: bool
    ) -> None:
        self.unreadable: dict[Path, DuelSheetError] = {}
        self._folder, self._names = folder, names
        self._cache = cache
        self._read = read
        self._write = write
        self._rows: dict[str, _Row] | None = None
        self._notes: dict[str, _Row | None] = {}
        self._unwritten = False
        self._newest_first: list[Summary] | None = None
        self._ledger: Ledger | None = None
        self._busy = threading.RLock()  # the first use may be on another thread

    @property
    def loaded(self) -> bool:
        return self._rows is not None

    def note_saved(self, file: str, stamp: Stamp, duel: Summary) -> None:
        self._notes[file] = _Row(file, stamp, duel)

    def note_deleted(self, file: str) -> None:
        self._notes[file] = None

    def summary(self, file: str, stamp: Stamp) -> Summary:
        """Of one file, which is read only if it is not known."""
        row = self._notes.get(file) or (self._rows or {}).get(file)
        return row.duel if row and row.stamp == stamp else self._read(self._folder / file)

    def look_again(self) -> None:
        """The next use finds what other programs have added, changed or taken away."""
        with self._busy:
            if self._rows is not None:
                self._notes = {**self._rows, **self._notes}
            self._rows = self._newest_first = self._ledger = None
            self.unreadable = {}

    def records(self, progress: Progress | None = None) -> list[Summary]:
        with self._busy:
            rows = self._current(progress)
            if self._newest_first is None:
                self._newest_first = sorted([row.duel for row in rows.values()], key=attrgetter("order"), reverse=True)
            return list(self._newest_first)

    def summaries_of(self, files: Iterable[str], progress: Progress | None = None) -> list[Summary]:
        """Of those that are there and can be read."""
        with self._busy:
            rows = self._current(progress)
            return [rows[file].duel for file in files if file in rows]

    def ledger(self, matcher: Matcher, tables: Tables, progress: Progress | None = None) -> Ledger:
        with self._busy:
            rows = self._current(progress)
            if self._ledger is None or self._ledger.matcher is not matcher or self._ledger.tables != tables:
                self._ledger = Ledger(reporting([row.duel for row in rows.values()], progress), matcher, tables)
            return self._ledger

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
            self.unreadable.pop(self._folder / file, None)
            self._newest_first, self._unwritten = None, True
        return self._rows

    def _checked(self, progress: Progress | None) -> dict[str, _Row]:
        notes = self._notes.copy()
        known = self._stored(progress) | {file: row for file, row in notes.items() if row}
        stamps = duel_files(self._folder, self._names, progress)
        rows = {file: row for file, row in reporting(known.items(), progress) if stamps.get(file) == row.stamp}
        stale = sorted(stamps.keys() - rows.keys())
        self._unwritten = bool(stale or notes) or len(rows) < len(known)
        confirmed = len(rows)
        for done, file in enumerate(stale, 1):
            path = self._folder / file
            try:
                rows[file] = _Row(file, stamps[file], self.summary(file, stamps[file]))
                # Noted, so that a cancelled reading need not start again; but not over a save made in the meantime.
                if self._notes.setdefault(file, rows[file]) is rows[file]:
                    notes[file] = rows[file]
            except DuelSheetError as error:
                if path.exists():
                    self.unreadable[path] = error.with_traceback(None)
            if progress:
                progress(done, len(stale))
        for file, row in notes.items():
            if self._notes.get(file, ...) is row:  # the files have spoken, but for any saved in the meantime
                del self._notes[file]
        if len(rows) - confirmed >= _WORTH_A_WRITE:
            self._store(rows)
        return rows

    def _stored(self, progress: Progress | None = None) -> dict[str, _Row]:
        try:
            written = self._cache.stat().st_mtime_ns
            # Straight into rows, which is several times quicker than by way of TinyDB's documents.
            listing = msgspec.json.decode(self._cache.read_bytes(), type=_Tables).listing["1"]
            if listing.release != __version__:  # another release may replay a duel differently, and the GM must be told
                return {}
            rows = [_ROW.decode(raw) for raw in reporting(listing.duels, progress)]
        except (OSError, KeyError, ValueError, RecursionError, msgspec.DecodeError):
            return {}
        # A file written in the same tick of the clock as the index may have changed again and kept its stamp.
        return {row.file: row for row in rows if row.stamp[0] != written}

    def _store(self, rows: dict[str, _Row]) -> None:
        if self._write:
            in_order = sorted(rows.values(), key=attrgetter("duel.order"))  # which makes every later sort quick
            with suppress(DuelSheetError):  # without it the next start is slower, and no more
                listing = {"release": __version__, "duels": in_order}
                write_atomically(self._cache, encoded(documents_of("index", {"listing": [listing]})))
                self._unwritten = False
