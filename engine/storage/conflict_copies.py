"""The second copies that sync programs leave beside a file. Each names them in its own way, so any odd name counts."""

import filecmp
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from engine.duel.duel import Duel
from engine.formats.duel_file import decode_duel
from engine.formats.parsing import read_bytes
from engine.storage.atomic import copy_atomically, failing_as, write_atomically
from engine.storage.database_files import DATABASE_FILES, HOUSE_RULES, ROSTER, Roster, StoredHouseRules
from engine.storage.layout import DUELS, REPLACED, STORED_NAME, Progress, conflict_name, names_in, time_in_name

_PARTIAL = (".tmp", ".part", ".partial", ".!sync", ".crdownload")


def conflict_copies(books: Path) -> list[Path]:
    files = (path for path in _candidates(books) if ".json" in path.name.lower() and path.is_file())
    return sorted(path for path in files if not _is_the_original(books, path))


def read_copy(books: Path, path: Path) -> Duel | Roster | StoredHouseRules:
    if path.parent != books:
        return decode_duel(read_bytes(path))
    return ROSTER.read(path) if ROSTER.kind in path.name.lower() else HOUSE_RULES.read(path)


def discard(path: Path) -> None:
    """For a copy whose content is now kept elsewhere."""
    with failing_as(f"{path} could not be removed"):
        path.unlink(missing_ok=True)


def keep_as_replaced(books: Path, name: str, content: bytes) -> Path:
    """Keeps the roster or the house rules that gave way, as a file that Import takes."""
    with failing_as("the copy that gives way could not be kept"):
        (books / REPLACED).mkdir(exist_ok=True)
    path = books / REPLACED / f"{time_in_name(datetime.now(UTC))} {name}"
    write_atomically(path, content)
    return path


def copy_differences(source: Path, books: Path, progress: Progress) -> None:
    """Each duel, roster or set of house rules in `source` that `books` lacks as it is becomes a conflict copy."""
    names = [f"{DUELS}/{name}" for name in names_in(source / DUELS) if STORED_NAME.fullmatch(name)]
    names += ROSTER.name, HOUSE_RULES.name
    with failing_as(f"the data in {source.parent} cannot be read"):
        for done, name in enumerate(names):
            progress(done, len(names))
            theirs, mine = source / name, books / name
            if theirs.exists() and not (mine.exists() and filecmp.cmp(theirs, mine)):
                copy_atomically(theirs, conflict_name(mine))


def _candidates(books: Path) -> Iterator[Path]:
    for name in _visible(names_in(books)):
        if name == DUELS:
            odd = (each for each in names_in(books / name) if not STORED_NAME.fullmatch(each))
            yield from (books / name / each for each in _visible(odd))
        elif name.lower().startswith(DUELS):  # the whole folder was doubled, as "duels 2"
            yield from (books / name / each for each in _visible(names_in(books / name)))
        elif name not in DATABASE_FILES and any(file.kind in name.lower() for file in (ROSTER, HOUSE_RULES)):
            yield books / name


def _is_the_original(books: Path, path: Path) -> bool:
    """A link, or a disk that ignores case, shows the one file under a second name. Discarding that would delete it."""
    name = path.name.lower()
    if name not in DATABASE_FILES and not STORED_NAME.fullmatch(name):
        return False
    try:
        return path.samefile(books / name if name in DATABASE_FILES else books / DUELS / name)
    except OSError:
        return False


def _visible(names: Iterable[str]) -> Iterator[str]:
    """Not the files that a sync program is still writing, nor a system's own."""
    return (name for name in names if not name.startswith((".", "~")) and not name.lower().endswith(_PARTIAL))
