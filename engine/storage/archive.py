"""The backup file: a zip of the books, with a list of the duels that belong to it."""

import re
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from engine.errors import MalformedError, StorageError
from engine.limits import FILE_BYTES
from engine.reading import check_format, parse_json, shaped
from engine.storage.atomic import failing_as, replacing, write_atomically
from engine.storage.database import MOST_BYTES
from engine.storage.kept_files import KEPT_FILES
from engine.storage.layout import BIN, DUELS, Progress, Stamp, duel_files
from engine.words import quoted

FORMAT = "duelsheet-backup"
VERSION = 1
CONTENTS = "backup.json"
PACKS = "packs"

_DUEL_NAME = re.compile(rf"({DUELS}|{BIN})/([0-9a-f-]{{36}}|id-[0-9a-f]{{32}})(\.[0-9]{{1,9}})?\.duel\.json")


class Held(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Where a backup's copy of a duel is, and the stamp of the file that it was made from."""

    stamp: Stamp
    pack: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{0,32}\Z")] = ""  # empty: in the backup file itself


class _Contents(msgspec.Struct):
    duels: dict[str, Held]


def duels_to_back_up(books: Path) -> dict[str, Stamp]:
    found = {f"{shelf}/{name}": stamp for shelf in (DUELS, BIN) for name, stamp in duel_files(books / shelf).items()}
    return {name: stamp for name, stamp in found.items() if _DUEL_NAME.fullmatch(name) and stamp[1] <= FILE_BYTES}


@contextmanager
def writing_zip(path: Path) -> Iterator[ZipFile]:
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        yield archive


def add_duels(
    archive: ZipFile, books: Path, stamps: Mapping[str, Stamp], pack: str, progress: Progress | None
) -> dict[str, Held]:
    held = {}
    for done, (name, stamp) in enumerate(stamps.items(), 1):
        try:
            archive.writestr(name, (books / name).read_bytes())
            held[name] = Held(stamp, pack)
        except FileNotFoundError:  # the GM deleted it a moment ago
            pass
        if progress:
            progress(done, len(stamps))
    return held


def add_contents(archive: ZipFile, kept: Mapping[str, bytes], duels: Mapping[str, Held]) -> None:
    archive.writestr(CONTENTS, msgspec.json.encode({"format": FORMAT, "version": VERSION, "duels": duels}))
    for name, content in kept.items():
        archive.writestr(name, content)


def contents_of(path: Path) -> tuple[dict[str, bytes], dict[str, Held]]:
    """A backup's settings, roster and house rules, and the list of its duels."""
    with _reading(path), ZipFile(path) as archive:
        if CONTENTS not in archive.namelist():
            raise MalformedError("this is not a Duel Sheet backup")
        raw = parse_json(_entry(archive, CONTENTS, MOST_BYTES))
        check_format(raw, FORMAT, VERSION, "backup")
        duels = shaped(raw, _Contents, "the backup's list of duels").duels
        for name in (*duels, *(set(archive.namelist()) - {CONTENTS, *KEPT_FILES, f"{DUELS}/", f"{BIN}/"})):
            if not _DUEL_NAME.fullmatch(name):
                raise MalformedError(f"the backup holds {quoted(name)}, which is none of Duel Sheet's files")
        return {name: _entry(archive, name, MOST_BYTES) for name in KEPT_FILES}, duels


def unpack(path: Path, books: Path, progress: Progress | None) -> None:
    """Writes a backup's files into an empty books folder."""
    kept, duels = contents_of(path)
    with _reading(path), ExitStack() as stack:
        sources = {}
        for pack in {held.pack for held in duels.values()}:
            source = path.parent / PACKS / f"{pack}.zip" if pack else path
            if not source.exists():
                raise MalformedError(f"this automatic backup needs the whole “{PACKS}” folder that was beside it")
            sources[pack] = stack.enter_context(ZipFile(source))
        needed = sum(_size(sources[held.pack], name, FILE_BYTES) for name, held in duels.items())
        if needed > shutil.disk_usage(books).free:
            raise StorageError(f"the disk has no room for the {needed // 1024 // 1024:,} MB that the backup holds")
        for name, content in kept.items():
            write_atomically(books / name, content)
        for done, (name, held) in enumerate(duels.items(), 1):
            write_atomically(books / name, _entry(sources[held.pack], name, FILE_BYTES))
            if progress:
                progress(done, len(duels))


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    with failing_as(f"{quoted(path.name)} cannot be read"):
        try:
            yield
        except FileNotFoundError:
            raise StorageError(f"there is no file {quoted(path.name)}") from None
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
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
