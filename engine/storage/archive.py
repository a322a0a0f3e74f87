"""The backup file: a zip of the user's data, with a list of the files that belong to it."""

import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from engine.club.character import PICTURE_NAME
from engine.conversion import convert
from engine.errors import FolderGoneError, MalformedError, StorageError
from engine.formats.file_kinds import FileKind, kind_of_file, refuse_other_kinds
from engine.formats.parsing import check_format, parse_json
from engine.limits import FILE_BYTES
from engine.storage.atomic import failing_as, replacing, write_atomically
from engine.storage.database import MOST_BYTES
from engine.storage.layout import (
    DATABASES,
    DELETED_DUELS,
    DELETED_NAME,
    DUELS,
    PORTRAITS,
    ROSTER_FILE,
    STORED_NAME,
    Progress,
    Stamp,
    conflict_name,
    reporting,
    stamp_of,
    user_files,
)
from engine.words import quoted

FORMAT = "duelsheet-backup"
VERSION = 2  # adds `files`; a backup that has none is written as version 1
CONTENTS = "backup.json"
PACKS = "packs"

_DUEL_NAME = re.compile(rf"{DUELS}/{STORED_NAME.pattern}|{DELETED_DUELS}/{DELETED_NAME.pattern}")
_PICTURE = re.compile(rf"{PORTRAITS}/{PICTURE_NAME.pattern}")
# What would lead out of the folder, or cannot be a name in a zip.
_UNFIT_NAME = re.compile(r"(?:\A|/)\.{0,2}(?:/|\Z)|[\\\0\ud800-\udfff]|\A[A-Za-z]:")
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x01-\x1f]|[. ](?=/|\Z)')


