"""The tournaments, and the deleted ones. Their database is opened on first use, so that a start does not read it."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct, to_builtins
from msgspec.structs import replace
from tinydb import Query

from engine.club.character import new_id
from engine.club.summary import Summary, time_order
from engine.club.tournaments.bracket import Bracket, bracket_of
from engine.club.tournaments.duel_results import with_duel_results
from engine.club.tournaments.models import Tournament, check_tournament
from engine.conversion import convert
from engine.errors import ConflictError, DuelSheetError, MalformedError, StorageError
from engine.formats.tournament_file import tournament_from_document, tournament_to_document, unchecked_tournament
from engine.storage.database import Database, Schema, open_database
from engine.storage.database_store import DatabaseStore
from engine.storage.duel_store import DuelStore, Imported
from engine.storage.folder import Data, DataFolder
from engine.storage.layout import TOURNAMENTS_FILE, Progress
from engine.words import quoted

_CURRENT, _DELETED, _DRAFT = "tournaments", "deleted", "draft"


class DeletedTournament(Struct, frozen=True):
    tournament: Tournament
    at: datetime
    number: int  # of its document


class StoredTournaments(Struct, frozen=True):
    current: dict[str, Tournament]  # by id, the newest first
    deleted: tuple[DeletedTournament, ...]  # the last deleted first
    draft: Tournament | None  # the set-up of a new one, as far as the GM has come


_last_read: WeakKeyDictionary[Database[Any], dict[tuple[str, int], tuple[Any, Tournament]]] = WeakKeyDictionary()


def _read(database: Database[StoredTournaments]) -> StoredTournaments:
    """Every save reads the tables back, so a document that has not changed is not converted again."""
    before, now = _last_read.get(database, {}), {}
    current, deleted = [], []
    for table in (_CURRENT, _DELETED):
        for document in database.table(table):
            place, known = f"“{table}” {document.doc_id}", before.get((table, document.doc_id))
            if known is None or known[0] != document:
                known = document, _tournament_in(document, place)
            now[table, document.doc_id] = known
            if table == _CURRENT:
                current.append(known[1])
            else:
                at = convert(document.get("deleted"), datetime, f"{place} “deleted”")
                deleted.append(DeletedTournament(known[1], at, document.doc_id))
    _last_read[database] = now
    current.sort(key=lambda tournament: time_order(tournament.started))
    return StoredTournaments({each.id: each for each in reversed(current)}, tuple(reversed(deleted)), _draft(database))


def _draft(database: Database[StoredTournaments]) -> Tournament | None:
    """One that cannot be read must not bar the tournaments."""
    with suppress(DuelSheetError):
        for document in database.table(_DRAFT):
            return replace(unchecked_tournament({"name": ""} | dict(document)), id="", results=())
    return None


def _tournament_in(document: Mapping[str, Any], place: str) -> Tournament:
    try:
        return tournament_from_document(dict(document))
    except DuelSheetError as error:
        raise MalformedError(f"{place}: {error.cause}") from None


TOURNAMENTS = Schema(TOURNAMENTS_FILE, {_CURRENT: [], _DELETED: []}, _read)


class TournamentStore(DatabaseStore[StoredTournaments]):
    """Making one raises DamagedError if its file cannot be read."""

    schema, data = TOURNAMENTS, Data.TOURNAMENTS

    def __init__(self, folder: DataFolder, duels: DuelStore) -> None:
        super().__init__(folder)
        folder.check()
        self._duels, self.database = duels, open_database(TOURNAMENTS, folder.root)
        self._by_duel: tuple[StoredTournaments, dict[str, Tournament]] | None = None

    # Reading

    @property
    def current(self) -> dict[str, Tournament]:
        """By id, the newest first. The winners of their duels may be out of date: `bracket` reads those afresh."""
        return self.database.value.current

    @property
    def deleted(self) -> tuple[DeletedTournament, ...]:
        return self.database.value.deleted

    @property
    def draft(self) -> Tournament | None:
        return self.database.value.draft

    def names(self) -> dict[str, str]:
        """By id, the newest first."""
        return {key: tournament.name for key, tournament in self.current.items()}

    def by_duel(self) -> Mapping[str, Tournament]:
        """The tournament of each duel that has one, by the duel's id. It is the same object until one changes."""
        if self._by_duel is None or self._by_duel[0] is not self.database.value:
            found = {duel: each for each in self.current.values() for duel in each.duel_ids}
            self._by_duel = self.database.value, found
        return self._by_duel[1]

    def bracket(
        self,
        tournament: Tournament,
        progress: Progress | None = None,
        supposing: Mapping[str, Summary | None] | None = None,
    ) -> Bracket:
        """With the winners of its duels as the records have them. In `supposing`, None is for a duel deleted."""
        wanted = set(tournament.duel_ids)
        if not wanted:
            return bracket_of(tournament)
        known: dict[str, Summary | None] = {duel.id: duel for duel in self._duels.summaries_of(wanted, progress)}
        if wanted - known.keys():
            known = dict.fromkeys(duel.id for duel in self._duels.deleted(progress)) | known
        known |= supposing or {}
        return bracket_of(with_duel_results(tournament, {key: duel for key, duel in known.items() if duel}, known))

    def outdated(self) -> list[Tournament]:
        """With their winners written out, those that are stored otherwise. It leaves out what cannot be read."""
        found = []
        for stored in self.current.values():
            with suppress(DuelSheetError):
                if (read := self.bracket(stored).tournament) != stored:
                    found.append(read)
        return found

    # Writing

    def save(self, tournament: Tournament, *, clear_draft: bool = False) -> Tournament:
        """One without an id is given one."""
        tournament = replace(tournament, id=tournament.id or new_id())
        try:
            with self._changing() as database:
                self._put(database, tournament)
                if clear_draft:
                    database.table(_DRAFT).truncate()
        except MalformedError:
            check_tournament(tournament)  # the same refusal, without its place in the database
            raise
        return tournament

    def save_draft(self, draft: Tournament) -> None:
        with self._changing() as database:
            database.table(_DRAFT).truncate()
            database.table(_DRAFT).insert(tournament_to_document(draft))

    def delete(self, tournament_id: str) -> None:
        """Its duels stay in the records."""
        if tournament_id not in self.current:
            raise StorageError(f"there is no tournament with the id {quoted(tournament_id)}")
        with self._changing() as database:
            self._keep_as_deleted(database, self.current[tournament_id])
            database.table(_CURRENT).remove(Query().id == tournament_id)

    def restore(self, deleted: DeletedTournament) -> None:
        """A copy that is in the records changes places with it."""
        if deleted not in self.deleted:
            raise StorageError(f"{quoted(deleted.tournament.name)} is no longer among the deleted tournaments")
        with self._changing() as database:
            database.table(_DELETED).remove(doc_ids=[deleted.number])
            self._put_over(database, deleted.tournament)

    def import_tournament(self, tournament: Tournament, *, take: bool | None = None) -> Imported:
        """`take` settles a conflict with the stored copy, which without it raises ConflictError.

        There is no conflict if one copy only has more results. Whichever gives way is kept among the deleted.
        """
        stored = self.current.get(tournament.id)
        if stored:
            if self.bracket(stored).tournament == self.bracket(tournament).tournament:
                return "same"
            further = self._continues(tournament, stored)
            if take is None and not (further or self._continues(stored, tournament)):
                raise ConflictError(stored)
            if not (further if take is None else take):
                self.add_to_deleted(tournament)
                return "kept"
        with self._changing() as database:
            self._put_over(database, tournament)
        return "replaced" if stored else "added"

    def merge(self, other: StoredTournaments) -> dict[str, Imported]:
        """Takes in a second copy of the database, and gives what became of each tournament, by name.

        Where two copies conflict, this one stands. One that is deleted here stays deleted.
        """
        outcomes: dict[str, Imported] = {}
        deleted = [each.tournament for each in self.deleted]
        with self._folder.writing():
            for tournament in (each for each in other.current.values() if each not in deleted):
                try:
                    if tournament.id not in self.current and any(each.id == tournament.id for each in deleted):
                        raise ConflictError(tournament)
                    outcome = self.import_tournament(tournament)
                except ConflictError:
                    outcome = "kept"
                    self.add_to_deleted(tournament)
                if outcome != "same":
                    outcomes[tournament.name] = outcome
            for each in reversed(other.deleted):
                if each.tournament not in (*deleted, *self.current.values()):
                    self.add_to_deleted(each.tournament)
        return outcomes

    def add_to_deleted(self, tournament: Tournament) -> None:
        with self._changing() as database:
            self._keep_as_deleted(database, tournament)

    def _continues(self, longer: Tournament, shorter: Tournament) -> bool:
        """The shorter may have been copied in the middle of a duel, whose end the longer has."""
        by_duel = {result.duel: result for result in longer.results}
        caught_up = tuple(by_duel.get(each.duel, each) if each.is_open else each for each in shorter.results)
        start = replace(longer, results=longer.results[: len(caught_up)])
        return self.bracket(start).tournament == self.bracket(replace(shorter, results=caught_up)).tournament

    def _put_over(self, database: Database[StoredTournaments], tournament: Tournament) -> None:
        if stored := self.current.get(tournament.id):
            self._keep_as_deleted(database, stored)
        self._put(database, tournament)

    def _put(self, database: Database[StoredTournaments], tournament: Tournament) -> None:
        def rewrite(document: Any) -> None:
            """Keys that this version does not know stay."""
            for key in Tournament.__struct_fields__:
                document.pop(key, None)
            document.update(tournament_to_document(tournament))

        if not database.table(_CURRENT).update(rewrite, Query().id == tournament.id):
            database.table(_CURRENT).insert(tournament_to_document(tournament))

    def _keep_as_deleted(self, database: Database[StoredTournaments], tournament: Tournament) -> None:
        table = database.table(_DELETED)
        twins = (each.number for each in self.deleted if each.tournament == tournament)
        table.remove(doc_ids=[number for number in twins if table.contains(doc_id=number)])
        at = to_builtins(datetime.now().astimezone())
        table.insert(tournament_to_document(tournament) | {"deleted": at})
