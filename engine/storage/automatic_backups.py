"""Automatic backups, thinned by age, and backing up to one file."""

import os
import re
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from engine.errors import DuelSheetError
from engine.storage.archive import PACKS, Held, add_contents, add_files, contents_of, files_to_back_up, writing_zip
from engine.storage.atomic import UNFINISHED, failing_as
from engine.storage.layout import (
    BACKUPS,
    CONTENT,
    DELETED_DUELS,
    DUELS,
    LAST_GOOD,
    OUTGOING,
    PORTRAITS,
    RESTORED,
    TIME_IN_NAMES,
    Progress,
    Stamp,
    content_folder,
    keep_aside,
    time_in_name,
    user_files,
)

Backup = tuple[Path, datetime]

_INTERVAL = timedelta(minutes=50)  # under an hour, so that an hourly call never just misses it
_ALWAYS_KEPT = 5
_BEFORE_RESTORE = "_before-restore"
# The serial number gives the true order, whatever is done to the clock. Duel Sheet 1.0 gave none.
_NAME = re.compile(rf"(?:(?P<serial>[0-9]{{6,12}})_)?(?P<time>.*Z)(?:{_BEFORE_RESTORE})?")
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
    """The last made first."""
    found = []
    for path in (folder / BACKUPS).glob("*.zip"):
        with suppress(ValueError):  # somebody's own file
            made = datetime.strptime(_in_name(path, "time"), TIME_IN_NAMES)
            found.append((path, made.replace(tzinfo=UTC).astimezone()))
    return sorted(found, key=lambda backup: (_serial(backup[0]), backup[1]), reverse=True)


def made_before_restore(path: Path) -> bool:
    return path.stem.endswith(_BEFORE_RESTORE)


def back_up_to(path: Path, root: Path, kept: Mapping[str, bytes], progress: Progress | None) -> None:
    stamps = files_to_back_up(root, progress)
    with failing_as("the backup could not be saved"), writing_zip(path) as archive:
        add_contents(archive, kept, add_files(archive, root, stamps, "", progress))


def back_up_if_due(folder: Path, kept: Mapping[str, bytes], now: datetime, progress: Progress) -> Path | None:
    now = now.astimezone()
    last, last_made = next(iter(automatic_backups(folder)), (None, now))
    if last and timedelta() <= now - last_made < _INTERVAL:
        return None
    with failing_as("the automatic backup could not be saved"):
        _clear_unfinished(folder)
        kept_then, held_then = _still_usable(last) if last else ({}, {})
        stamps = files_to_back_up(folder / CONTENT, progress)
        if kept_then == kept and stamps == {name: held.stamp for name, held in held_then.items()}:
            return None
        # Each month starts afresh, so that one spoilt pack cannot spoil every backup after it.
        same_month = (last_made.year, last_made.month) == (now.year, now.month)
        held = _packed(folder, stamps, held_then if same_month else {}, progress)
        made = _next_path(folder, now)
        with writing_zip(made) as archive:
            add_contents(archive, kept, held)
        _thin(folder, now)
    return made


def back_up_before_restore(folder: Path, kept: Mapping[str, bytes], progress: Progress | None) -> None:
    (folder / BACKUPS).mkdir(exist_ok=True)
    back_up_to(_next_path(folder, datetime.now(UTC), _BEFORE_RESTORE), folder / CONTENT, kept, progress)


def clear_restore_leftovers(folder: Path, progress: Progress | None = None) -> None:
    if content_folder(folder).name != CONTENT:
        return
    shutil.rmtree(folder / RESTORED, ignore_errors=True)
    if (folder / OUTGOING).exists():
        _discard_what_is_backed_up(folder, progress)


def _discard_what_is_backed_up(folder: Path, progress: Progress | None) -> None:
    """Of the data that a restore replaced. What the backup before it does not hold just as it is, is kept aside."""
    outgoing = folder / OUTGOING
    backup = next((path for path, _ in automatic_backups(folder) if made_before_restore(path)), None)
    kept, held = _still_usable(backup) if backup else ({}, {})
    files, left = user_files(outgoing, progress), False
    for done, (name, stamp) in enumerate(files.items(), 1):
        path = outgoing / name
        if (name in held and held[name].stamp == stamp) or (name in kept and kept[name] == path.read_bytes()):
            path.unlink()
        else:
            left = True
        if progress:
            progress(done, len(files))
    if left:
        keep_aside(outgoing, folder)
    else:
        shutil.rmtree(outgoing)


def _in_name(path: Path, part: str) -> str:
    named = _NAME.fullmatch(path.stem)
    return (named[part] if named else "") or ""


def _serial(path: Path) -> int:
    return int(_in_name(path, "serial") or 0)


def _next_path(folder: Path, now: datetime, ending: str = "") -> Path:
    serial = max((_serial(path) for path, _ in automatic_backups(folder)), default=0) + 1
    return folder / BACKUPS / f"{serial:06}_{time_in_name(now)}{ending}.zip"


def _packed(
    folder: Path, stamps: Mapping[str, Stamp], earlier: Mapping[str, Held], progress: Progress
) -> dict[str, Held]:
    """Only the files that changed are copied, into a new pack. The rest are in the packs of earlier backups."""
    packs = folder / BACKUPS / PACKS
    for place in (packs.parent, packs):
        place.mkdir(exist_ok=True)
    held = {name: each for name, each in earlier.items() if each.pack and stamps.get(name) == each.stamp}
    if changed := {name: stamp for name, stamp in stamps.items() if name not in held}:
        pack = os.urandom(8).hex()
        with writing_zip(packs / f"{pack}.zip") as archive:
            held |= add_files(archive, folder / CONTENT, changed, pack, progress)
    return held


def _still_usable(backup: Path) -> tuple[dict[str, bytes], dict[str, Held]]:
    try:
        kept, held = contents_of(backup)
    except DuelSheetError:
        return {}, {}
    packs = {"", *(path.stem for path in (backup.parent / PACKS).glob("*.zip"))}
    return kept, {name: each for name, each in held.items() if each.pack in packs}


def _thin(folder: Path, now: datetime) -> None:
    surplus = list(_surplus(automatic_backups(folder), now))
    for path in surplus:
        _discard(path)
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
            _discard(pack)


def _discard(path: Path) -> None:
    """On Windows, one that a sync program or a virus scanner has open waits for the next time."""
    with suppress(PermissionError):
        path.unlink()


def _surplus(newest_first: Sequence[Backup], now: datetime) -> Iterator[Path]:
    periods = set()
    for path, made in reversed(newest_first[_ALWAYS_KEPT:]):
        period = made.strftime(next(form for age, form in _THINNING if now - made < age))
        spared = made_before_restore(path) and now - made < _BEFORE_RESTORE_KEPT
        if period in periods and not spared:
            yield path
        periods.add(period)


def _clear_unfinished(folder: Path) -> None:
    """Removes what kills left half written, but not what the window is writing now."""
    clear_restore_leftovers(folder)
    root, backups = folder / CONTENT, folder / BACKUPS
    for place in (
        root,
        root / DUELS,
        root / DELETED_DUELS,
        root / LAST_GOOD,
        root / PORTRAITS,
        backups,
        backups / PACKS,
    ):
        for path in place.glob(f".*{UNFINISHED}"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _INTERVAL.total_seconds():
                    path.unlink()
