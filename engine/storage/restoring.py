"""Restoring a backup: it is unpacked and checked beside the books, which it then replaces whole."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from engine.club.character import check_character
from engine.errors import DuelSheetError, MalformedError, NewerVersionError
from engine.storage.archive import unpack
from engine.storage.atomic import failing_as, rename
from engine.storage.backups import back_up_before_restore, clear_restore_leftovers
from engine.storage.database_files import DATABASE_FILES, ROSTER
from engine.storage.duel_store import DuelStore
from engine.storage.layout import BOOKS, OUTGOING, RESTORED, Progress, create_folders

_STAGES = 4
_STEPS = 1000  # of each stage


def restore(backup: Path, folder: Path, kept: Mapping[str, bytes], progress: Progress | None) -> None:
    books, restored, outgoing = folder / BOOKS, folder / RESTORED, folder / OUTGOING
    with failing_as("the backup could not be restored"):
        clear_restore_leftovers(folder)
        try:
            create_folders(restored)
            unpack(backup, restored, _stage(progress, 0))
            _check(restored, _stage(progress, 1))
            back_up_before_restore(folder, kept, _stage(progress, 2))
            rename(books, outgoing)
            try:
                rename(restored, books)
            except OSError:
                rename(outgoing, books)
                raise
        finally:
            # The restore has been made or has failed by now. What is not cleared here goes with the next backup.
            with suppress(OSError, DuelSheetError):
                clear_restore_leftovers(folder, _stage(progress, 3))


def _check(restored: Path, progress: Progress | None) -> None:
    for name, file in DATABASE_FILES.items():
        try:
            file.save(restored, file.read(restored / name))
        except MalformedError as error:
            raise type(error)(f"{name} in the backup: {error}") from None
    for character in ROSTER.read(restored / ROSTER.name).characters:
        check_character(character)
    # A duel that was unreadable when it was backed up comes back as it was; it must not bar the rest.
    index = DuelStore(restored, write=True).index
    index.records(progress)
    if index.newer_duels():
        raise NewerVersionError("this backup holds duels made by a newer Duel Sheet; update the app to restore it")
    index.close()


def _stage(progress: Progress | None, stage: int) -> Progress | None:
    if progress is None:
        return None
    return lambda done, total: progress(stage * _STEPS + done * _STEPS // max(1, total), _STAGES * _STEPS)
