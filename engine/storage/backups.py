"""Automatic backups, thinned by age, and backing up to one file."""

import os
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from engine.errors import DuelSheetError
from engine.storage.archive import PACKS, Held, add_contents, add_duels, contents_of, duels_to_back_up, writing_zip
from engine.storage.atomic import UNFINISHED, failing_as
from engine.storage.layout import (
    BACKUPS,
    BOOKS,
    DUELS,
    LAST_GOOD,
    OUTGOING,
    RESTORED,
    TIME_IN_NAMES,
    Progress,
    books_in,
    time_in_name,
)

Backup = tuple[Path, datetime]

_INTERVAL = timedelta(minutes=50)  # under an hour, so that an hourly call never just misses it
_ALWAYS_KEPT = 5
_BEFORE_RESTORE = "_before-restore"
_BEFORE_RESTORE_KEPT = timedelta(days=90)
# Up to each age, the first backup of each such period is kept.
_THINNING = (
    (timedelta(days=2), TIME_IN_NAMES),
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(days=90), "%G week %V"),
    (timedelta(days=365), "%Y-%m"),
    (timedelta.max, "%Y"),
)


def automatic_backups(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in (folder / BACKUPS).glob("*.zip"):
        with suppress(ValueError):  # somebody's own file
            made = datetime.strptime(path.stem.removesuffix(_BEFORE_RESTORE), TIME_IN_NAMES)
            found.append((path, made.replace(tzinfo=UTC).astimezone()))
    return sorted(found, reverse=True)


def back_up_to(path: Path, books: Path, kept: Mapping[str, bytes], progress: Progress | None) -> None:
    stamps = duels_to_back_up(books)
    with failing_as("the backup could not be saved"), writing_zip(path) as archive:
        add_contents(archive, kept, add_duels(archive, books, stamps, "", progress))


def back_up_if_due(folder: Path, kept: Mapping[str, bytes], now: datetime, progress: Progress) -> Path | None:
    now = now.astimezone()
    past = [backup for backup in automatic_backups(folder) if backup[1] <= now]
    if past and now - past[0][1] < _INTERVAL:
        return None
    with failing_as("the automatic backup could not be saved"):
        _clear_unfinished(folder)
        kept_then, duels_then = _still_usable(past[0][0]) if past else ({}, {})
        stamps = duels_to_back_up(folder / BOOKS)
        if kept_then == kept and stamps == {name: held.stamp for name, held in duels_then.items()}:
            return None
        # Each month starts afresh, so that one spoilt pack cannot spoil every backup after it.
        same_month = bool(past) and (past[0][1].year, past[0][1].month) == (now.year, now.month)
        made = _back_up(folder, time_in_name(now), kept, duels_then if same_month else {}, progress)
        _thin(folder, now)
    return made


def back_up_before_restore(folder: Path, kept: Mapping[str, bytes], progress: Progress | None) -> None:
    (folder / BACKUPS).mkdir(exist_ok=True)
    path = folder / BACKUPS / f"{time_in_name(datetime.now(UTC))}{_BEFORE_RESTORE}.zip"
    back_up_to(path, folder / BOOKS, kept, progress)


def clear_restore_leftovers(folder: Path) -> None:
    if books_in(folder).name == BOOKS:
        for name in (RESTORED, OUTGOING):
            shutil.rmtree(folder / name, ignore_errors=True)


def _back_up(
    folder: Path, name: str, kept: Mapping[str, bytes], earlier: Mapping[str, Held], progress: Progress
) -> Path:
    """Only the duels that changed are copied, into a new pack. The rest are in the packs of earlier backups."""
    packs = folder / BACKUPS / PACKS
    packs.mkdir(parents=True, exist_ok=True)
    stamps = duels_to_back_up(folder / BOOKS)
    duels = {file: held for file, held in earlier.items() if held.pack and stamps.get(file) == held.stamp}
    if changed := {file: stamp for file, stamp in stamps.items() if file not in duels}:
        pack = os.urandom(8).hex()
        with writing_zip(packs / f"{pack}.zip") as archive:
            duels |= add_duels(archive, folder / BOOKS, changed, pack, progress)
    path = folder / BACKUPS / f"{name}.zip"
    with writing_zip(path) as archive:
        add_contents(archive, kept, duels)
    return path


def _still_usable(backup: Path) -> tuple[dict[str, bytes], dict[str, Held]]:
    try:
        kept, duels = contents_of(backup)
    except DuelSheetError:
        return {}, {}
    packs = {"", *(path.stem for path in (backup.parent / PACKS).glob("*.zip"))}
    return kept, {name: held for name, held in duels.items() if held.pack in packs}


def _thin(folder: Path, now: datetime) -> None:
    surplus = list(_surplus(automatic_backups(folder), now))
    for path in surplus:
        path.unlink()
    if not surplus:
        return
    needed = set()
    for path, _ in automatic_backups(folder):
        try:
            needed |= {held.pack for held in contents_of(path)[1].values()}
        except DuelSheetError:
            return  # there is no telling which packs that one needs
    for pack in (folder / BACKUPS / PACKS).glob("*.zip"):
        if pack.stem not in needed:
            pack.unlink()


def _surplus(newest_first: Sequence[Backup], now: datetime) -> Iterator[Path]:
    periods = set()
    for path, made in reversed(newest_first[_ALWAYS_KEPT:]):
        period = made.strftime(next(form for age, form in _THINNING if now - made < age))
        spared = path.stem.endswith(_BEFORE_RESTORE) and now - made < _BEFORE_RESTORE_KEPT
        if period in periods and not spared:
            yield path
        periods.add(period)


def _clear_unfinished(folder: Path) -> None:
    """Removes what kills left half written, but not what the window is writing now."""
    clear_restore_leftovers(folder)
    books, backups = folder / BOOKS, folder / BACKUPS
    for place in (books, books / DUELS, books / LAST_GOOD, backups, backups / PACKS):
        for path in place.glob(f".*{UNFINISHED}"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _INTERVAL.total_seconds():
                    path.unlink()
