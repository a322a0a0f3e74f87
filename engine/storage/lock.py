"""One writer at a time. The system holds the lock, so it ends with its process however that ends."""

import sys
from pathlib import Path
from typing import BinaryIO

from engine.errors import InUseError
from engine.long_paths import usable

# Not the filelock package: importing it would cost every start more than opening the store does.
if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO) -> None:
        file.seek(0)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def take_lock(path: Path) -> BinaryIO:
    """The lock lasts until the file that is returned is closed."""
    file = usable(path).open("ab")
    try:
        _lock(file)
    except OSError as error:
        file.close()
        if isinstance(error, BlockingIOError | PermissionError) or error.errno == 0:  # Wine gives no cause
            cause = f"the data in {path.parent} is in use by another Duel Sheet window or command; close that first"
            raise InUseError(cause) from None
        raise
    return file
