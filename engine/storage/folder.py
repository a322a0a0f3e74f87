"""The data folder: its lock, and the one path that every write takes."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from enum import Flag, auto
from pathlib import Path
from typing import BinaryIO

from engine.errors import FolderGoneError, StorageError
from engine.long_paths import usable
from engine.storage import layout
from engine.storage.atomic import failing_as, rename
from engine.storage.lock import take_lock


class Data(Flag):
    NOTHING = 0
    SETTINGS = auto()
    HOUSE_RULES = auto()
    ROSTER = auto()
    DUELS = auto()
    CONFLICT_COPIES = auto()
    TOURNAMENTS = auto()
    RULE_SETS = auto()
    PAYMENTS = auto()
    ALL = SETTINGS | HOUSE_RULES | ROSTER | DUELS | CONFLICT_COPIES | TOURNAMENTS | RULE_SETS | PAYMENTS


@dataclass
class Changes:
    """What one write, or one batch of them, has changed."""

    data: Data = Data.NOTHING
    replaced_duels: set[str] = field(default_factory=set)  # by id: imported, deleted or brought back, and not saved
    restored: bool = False  # from a backup, so any duel may be another


class DataFolder:
    def __init__(self, path: Path, *, write: bool) -> None:
        self.path = path
        self.listeners: list[Callable[[Changes], object]] = []
        self.on_return: Callable[[], object] = lambda: None  # it has been away, and may have been changed there
        self._lock = _locked(path) if write else None
        self.root = layout.content_folder(path)
        self._relocking = threading.RLock()  # a backup checks the folder from its own thread
        self._changes: Changes | None = None

    @property
    def writable(self) -> bool:
        return self._lock is not None

    @property
    def is_locked(self) -> bool:
        """It is not, if the folder came back and could not be locked again."""
        return self._lock is not None and not self._lock.closed

    @contextmanager
    def writing(self) -> Iterator[Changes]:
        """Around every write, which notes what it changes."""
        if self._lock is None:
            raise StorageError("nothing can be saved: the data folder is not open for writing")
        self.check()
        with self.batch() as changes:
            yield changes

    @contextmanager
    def batch(self) -> Iterator[Changes]:
        """The listeners hear once, when the outermost batch ends, of all that was changed, even if it then failed."""
        if self._changes is not None:
            yield self._changes
            return
        changes = self._changes = Changes()
        try:
            yield changes
        finally:
            self._changes = None
            for listener in self.listeners if changes.data else ():
                listener(changes)

    def check(self) -> None:
        """Raises FolderGoneError. A folder that has been away and is back is locked again."""
        with self._relocking:
            if self._lock is None or (self._is_our_lock(self.path) and layout.has_folders(self.root)):
                return
            if not layout.holds_data(self.path):
                raise FolderGoneError(self.path)
            self._lock.close()
            with opening(self.path):
                self._lock = take_lock(self.path / layout.LOCK)
                layout.create_folders(self.root)
            self.on_return()

    def move_to(self, path: Path, prepare: Callable[[Path], object]) -> None:
        """`prepare` is given the new root once that is locked. If it fails, this folder stays in use."""
        with self._relocking, opening(path):
            if self._lock and self._is_our_lock(path):  # it was renamed, with its lock
                self._lock.close()
            lock, root = _locked(path), layout.on_disk(path) / layout.CONTENT
            try:
                prepare(root)
            except BaseException:
                lock.close()
                raise
            self.close()
            self.path, self.root, self._lock = path, root, lock

    def close(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def _is_our_lock(self, path: Path) -> bool:
        try:
            there = usable(path / layout.LOCK).stat()
            return bool(self._lock and os.path.samestat(os.fstat(self._lock.fileno()), there))
        except (OSError, ValueError):
            return False


def opening(path: Path) -> AbstractContextManager[None]:
    return failing_as(f"the data folder {path} cannot be opened")


def _locked(path: Path) -> BinaryIO:
    """Makes the folder if need be, and finishes a restore that a kill cut short."""
    layout.on_disk(path).mkdir(parents=True, exist_ok=True)
    lock = take_lock(path / layout.LOCK)
    try:
        if (found := layout.content_folder(path)).name != layout.CONTENT:
            rename(found, found.with_name(layout.CONTENT))
    except BaseException:
        lock.close()
        raise
    return lock