class Held(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Where a backup's copy of a file is, and the stamp of the file that it was made from."""

    stamp: Stamp
    pack: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{0,32}\Z")] = ""  # empty: in the backup file itself


class _Contents(msgspec.Struct):
    duels: dict[str, Held]
    files: dict[str, Held] = {}  # all else


class Holdings(msgspec.Struct, frozen=True):
    duels: int
    deleted_duels: int
    characters: int
    other_files: int
    monsters: int = 0
    line_ups: int = 0
    pictures: int = 0


def files_to_back_up(root: Path, progress: Progress | None = None) -> dict[str, Stamp]:
    """Whatever is there, known to this version or not. The settings, roster and house rules come from memory."""
    found = reporting(user_files(root, progress).items(), progress)
    return {name: stamp for name, stamp in found if name not in DATABASES and _fits_a_backup(name)}


@contextmanager
def writing_zip(path: Path) -> Iterator[ZipFile]:
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        yield archive


def add_files(
    archive: ZipFile, root: Path, stamps: Mapping[str, Stamp], pack: str, progress: Progress | None
) -> dict[str, Held]:
    held = {}
    for done, name in enumerate(stamps, 1):
        # Not a file if it was deleted a moment ago, or is a link to a folder.
        with suppress(FileNotFoundError):
            if (root / name).is_file():
                with (root / name).open("rb") as file:
                    stamp = stamp_of(os.fstat(file.fileno()))
                    with archive.open(name, "w", force_zip64=stamp[1] > MOST_BYTES) as member:
                        shutil.copyfileobj(file, member)
                held[name] = Held(stamp, pack)
        if progress:
            progress(done, len(stamps))
    if not root.is_dir():
        raise FolderGoneError(root.parent)
    return held


def add_contents(archive: ZipFile, kept: Mapping[str, bytes], held: Mapping[str, Held]) -> None:
    duels = {name: each for name, each in held.items() if _DUEL_NAME.fullmatch(name)}
    contents = {"format": FORMAT, "version": 1, "duels": duels}
    if others := {name: each for name, each in held.items() if name not in duels}:
        contents |= {"version": VERSION, "files": others}
    archive.writestr(CONTENTS, msgspec.json.encode(contents))
    for name, content in kept.items():
        archive.writestr(name, content)


def contents_of(path: Path) -> tuple[dict[str, bytes], dict[str, Held]]:
    """A backup's settings, roster and house rules, and the list of its other files."""
    with _reading(path), ZipFile(path) as archive:
        if CONTENTS not in archive.namelist():
            raise MalformedError("this is not a Duel Sheet backup")
        raw = parse_json(_entry(archive, CONTENTS, MOST_BYTES))
        check_format(raw, FORMAT, VERSION, "backup")
        contents = convert(raw, _Contents, "the backup's list of duels")
        held = contents.files | contents.duels
        unlisted = {name for name in archive.namelist() if not name.endswith("/")} - {CONTENTS, *DATABASES, *held}
        for name in (*unlisted, *(name for name in held if name in DATABASES or not _fits_a_backup(name))):
            raise MalformedError(f"the backup holds {quoted(name)}, which is not a Duel Sheet file")
        return {name: _entry(archive, name, MOST_BYTES) for name in DATABASES}, held


def holdings_of(path: Path) -> Holdings:
    kept, held = contents_of(path)
    duels = [name for name in held if _DUEL_NAME.fullmatch(name)]
    deleted = sum(name.startswith(DELETED_DUELS) for name in duels)
    roster = convert(parse_json(kept[ROSTER_FILE]), dict[str, dict[str, object]], "the roster in the backup")
    characters, monsters, line_ups = (len(roster.get(table, ())) for table in ("characters", "monsters", "line_ups"))
    pictures = sum(bool(_PICTURE.fullmatch(name)) for name in held)
    others = len(held) - len(duels) - pictures
    return Holdings(len(duels) - deleted, deleted, characters, others, monsters, line_ups, pictures)


def unpack(path: Path, root: Path, progress: Progress | None) -> None:
    """Writes a backup's files into an empty folder."""
    kept, held = contents_of(path)
    with _reading(path), ExitStack() as stack:
        sources = {}
        for pack in {each.pack for each in held.values()}:
            source = path.parent / PACKS / f"{pack}.zip" if pack else path
            if not source.exists():
                raise MalformedError(f"this automatic backup needs the whole “{PACKS}” folder that was beside it")
            sources[pack] = stack.enter_context(ZipFile(source))
        needed = sum(_size(sources[each.pack], name, max(FILE_BYTES, each.stamp[1])) for name, each in held.items())
        if needed > shutil.disk_usage(root).free:
            raise StorageError(f"the disk has no room for the {needed // 1024 // 1024:,} MB that the backup holds")
        for name, content in kept.items():
            write_atomically(root / name, content)
        for done, (name, each) in enumerate(held.items(), 1):
            target = _free_path(root, name)
            with failing_as(f"{quoted(name)} could not be restored"):
                target.parent.mkdir(parents=True, exist_ok=True)
                with sources[each.pack].open(name) as member, replacing(target) as file:
                    shutil.copyfileobj(member, file)  # zipfile checks the sum, and gives no more than was stated
            if progress:
                progress(done, len(held))


def _fits_a_backup(name: str) -> bool:
    return name != CONTENTS and not _UNFIT_NAME.search(name)


def _free_path(root: Path, name: str) -> Path:
    """Another system may allow names that this one does not, or tell apart two that this one takes for the same."""
    path = root / (_NOT_ON_WINDOWS.sub("_", name) if sys.platform == "win32" else name)
    return conflict_name(path) if path.exists() else path


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    with failing_as(f"{quoted(path.name)} cannot be read"):
        try:
            yield
        except FileNotFoundError:
            raise StorageError(f"there is no file {quoted(path.name)}") from None
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            refuse_other_kinds(kind_of_file(path), FileKind.BACKUP)
            raise MalformedError("this file is damaged, or is not a Duel Sheet backup") from None


def _size(archive: ZipFile, name: str, most: int) -> int:
    try:
        entry = archive.getinfo(name)
    except KeyError:
        raise MalformedError(f"the backup is incomplete: {quoted(name)} is missing") from None
    if entry.file_size > most:
        raise MalformedError(f"{quoted(name)} in the backup is over the limit of {most // 1024 // 1024} MB")
    if entry.flag_bits & 1 or entry.compress_type > ZIP_DEFLATED:
        raise MalformedError("this zip file has a password, or is packed in a way that Duel Sheet does not use")
    return entry.file_size


def _entry(archive: ZipFile, name: str, most: int) -> bytes:
    size = _size(archive, name, most)
    with archive.open(name) as file:
        return file.read(size + 1)  # reaches the end, which checks the sum, but never unpacks more than was stated
