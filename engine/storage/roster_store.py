"""The characters, the deleted ones, and which duels are whose."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct, to_builtins
from tinydb import Query
from tinydb.table import Document

from engine.club.character import Character, character_from_document, character_to_document, check_character
from engine.club.ledger import Ledger
from engine.club.matching import Claim, Deleted, Matcher
from engine.club.summary import summary_of
from engine.conversion import convert
from engine.duel.duel import Duel
from engine.storage.database import Database, Schema
from engine.storage.database_store import DatabaseStore
from engine.storage.duel_store import DuelStore
from engine.storage.folder import Data, DataFolder
from engine.storage.house_rules_store import HouseRulesStore
from engine.storage.layout import ROSTER_FILE, Progress, reporting

_TABLES = CHARACTERS, DELETED, CLAIMS = "characters", "deleted", "claims"


class Roster(Struct, frozen=True):
    """Each field is a table."""

    characters: tuple[Character, ...]
    deleted: tuple[Deleted, ...]  # the last deleted first
    claims: tuple[Claim, ...]


_last_read: WeakKeyDictionary[Database[Roster], dict[int, tuple[Document, Character]]] = WeakKeyDictionary()


def _read(database: Database[Roster]) -> Roster:
    tables = {name: database.table(name).all() for name in database.table_names() & set(_TABLES)}
    # The characters are read one by one below, so they are left out here.
    roster = convert(tables | {CHARACTERS: []} if CHARACTERS in tables else tables, Roster)
    characters = _characters(database, tables[CHARACTERS])
    deleted = [
        Deleted(character_from_document(each["character"], f"“{DELETED}” {number} “character”"), item.at)
        for number, (each, item) in enumerate(zip(tables[DELETED], roster.deleted, strict=True), 1)
    ]
    return Roster(characters, tuple(deleted), roster.claims)


def _characters(database: Database[Roster], documents: list[Document]) -> tuple[Character, ...]:
    """Every save reads the tables back, so a document that has not changed is not converted again."""
    before, now = _last_read.get(database, {}), {}
    for number, document in enumerate(documents, 1):
        known = before.get(document.doc_id)
        if known is None or known[0] != document:
            known = document, character_from_document(document, f"“{CHARACTERS}” {number}")
        now[document.doc_id] = known
    _last_read[database] = now
    return tuple(character for _, character in now.values())


ROSTER = Schema(ROSTER_FILE, {name: [] for name in _TABLES}, _read)


class RosterStore(DatabaseStore[Roster]):
    schema, data = ROSTER, Data.ROSTER

    def __init__(self, folder: DataFolder, duels: DuelStore, house_rules: HouseRulesStore) -> None:
        super().__init__(folder)
        self._duels, self._house_rules = duels, house_rules
        self._matching: tuple[Roster, Matcher] | None = None

    @property
    def current(self) -> Roster:
        return self.database.value

    @property
    def characters(self) -> dict[str, Character]:
        return {character.id: character for character in self.current.characters}

    def deleted(self) -> list[tuple[Character, datetime]]:
        """The last deleted first. Saving one brings it back."""
        return [(item.character, item.at) for item in self.current.deleted]

    def save(self, *characters: Character, progress: Progress | None = None) -> None:
        for character in characters:
            check_character(character)
        saved = {character.id: character for character in characters}
        claims = self._claims_before(self.characters | saved, progress)
        present = self.characters

        def rewrite(document: Any) -> None:
            """Keys that this version does not know stay."""
            old, new = present[document["id"]], saved[document["id"]]
            for key in character_to_document(old):
                document.pop(key, None)
            document.update(character_to_document(new))

        with self._changing() as database:
            database.table(CHARACTERS).update(rewrite, Query().id.test(saved.__contains__))
            database.table(CHARACTERS).insert_multiple(
                character_to_document(saved[key]) for key in saved if key not in present
            )
            database.table(DELETED).remove(Query().character.id.test(saved.__contains__))
            database.table(CLAIMS).insert_multiple(to_builtins(claims))

    def delete(self, character_id: str, progress: Progress | None = None) -> None:
        others = {key: character for key, character in self.characters.items() if key != character_id}
        claims, with_that_id = self._claims_before(others, progress), Query().id == character_id
        with self._changing() as database:
            at, found = to_builtins(datetime.now().astimezone()), database.table(CHARACTERS).search(with_that_id)
            earlier = [dict(each) for each in database.table(DELETED)]
            database.table(DELETED).truncate()
            database.table(DELETED).insert_multiple(
                [*({"character": dict(each), "at": at} for each in found), *earlier]
            )
            database.table(CHARACTERS).remove(with_that_id)
            database.table(CLAIMS).insert_multiple(to_builtins(claims))

    def save_history(self, deleted: Iterable[Deleted], claims: Iterable[Claim]) -> None:
        """In place of the deleted characters and the claims that there are."""
        with self._changing() as database:
            database.table(DELETED).truncate()
            database.table(DELETED).insert_multiple(
                {"character": character_to_document(item.character), "at": to_builtins(item.at)} for item in deleted
            )
            database.table(CLAIMS).truncate()
            database.table(CLAIMS).insert_multiple(map(to_builtins, claims))

    def matcher(self) -> Matcher:
        roster = self.current
        if self._matching is None or self._matching[0] is not roster:
            self._matching = roster, Matcher(self.characters, roster.claims, roster.deleted)
        return self._matching[1]

    def characters_in(self, duel: Duel) -> tuple[str, ...]:
        """The id of the character that each fighter is paid as, or "" for one who is not on the roster."""
        return self.matcher().characters_in(summary_of(duel))

    def ledger(self, progress: Progress | None = None) -> Ledger:
        return self._duels.ledger(self.matcher(), self._house_rules.current.tables, progress)

    @contextmanager
    def _changing(self) -> Iterator[Database[Roster]]:
        """A document that another program added may have no id. It gets the one it was read with, to be found by."""
        with super()._changing() as database:
            table = database.table(CHARACTERS)
            for document, character in zip(table.all(), self.current.characters, strict=True):
                if document.get("id") != character.id:
                    table.update({"id": character.id}, doc_ids=[document.doc_id])
            yield database

    def _claims_before(self, roster: Mapping[str, Character], progress: Progress | None) -> list[Claim]:
        at_risk = self.matcher().names_at_risk(roster)
        if not at_risk:
            return []
        duels = [*self._duels.records(progress), *self._duels.deleted(progress)]
        return self.matcher().claims_for(at_risk, reporting(duels, progress))
