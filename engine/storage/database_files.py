"""The settings, the roster and the house rules: small files, each with a spare copy of its last save."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct, to_builtins

from engine.club.character import Character, character_from_document, character_to_document
from engine.club.house_rules import HouseRules, check_house_rules
from engine.club.matching import Claim, Deleted
from engine.conversion import convert
from engine.errors import DamagedError, DuelSheetError, MalformedError, NewerVersionError
from engine.games import GAMES
from engine.storage.atomic import failing_as
from engine.storage.database import AtomicStorage, Documents, Rows, documents_of, rows_of
from engine.storage.layout import DAMAGED, LAST_GOOD, keep_aside
from engine.storage.settings import Settings

T = TypeVar("T")
_BY_GAME = ("rulings", "rewards")


class Roster(Struct, frozen=True):
    """Each field is a table."""

    characters: tuple[Character, ...]
    deleted: tuple[Deleted, ...]
    claims: tuple[Claim, ...]


class StoredHouseRules(Struct, frozen=True):
    rules: HouseRules = HouseRules()
    unknown: dict[str, dict[str, Any]] = {}  # by section, then by game: the rules of games that this version lacks

    @property
    def unknown_games(self) -> list[str]:
        return list(dict.fromkeys(game for by_game in self.unknown.values() for game in by_game))


@dataclass(frozen=True)
class DatabaseFile(Generic[T]):
    kind: str
    blank: T
    to_rows: Callable[[T], Rows]
    from_rows: Callable[[dict[str, list[Any]]], T]

    @property
    def name(self) -> str:
        return f"{self.kind}.json"

    def documents(self, value: T) -> Documents:
        return documents_of(self.kind, to_builtins(self.to_rows(value)))

    def read(self, path: Path) -> T:
        return self.from_rows(rows_of(self.kind, AtomicStorage(path).read()))

    def load(self, books: Path) -> T:
        path = books / self.name
        try:
            # The spare is written second, so it is looked for first: a first save may be under way beside us.
            saved_before = self._spare(books).exists()
            if path.exists():
                return self.read(path)
            if not saved_before:
                return self.blank
            fault = "is missing"
        except NewerVersionError as error:
            raise NewerVersionError(f"{path}: {error}") from None
        except MalformedError as error:
            fault = f"is damaged ({error})"
        what = self.kind.replace("-", " ")
        raise DamagedError(f"the {what} file {path} {fault}", path, what, self._last_good(books))

    def save(self, books: Path, value: T) -> T:
        """Returns the value as it will be read back. What could not be is refused, and never written."""
        documents = self.documents(value)
        saved = self.from_rows(rows_of(self.kind, documents))
        AtomicStorage(books / self.name).write(documents)
        with suppress(DuelSheetError):  # the save itself is safe, and an older spare is still a good one
            AtomicStorage(self._spare(books)).write(documents)
        return saved

    def recover(self, books: Path, *, use_last_good: bool) -> Path:
        path, spare, folder = books / self.name, self._spare(books), books.parent
        value = self.read(spare) if use_last_good and self._last_good(books) else None
        with failing_as(f"{path} could not be put aside"):
            kept = keep_aside(path, folder) if path.exists() else folder / DAMAGED
            if value is not None:
                self.save(books, value)
            elif spare.exists():
                keep_aside(spare, folder)
        return kept

    def _spare(self, books: Path) -> Path:
        return books / LAST_GOOD / self.name

    def _last_good(self, books: Path) -> datetime | None:
        try:
            self.read(self._spare(books))
            return datetime.fromtimestamp(self._spare(books).stat().st_mtime).astimezone()
        except (DuelSheetError, OSError):
            return None


def _only_row(rows: dict[str, list[Any]], table: str, shape: type[T]) -> T:
    if len(rows.get(table, ())) != 1:
        raise MalformedError(f"“{table}” must hold one entry")
    return convert(rows[table][0], shape)


def _house_rules(rows: dict[str, list[Any]]) -> StoredHouseRules:
    known, unknown = _only_row(rows, "house_rules", dict[str, Any]).copy(), {}
    for section in _BY_GAME:
        by_game = convert(known.get(section, {}), dict[str, Any], f"“{section}”")
        known[section] = {game: rules for game, rules in by_game.items() if game in GAMES}
        if others := {game: rules for game, rules in by_game.items() if game not in GAMES}:
            unknown[section] = others
    rules = convert(known, HouseRules)
    check_house_rules(rules)
    return StoredHouseRules(rules, unknown)


def _house_rules_rows(stored: StoredHouseRules) -> Rows:
    row = to_builtins(stored.rules)
    return {"house_rules": [row | {section: row[section] | others for section, others in stored.unknown.items()}]}


def _roster(rows: dict[str, list[Any]]) -> Roster:
    read = convert(rows | {"characters": []} if "characters" in rows else rows, Roster)
    characters = (character_from_document(row, f"“characters” {at}") for at, row in enumerate(rows["characters"], 1))
    deleted = (
        Deleted(character_from_document(row["character"], f"“deleted” {at} “character”"), item.at)
        for at, (row, item) in enumerate(zip(rows["deleted"], read.deleted, strict=True), 1)
    )
    return Roster(tuple(characters), tuple(deleted), read.claims)


def _roster_rows(roster: Roster) -> Rows:
    return {
        "characters": [character_to_document(character) for character in roster.characters],
        "deleted": [{"character": character_to_document(item.character), "at": item.at} for item in roster.deleted],
        "claims": roster.claims,
    }


SETTINGS = DatabaseFile[Settings](
    "settings",
    Settings(),
    lambda settings: {"settings": [settings]},
    lambda rows: _only_row(rows, "settings", Settings),
)
ROSTER = DatabaseFile[Roster]("roster", Roster((), (), ()), _roster_rows, _roster)
HOUSE_RULES = DatabaseFile[StoredHouseRules]("house-rules", StoredHouseRules(), _house_rules_rows, _house_rules)
DATABASE_FILES: dict[str, DatabaseFile[Any]] = {file.name: file for file in (SETTINGS, ROSTER, HOUSE_RULES)}


def load_all(books: Path) -> dict[str, Any]:
    """Each file's value, by its name. Newer data is found out before any damage, since it must not be repaired."""
    values, damage = {}, []
    for name, file in DATABASE_FILES.items():
        try:
            values[name] = file.load(books)
        except DamagedError as error:
            damage.append(error)
    if damage:
        raise damage[0]
    return values
