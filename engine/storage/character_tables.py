"""A pair of tables: those who are on a list, and those deleted from it. The characters have one, as do the monsters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import to_builtins
from tinydb import Query
from tinydb.table import Document

from engine.club.character import Character, character_from_document, character_to_document
from engine.club.matching import Deleted
from engine.conversion import convert
from engine.storage.database import Database

_Converted = dict[int, tuple[Document, Character]]


@dataclass(frozen=True)
class CharacterTables:
    present: str
    deleted: str
    _last_read: WeakKeyDictionary[Database[Any], _Converted] = field(default_factory=WeakKeyDictionary)

    def read(self, database: Database[Any]) -> tuple[Character, ...]:
        """Every save reads the tables back, so a document that has not changed is not converted again."""
        before, now = self._last_read.get(database, {}), {}
        for number, document in enumerate(database.table(self.present).all(), 1):
            known = before.get(document.doc_id)
            if known is None or known[0] != document:
                known = document, character_from_document(dict(document), f"“{self.present}” {number}")
            now[document.doc_id] = known
        self._last_read[database] = now
        return tuple(character for _, character in now.values())

    def read_deleted(self, database: Database[Any]) -> tuple[Deleted, ...]:
        deleted = []
        for number, document in enumerate(database.table(self.deleted).all(), 1):
            place = f"“{self.deleted}” {number}"
            at = convert(dict(document), Deleted, place).at
            deleted.append(Deleted(character_from_document(document["character"], f"{place} “character”"), at))
        return tuple(deleted)

    def write_missing_ids(self, database: Database[Any], as_read: Iterable[Character]) -> None:
        """A document that another program added may have no id. It gets the one it was read with, to be found by."""
        table = database.table(self.present)
        for document, character in zip(table.all(), as_read, strict=True):
            if document.get("id") != character.id:
                table.update({"id": character.id}, doc_ids=[document.doc_id])

    def save(self, database: Database[Any], present: Mapping[str, Character], saved: Mapping[str, Character]) -> None:
        def rewrite(document: Any) -> None:
            """Keys that this version does not know stay."""
            old, new = present[document["id"]], saved[document["id"]]
            for key in character_to_document(old):
                document.pop(key, None)
            document.update(character_to_document(new))

        database.table(self.present).update(rewrite, Query().id.test(saved.__contains__))
        database.table(self.present).insert_multiple(
            character_to_document(saved[key]) for key in saved if key not in present
        )
        database.table(self.deleted).remove(Query().character.id.test(saved.__contains__))

    def delete(self, database: Database[Any], character_id: str) -> None:
        with_that_id = Query().id == character_id
        at, found = to_builtins(datetime.now().astimezone()), database.table(self.present).search(with_that_id)
        earlier = [dict(each) for each in database.table(self.deleted)]
        database.table(self.deleted).truncate()
        database.table(self.deleted).insert_multiple(
            [*({"character": dict(each), "at": at} for each in found), *earlier]
        )
        database.table(self.present).remove(with_that_id)

    def replace_deleted(self, database: Database[Any], deleted: Iterable[Deleted]) -> None:
        database.table(self.deleted).truncate()
        database.table(self.deleted).insert_multiple(
            {"character": character_to_document(item.character), "at": to_builtins(item.at)} for item in deleted
        )
