"""TinyDB files that carry their format and version, and are written whole and atomically."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import MemoryStorage, Storage

from engine.conversion import convert
from engine.formats.parsing import check_format, parse_json, read_bytes, whole_characters
from engine.storage.atomic import write_atomically

VERSION = 1
MOST_BYTES = 200 * 1024 * 1024

Documents = dict[str, dict[str, Any]]  # TinyDB's own form: by table, then by document number
Rows = Mapping[str, Iterable[Any]]  # by table


class AtomicStorage(Storage):
    """TinyDB's own storage rewrites its file in place, which a kill or a full disk leaves unreadable."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Documents:
        return convert(parse_json(read_bytes(self.path, MOST_BYTES)), Documents)

    def write(self, data: Documents) -> None:
        write_atomically(self.path, encoded(data))


def documents_of(kind: str, rows: Rows) -> Documents:
    """A whole database, built in memory so that a change to several tables is one write."""
    database = TinyDB(storage=MemoryStorage)
    database.table("about").insert({"format": f"duelsheet-{kind}", "version": VERSION})
    for name, table in rows.items():
        database.table(name).insert_multiple(table)
    return database.storage.read() or {}


def rows_of(kind: str, documents: Documents) -> dict[str, list[Any]]:
    check_format(documents.get("about", {}).get("1"), f"duelsheet-{kind}", VERSION, f"{kind.replace('-', ' ')} file")
    return {name: list(table.values()) for name, table in documents.items()}


def encoded(documents: Documents) -> bytes:
    with whole_characters():
        return msgspec.json.encode(documents)
