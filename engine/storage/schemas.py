"""The three database files together: opening them, and mending one that is damaged."""

from pathlib import Path
from typing import Any

from engine.errors import DamagedError
from engine.storage import layout
from engine.storage.atomic import copy_atomically, failing_as
from engine.storage.database import Database, Schema, last_good, open_database, spare_of
from engine.storage.house_rules_store import HOUSE_RULES
from engine.storage.lock import take_lock
from engine.storage.roster_store import ROSTER
from engine.storage.settings_store import SETTINGS

SCHEMAS: dict[str, Schema[Any]] = {schema.file: schema for schema in (SETTINGS, ROSTER, HOUSE_RULES)}


def open_databases(root: Path) -> dict[str, Database[Any]]:
    """By file name. Newer data is found out before any damage, since it must not be repaired."""
    databases, damage = {}, []
    for name, schema in SCHEMAS.items():
        try:
            databases[name] = open_database(schema, root)
        except DamagedError as error:
            damage.append(error)
    if damage:
        raise damage[0]
    return databases


def recover(error: DamagedError, *, use_last_good: bool) -> Path:
    """Keeps the damaged file aside, and says where. The last good copy, or nothing, takes its place."""
    with failing_as(f"{error.path} could not be moved out of the way"), take_lock(error.path.parents[1] / layout.LOCK):
        return put_aside(SCHEMAS[error.path.name], error.path, use_last_good=use_last_good)


def put_aside(schema: Schema[Any], path: Path, *, use_last_good: bool) -> Path:
    """As `recover`, for one who holds the folder's lock."""
    spare, folder = spare_of(path), path.parents[1]
    with failing_as(f"{path} could not be moved out of the way"):
        kept = layout.keep_aside(path, folder) if path.exists() else folder / layout.DAMAGED
        if use_last_good and last_good(schema, path):
            copy_atomically(spare, path)
        elif spare.exists():
            layout.keep_aside(spare, folder)
    return kept
