"""Errors whose text is written for a GM to read."""

from datetime import datetime
from pathlib import Path
from typing import Any


class DuelSheetError(Exception):
    """Something was refused or could not be done. The message names the cause."""

    def __init__(self, cause: str, *, entry: int | None = None) -> None:
        super().__init__(cause if entry is None else f"log entry {entry}: {cause}")
        self.cause = cause
        self.entry = entry  # the log entry at fault, counted from 1


class MalformedError(DuelSheetError):
    """The input cannot be read as what it should be."""


class NewerVersionError(MalformedError):
    """The data was made by a later release, and must be left untouched."""


class IllegalError(DuelSheetError):
    """The input is readable, but the rules do not allow it."""


class StorageError(DuelSheetError):
    """A file could not be read or written."""


class InUseError(StorageError):
    """Another window or command is writing to the data folder."""


class FolderGoneError(StorageError):
    """The data folder has been moved, renamed or unplugged."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"the data folder {folder} is gone; it may have been moved, renamed or unplugged")
        self.folder = folder


class ChangedOutsideError(DuelSheetError):
    """Another program has replaced a duel's file. Both copies are kept, and the change is not made."""

    def __init__(self) -> None:
        super().__init__("another program has replaced the file of this duel, so your last step was not saved")


class CancelledError(DuelSheetError):
    """Whoever asked for the work does not want it any more."""


class DamagedError(StorageError):
    """One of the data folder's own files is not as the app left it."""

    def __init__(self, cause: str, path: Path, what: str, last_good: datetime | None) -> None:
        super().__init__(cause)
        self.path = path
        self.what = what  # "settings", "roster" or "house rules"
        self.last_good = last_good  # when the copy that can take its place was saved


class ConflictError(DuelSheetError):
    """A duel that is being imported is in the records already, and the logs do not show which copy should stand."""

    def __init__(self, stored: Any) -> None:
        super().__init__("the records hold a different copy of this duel")
        self.stored = stored  # a Duel, which this module lies too low to name
