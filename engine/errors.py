"""Errors whose text is written for a GM to read."""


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
