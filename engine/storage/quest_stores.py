"""The monsters and the saved line-ups. They are tables of the roster's database."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, Protocol

from msgspec import to_builtins
from tinydb import Query

from engine.club.character import Character, check_character
from engine.club.line_up import LineUp, check_line_up
from engine.club.matching import Deleted
from engine.storage.character_tables import CharacterTables
from engine.storage.database import Database
from engine.storage.layout import Progress

MONSTERS = CharacterTables("monsters", "deleted_monsters")
LINE_UPS = "line_ups"


class _Contents(Protocol):
    @property
    def monsters(self) -> tuple[Character, ...]: ...
    @property
    def deleted_monsters(self) -> tuple[Deleted, ...]: ...
    @property
    def line_ups(self) -> tuple[LineUp, ...]: ...


class _RosterTables:
    def __init__(
        self, current: Callable[[], _Contents], changing: Callable[[], AbstractContextManager[Database[Any]]]
    ) -> None:
        self._current, self._changing = current, changing


class MonsterStore(_RosterTables):
    """A monster is a Character with no player and no ledger, and this answers to the same calls as the roster."""

    @property
    def characters(self) -> dict[str, Character]:
        return {monster.id: monster for monster in self._current().monsters}

    def deleted(self) -> list[tuple[Character, datetime]]:
        """The last deleted first. Saving one brings it back."""
        return [(item.character, item.at) for item in self._current().deleted_monsters]

    def save(self, *monsters: Character, progress: Progress | None = None) -> None:
        for monster in monsters:
            check_character(monster)
        with self._changing() as database:
            MONSTERS.save(database, self.characters, {monster.id: monster for monster in monsters})

    def delete(self, monster_id: str, progress: Progress | None = None) -> None:
        with self._changing() as database:
            MONSTERS.delete(database, monster_id)

    def replace_deleted(self, deleted: Iterable[Deleted]) -> None:
        with self._changing() as database:
            MONSTERS.replace_deleted(database, deleted)


class LineUpStore(_RosterTables):
    @property
    def saved(self) -> dict[str, LineUp]:
        """By name."""
        return {line_up.name: line_up for line_up in self._current().line_ups}

    def save(self, *line_ups: LineUp) -> None:
        """Each takes the place of any that has its name."""
        for line_up in line_ups:
            check_line_up(line_up)
        with self._changing() as database:
            for line_up in line_ups:
                database.table(LINE_UPS).remove(Query().name == line_up.name)
                database.table(LINE_UPS).insert(to_builtins(line_up))

    def delete(self, name: str) -> None:
        with self._changing() as database:
            database.table(LINE_UPS).remove(Query().name == name)
