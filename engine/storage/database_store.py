"""What the stores of the settings, the roster and the house rules share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from engine.storage.database import Database, Schema
from engine.storage.folder import Data, DataFolder
from engine.storage.layout import Progress

T = TypeVar("T")


class DatabaseStore(Generic[T]):
    schema: Schema[T]
    data: Data
    database: Database[T]  # the DataStore opens all three together

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    @contextmanager
    def _changing(self, progress: Progress | None = None) -> Iterator[Database[T]]:
        with self._folder.writing() as changes:

            def keep_outside_change() -> None:
                # Not for the settings: nobody wants to be asked which window size to keep.
                if self.data is not Data.SETTINGS and self.database.keep_outside_change():
                    changes.data |= Data.CONFLICT_COPIES

            before = self.database.value
            with self.database.transaction(keep_outside_change, progress):
                yield self.database
            if self.database.value is not before:
                changes.data |= self.data
