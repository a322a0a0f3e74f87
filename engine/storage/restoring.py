"""Restoring a backup: it is unpacked and checked beside the data, which it then replaces whole."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.club.character import check_character
from engine.errors import DuelSheetError, MalformedError, NewerVersionError
from engine.storage.archive import unpack
from engine.storage.atomic import failing_as, rename
from engine.storage.automatic_backups import back_up_before_restore, clear_restore_leftovers
from engine.storage.database import Database, Schema
from engine.storage.duel_store import duel_index
from engine.storage.layout import CONTENT, OUTGOING, RESTORED, Progress, create_folders
from engine.storage.payment_store import PAYMENTS
from engine.storage.roster_store import ROSTER
from engine.storage.rule_set_store import RULE_SETS
from engine.storage.schemas import SCHEMAS
from engine.storage.tournament_store import TOURNAMENTS

_STAGES = 4
_STEPS = 1000  # of each stage


def restore(backup: Path, folder: Path, kept: Mapping[str, bytes], progress: Progress | None) -> None:
    root, restored, outgoing = folder / CONTENT, folder / RESTORED, folder / OUTGOING
    with failing_as("the backup could not be restored"):
        clear_restore_leftovers(folder)
        try:
            create_folders(restored)
            unpack(backup, restored, _stage(progress, 0))
            _check(restored, _stage(progress, 1))
            back_up_before_restore(folder, kept, _stage(progress, 2))
            rename(root, outgoing)
            try:
                rename(restored, root)
            except OSError:
                rename(outgoing, root)
                raise
        finally:
            # The restore has been made or has failed by now. What is not cleared here goes with the next backup.
            with suppress(OSError, DuelSheetError):
                clear_restore_leftovers(folder, _stage(progress, 3))


def _check(restored: Path, progress: Progress | None) -> None:
    optional: dict[str, Schema[Any]] = {
        each.file: each for each in (TOURNAMENTS, RULE_SETS, PAYMENTS) if (restored / each.file).exists()
    }
    for name, schema in (SCHEMAS | optional).items():
        try:
            Database(schema, restored / name).save_spare()
        except MalformedError as error:
            if name in optional and not isinstance(error, NewerVersionError):
                continue  # it comes back as it was backed up, and its page offers to put it right
            raise type(error)(f"{name} in the backup: {error}") from None
    for character in Database(ROSTER, restored / ROSTER.file).value.characters:
        check_character(character)
    # A duel that was unreadable when it was backed up comes back as it was; it must not bar the rest.
    index = duel_index(restored, write=True)
    index.records(progress)
    if any(isinstance(error, NewerVersionError) for error in index.unreadable.values()):
        raise NewerVersionError("this backup holds duels made by a newer Duel Sheet; update the app to restore it")
    index.close()


def _stage(progress: Progress | None, stage: int) -> Progress | None:
    if progress is None:
        return None
    return lambda done, total: progress(stage * _STEPS + done * _STEPS // max(1, total), _STAGES * _STEPS)
