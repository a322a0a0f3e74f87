"""Making, listing and restoring backups. The modules that do it load zipfile, which a start can do without."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from engine.errors import CancelledError
from engine.long_paths import usable
from engine.storage.folder import Data, DataFolder
from engine.storage.layout import Progress


class BackupStore:
    """Backups may be made on another thread."""

    def __init__(
        self, folder: DataFolder, databases: Callable[[], dict[str, bytes]], reopen: Callable[[], object]
    ) -> None:
        self._folder, self._databases, self._reopen = folder, databases, reopen
        self._backing_up = threading.Lock()
        self._pausing = False

    def make_if_due(self, now: datetime) -> Path | None:
        """The automatic backup, if one was made."""
        from engine.storage.automatic_backups import back_up_if_due

        with self._backing_up, suppress(CancelledError):
            if self._folder.writable:
                self._folder.check()
                return back_up_if_due(self._folder.root.parent, self._databases(), now, self._stop_if_pausing)
        return None

    def automatic(self) -> list[tuple[Path, datetime]]:
        """The last made first."""
        from engine.storage.automatic_backups import automatic_backups

        self._folder.check()
        return automatic_backups(self._folder.root.parent)

    def save_to(self, path: Path, progress: Progress | None = None) -> None:
        from engine.storage.automatic_backups import back_up_to

        self._folder.check()
        back_up_to(path, self._folder.root, self._databases(), progress)

    def restore(self, path: Path, progress: Progress | None = None) -> None:
        from engine.storage.restoring import restore

        with self._folder.writing() as changes, self.paused():
            restore(usable(path), self._folder.root.parent, self._databases(), progress)
            self._reopen()
            changes.data, changes.restored = Data.ALL, True

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Cuts short an automatic backup that is under way, so that nobody waits for it."""
        self._pausing = True
        with self._backing_up:
            self._pausing = False
            yield

    def _stop_if_pausing(self, *_: int) -> None:
        if self._pausing:
            raise CancelledError("the backup is incomplete")
