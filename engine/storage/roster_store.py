"""The characters, the deleted ones, and which duels are whose. The monsters and line-ups are in the same file."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from engine.club.character import Character, check_character
from engine.club.ledger import Ledger
from engine.club.line_up import LineUp
from engine.club.matching import Claim, Deleted, Matcher
from engine.club.summary import summary_of
from engine.conversion import convert
from engine.duel.duel import Duel
from engine.storage.character_tables import CharacterTables
from engine.storage.database import Database, Schema
from engine.storage.database_store import DatabaseStore
from engine.storage.duel_store import DuelStore
from engine.storage.folder import Data, DataFolder
from engine.storage.house_rules_store import HouseRulesStore
from engine.storage.layout import ROSTER_FILE, Progress, reporting
from engine.storage.prize_cache import PrizeCache
from engine.storage.quest_stores import LINE_UPS, MONSTERS, LineUpStore, MonsterStore

CHARACTERS, CLAIMS = CharacterTables("characters", "deleted"), "claims"
_REQUIRED = CHARACTERS.present, CHARACTERS.deleted, CLAIMS
_OF_VERSION_2 = MONSTERS.present, MONSTERS.deleted, LINE_UPS


class Roster(Struct, frozen=True):
    """Each field is a table."""

    characters: tuple[Character, ...]
    deleted: tuple[Deleted, ...]  # the last deleted first
    claims: tuple[Claim, ...]
    monsters: tuple[Character, ...] = ()
    deleted_monsters: tuple[Deleted, ...] = ()
    line_ups: tuple[LineUp, ...] = ()

    @property
    def everyone(self) -> tuple[Character, ...]:
        """The characters and the monsters, with those who were deleted."""
        return *(item.character for item in (*self.deleted, *self.deleted_monsters)), *self.monsters, *self.characters


def _read(database: Database[Roster]) -> Roster:
    # The characters and monsters are read one by one below, so they are left out here.
    found = database.table_names() & {*_REQUIRED, LINE_UPS}
    tables = {name: list(map(dict, database.table(name))) if name in (CLAIMS, LINE_UPS) else [] for name in found}
    return replace(
        convert(tables, Roster),
        characters=CHARACTERS.read(database),
        deleted=CHARACTERS.read_deleted(database),
        monsters=MONSTERS.read(database),
        deleted_monsters=MONSTERS.read_deleted(database),
    )


def _version_needed(database: Database[Roster]) -> int:
    """An older app would discard a second copy as "nothing new", and with it all that it does not know of."""
    for tables in (CHARACTERS, MONSTERS):
        deleted = (each.get("character", {}) for each in database.documents(tables.deleted).values())
        if any(
            each.get("portrait") or each.get("notes")
            for each in (*database.documents(tables.present).values(), *deleted)
        ):
            return 3
    return 2 if any(map(database.documents, _OF_VERSION_2)) else 1


ROSTER = Schema(ROSTER_FILE, {name: [] for name in _REQUIRED}, _read, newest_version=3)


class RosterStore(DatabaseStore[Roster]):
    schema, data = ROSTER, Data.ROSTER

    def __init__(self, folder: DataFolder, duels: DuelStore, house_rules: HouseRulesStore, prizes: PrizeCache) -> None:
        super().__init__(folder)
        self._duels, self._house_rules, self._prizes = duels, house_rules, prizes
        self._matching: tuple[Roster, Matcher] | None = None
        self.monsters = MonsterStore(lambda: self.current, self._changing)
        self.line_ups = LineUpStore(lambda: self.current, self._changing)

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
        with self._changing() as database:
            CHARACTERS.save(database, self.characters, saved)
            database.table(CLAIMS).insert_multiple(to_builtins(claims))

    def delete(self, character_id: str, progress: Progress | None = None) -> None:
        others = {key: character for key, character in self.characters.items() if key != character_id}
        claims = self._claims_before(others, progress)
        with self._changing() as database:
            CHARACTERS.delete(database, character_id)
            database.table(CLAIMS).insert_multiple(to_builtins(claims))

    def change_stats(self, changed: Callable[[Character], Character]) -> None:
        """Of everyone in one write, with the deleted characters, who may be brought back."""
        present = self.characters
        saved = {key: after for key, each in present.items() if (after := changed(each)) != each}
        deleted = tuple(Deleted(changed(item.character), item.at) for item in self.current.deleted)
        has_new_deleted = deleted != self.current.deleted
        if saved or has_new_deleted:
            with self._changing() as database:
                CHARACTERS.save(database, present, saved)
                if has_new_deleted:
                    CHARACTERS.replace_deleted(database, deleted)

    def save_history(self, deleted: Iterable[Deleted], claims: Iterable[Claim]) -> None:
        """In place of the deleted characters and the claims that there are."""
        with self._changing() as database:
            CHARACTERS.replace_deleted(database, deleted)
            database.table(CLAIMS).truncate()
            database.table(CLAIMS).insert_multiple(map(to_builtins, claims))

    def add_claims(self, claims: Sequence[Claim]) -> None:
        if claims:
            with self._changing() as database:
                database.table(CLAIMS).insert_multiple(to_builtins(claims))

    def matcher(self) -> Matcher:
        roster = self.current
        if self._matching is None or self._matching[0] is not roster:
            self._matching = roster, Matcher(self.characters, roster.claims, roster.deleted)
        return self._matching[1]

    def characters_in(self, duel: Duel) -> tuple[str, ...]:
        """The id of the character that each fighter is paid as, or "" for one who is not on the roster."""
        return self.matcher().characters_in(summary_of(duel))

    def ledger(self, progress: Progress | None = None) -> Ledger:
        of_duels = self._duels.ledger(self.matcher(), self._house_rules.current.tables, progress)
        return self._prizes.added_to(of_duels, progress)

    @contextmanager
    def _changing(self, progress: Progress | None = None) -> Iterator[Database[Roster]]:
        with super()._changing(progress) as database:
            CHARACTERS.write_missing_ids(database, self.current.characters)
            MONSTERS.write_missing_ids(database, self.current.monsters)
            yield database
            database.table("about").update({"version": _version_needed(database)})

    def _claims_before(self, roster: Mapping[str, Character], progress: Progress | None) -> list[Claim]:
        at_risk = self.matcher().names_at_risk(roster)
        if not at_risk:
            return []
        duels = [*self._duels.records(progress), *self._duels.deleted(progress)]
        claims = self.matcher().claims_for(at_risk, reporting(duels, progress))
        return claims + self._prizes.claims_for(at_risk, self.matcher())
