"""Where everything lies in the data folder."""

import os
import re
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from engine.duel_file import SUFFIX
from engine.storage.atomic import failing_as, rename

# All that a restore replaces is in one folder, so that it can be swapped whole.
BOOKS = "books"
RESTORED = "books.new"
OUTGOING = "books.old"
BACKUPS = "backups"
DAMAGED = "damaged"
LOCK = "lock"

# Inside BOOKS:
DUELS = "duels"
BIN = "deleted"
LAST_GOOD = "last-good"
INDEX = "index.json"

TIME_IN_NAMES = "%Y-%m-%d_%H-%M-%S.%fZ"

Progress = Callable[[int, int], None]  # how many are done, of how many
Stamp = tuple[int, int]  # when a file was written, and its size

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def data_folder() -> Path:
    if named := os.environ.get("DUELSHEET_DATA"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("DuelSheet", appauthor=False)


def books_in(folder: Path) -> Path:
    """A restore that was cut short between its two renames has left the books under their new name."""
    halfway = not (folder / BOOKS).exists() and (folder / OUTGOING).exists() and (folder / RESTORED).exists()
    return folder / (RESTORED if halfway else BOOKS)


def file_stem(duel_id: str) -> str:
    """An id comes from anyone's file, so only a plain UUID is fit to be a name on every file system."""
    return duel_id if _UUID.fullmatch(duel_id) else f"id-{uuid.uuid5(uuid.NAMESPACE_OID, ascii(duel_id)).hex}"


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_mtime_ns, status.st_size


def duel_files(shelf: Path) -> dict[str, Stamp]:
    """The stamp of each duel file in a folder, by its name."""
    stamps = {}
    with failing_as(f"the duels in {shelf} cannot be listed"):
        if not shelf.exists():
            return {}
        with os.scandir(shelf) as entries:
            for entry in entries:
                if entry.name.endswith(SUFFIX) and not entry.name.startswith("."):
                    try:
                        stamps[entry.name] = stamp_of(entry.stat())
                    except FileNotFoundError:  # deleted since it was listed
                        continue
    return stamps


def time_in_name(at: datetime) -> str:
    return at.astimezone(UTC).strftime(TIME_IN_NAMES)


def keep_aside(path: Path, folder: Path) -> Path:
    """Moves a file that cannot be used to where nothing overwrites it."""
    (folder / DAMAGED).mkdir(exist_ok=True)
    kept = folder / DAMAGED / f"{time_in_name(datetime.now(UTC))}_{path.parent.name}_{path.name}"
    rename(path, kept)
    return kept


def make_books(books: Path) -> None:
    for name in (DUELS, BIN, LAST_GOOD):
        (books / name).mkdir(parents=True, exist_ok=True)
