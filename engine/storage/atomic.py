"""Writing a file so that a kill or a full disk leaves either the old one or the new one."""

import errno
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.errors import StorageError
from engine.long_paths import usable
from engine.words import quoted

UNFINISHED = ".saving"
_TEMPORARY_NAME = 24  # characters

# On Windows a virus scanner or an indexer that has a file open holds up its renaming for a moment.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "the disk has no room for a file this large",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission was refused, or another program has it open",
    errno.EPERM: "permission was refused",
    errno.ENOENT: "the folder does not exist",
    errno.EISDIR: "that is a folder, not a file",
    errno.ENOTDIR: "part of the path is a file, not a folder",
    errno.EEXIST: "a file is in the place of a folder",
}


@contextmanager
def failing_as(failure: str) -> Iterator[None]:
    """Turns the system's errors into "`failure`: the cause"."""
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or str(error.strerror or error).lower()
        raise StorageError(f"{failure}: {cause}") from error


def write_atomically(path: Path, content: bytes) -> None:
    with failing_as(f"{quoted(path.name)} could not be saved"), replacing(path) as file:
        file.write(content)


def copy_atomically(source: Path, target: Path) -> None:
    source = usable(source)
    with failing_as(f"{quoted(source.name)} could not be copied"), source.open("rb") as old, replacing(target) as new:
        shutil.copyfileobj(old, new)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended well and it is on the disk."""
    path = usable(path, _TEMPORARY_NAME)
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        # A device or a pipe must be written to, never replaced.
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve() if path.is_symlink() else path
    unfinished = target.with_name(f".{os.urandom(8).hex()}{UNFINISHED}")
    try:
        with unfinished.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # not every file system has permissions
                    unfinished.chmod(stat.S_IMODE(mode) | stat.S_IWUSR)
            yield file
            file.flush()
            os.fsync(file.fileno())
        rename(unfinished, target)
    except BaseException:
        with suppress(OSError):
            unfinished.unlink()
        raise


def rename(source: Path, target: Path) -> None:
    for pause in _PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)
