"""Where everything lies in the data folder."""

import os
import re
import uuid
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from engine.long_paths import usable
from engine.storage.atomic import UNFINISHED, failing_as, rename

# All of the user's data is in this one folder: a backup holds whatever is in it, and a restore swaps it whole.
CONTENT = "books"
RESTORED = "books.new"
OUTGOING = "books.old"
BACKUPS = "backups"
DAMAGED = "damaged"
LOCK = "lock"

# Inside CONTENT:
DUELS = "duels"
DELETED_DUELS = "deleted"
LAST_GOOD = "last-good"
PORTRAITS = "portraits"
REPLACED = "replaced"  # rosters and house rules that gave way to another copy
DATABASES = SETTINGS_FILE, ROSTER_FILE, HOUSE_RULES_FILE = "settings.json", "roster.json", "house-rules.json"
TOURNAMENTS_FILE = "tournaments.json"  # a database too, but opened on first use and backed up as any other file
RULE_SETS_FILE = "rule-sets.json"  # likewise
PAYMENTS_FILE = "payments.json"  # likewise
INDEX = "index.json"
DELETED_INDEX = "deleted-index.json"

TIME_IN_NAMES = "%Y-%m-%d_%H-%M-%S.%fZ"

T = TypeVar("T")
Progress = Callable[[int, int], None]  # how many are done, of how many; (0, 0) where that is not known
Stamp = tuple[int, int]  # when a file was written, and its size

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_STEM = r"(?:[0-9a-f-]{36}|id-[0-9a-f]{32})"
STORED_NAME = re.compile(rf"{_STEM}\.duel\.json")
DELETED_NAME = re.compile(rf"(?P<stem>{_STEM})\.(?P<copy>[0-9]{{1,9}})\.duel\.json")
_REBUILT = (INDEX, DELETED_INDEX, LAST_GOOD)  # the app makes these again from the rest
_BETWEEN_REPORTS = 500
_LONGEST_INSIDE = 128  # characters of a path within the data folder, such as a synced copy of a duel that is kept aside


def reporting(items: Iterable[T], progress: Progress | None) -> Iterator[T]:
    """For many quick steps: every so often it reports that the work goes on."""
    for count, item in enumerate(items, 1):
        if progress and count % _BETWEEN_REPORTS == 0:
            progress(0, 0)
        yield item


def on_disk(folder: Path) -> Path:
    """The data folder's path in a form under which every file in it can be reached."""
    return usable(folder, _LONGEST_INSIDE)


def content_folder(folder: Path) -> Path:
    """A restore that was cut short between its two renames has left the data under its new name."""
    folder = on_disk(folder)
    halfway = not (folder / CONTENT).exists() and (folder / OUTGOING).exists() and (folder / RESTORED).exists()
    return folder / (RESTORED if halfway else CONTENT)


def holds_data(folder: Path) -> bool:
    return os.path.isdir(content_folder(folder))  # noqa: PTH112 (this one does not raise where permission is refused)


def has_folders(root: Path) -> bool:
    return all(os.path.isdir(root / name) for name in (DUELS, DELETED_DUELS))  # noqa: PTH112


def file_stem(duel_id: str) -> str:
    """An id comes from anyone's file, so only a plain UUID is fit to be a name on every file system."""
    return duel_id if _UUID.fullmatch(duel_id) else f"id-{uuid.uuid5(uuid.NAMESPACE_OID, ascii(duel_id)).hex}"


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_mtime_ns, status.st_size


def fingerprint(path: Path) -> tuple[int, ...] | None:
    """Changes whenever the file is written or replaced. None if there is no such file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return *stamp_of(status), status.st_ino, status.st_ctime_ns


def names_in(folder: Path) -> list[str]:
    with failing_as(f"the files in {folder} cannot be listed"):
        try:
            return os.listdir(folder)  # noqa: PTH208 (a Path for each of 10,000 names is slow)
        except (FileNotFoundError, NotADirectoryError):
            return []


def duel_files(folder: Path, names: re.Pattern[str], progress: Progress | None = None) -> dict[str, Stamp]:
    """The stamp of each file in a folder that has such a name."""
    with failing_as(f"the duels in {folder} cannot be listed"):
        return dict(_stamps(folder, "", progress, lambda entry: bool(names.fullmatch(entry.name)) and entry.is_file()))


def user_files(root: Path, progress: Progress | None = None) -> dict[str, Stamp]:
    """The stamp of every file under `root`, by its path from there, but for those that the app can do without."""

    def wanted(entry: os.DirEntry[str]) -> bool:
        rebuilt = entry.name in _REBUILT and Path(entry.path).parent == root
        return not rebuilt and not (entry.name.startswith(".") and entry.name.endswith(UNFINISHED))

    with failing_as(f"the files in {root} cannot be listed"):
        return dict(_stamps(root, "", progress, wanted))


def _stamps(
    folder: Path, prefix: str, progress: Progress | None, wanted: Callable[[os.DirEntry[str]], bool]
) -> Iterator[tuple[str, Stamp]]:
    if not folder.exists():
        return
    with os.scandir(folder) as entries:
        for entry in reporting(filter(wanted, entries), progress):
            if entry.is_dir(follow_symlinks=False) or (
                not prefix and entry.name in (DUELS, DELETED_DUELS) and entry.is_dir()
            ):
                yield from _stamps(Path(entry.path), f"{prefix}{entry.name}/", progress, wanted)
                continue
            try:
                yield prefix + entry.name, stamp_of(entry.stat())
            except FileNotFoundError:  # deleted since it was listed
                continue


def time_in_name(at: datetime) -> str:
    return at.astimezone(UTC).strftime(TIME_IN_NAMES)


def keep_aside(path: Path, folder: Path) -> Path:
    """Moves a file that cannot be used to where nothing overwrites it."""
    folder = on_disk(folder)
    (folder / DAMAGED).mkdir(exist_ok=True)
    kept = folder / DAMAGED / f"{time_in_name(datetime.now(UTC))}_{path.parent.name}_{path.name}"
    rename(path, kept)
    return kept


def conflict_name(path: Path, origin: str = "conflicted copy") -> Path:
    """Where a copy of `path` waits to be settled. It is named as a sync program would name it."""
    return path.with_name(f"{path.stem} ({origin} {time_in_name(datetime.now(UTC))}){path.suffix}")


def create_folders(root: Path) -> None:
    """Never makes the data folder itself, which would hide that it has gone."""
    for folder in (root, root / DUELS, root / DELETED_DUELS, root / LAST_GOOD):
        folder.mkdir(exist_ok=True)
