"""What one CSV row, or one character in a JSON file, makes of a character."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from engine import limits
from engine.club.character import (
    Character,
    LedgerEntry,
    character_from_document,
    character_sheets,
    check_character,
    main_game,
    new_id,
    stats_of,
    with_stats,
)
from engine.club.rule_set_stats import is_set_key
from engine.conversion import convert
from engine.errors import MalformedError
from engine.formats.roster.cells import Cells
from engine.formats.roster.columns import Column, row_headings
from engine.formats.roster.list_cells import ListCells
from engine.formats.roster.set_stats import with_set_stats_of

Values = dict[str, dict[str, Any]]  # by game, then by key; under "" is what every character has

_BLANK = Character("", "")


class Row(ABC):
    place: str
    id: str
    name: str
    player: str | None  # None if the file does not say

    @abstractmethod
    def place_of(self, key: str, game: str = "") -> str: ...

    @abstractmethod
    def values_for(self, character: Character) -> Values:
        """The new value of all that the file speaks of."""

    def applied_to(self, character: Character) -> Character:
        values = self.values_for(character)
        after = _with_values(character, values)
        try:
            check_character(after)
        except MalformedError as error:
            raise MalformedError(f"{self._at_fault(character, values, error)}: {error.cause}") from None
        return after

    def _at_fault(self, character: Character, values: Values, error: MalformedError) -> str:
        """The place of the value that brings about this refusal by itself."""
        named = replace(character, name=values[""]["name"])
        for game, given in values.items():
            for key, value in given.items():
                try:
                    check_character(_with_values(named, {game: {key: value}}))
                except MalformedError as alone:
                    if alone.cause == error.cause:
                        return self.place_of(key, game)
        return self.place


def _with_values(character: Character, values: Values) -> Character:
    character = replace(character, **values.get("", {}))
    for game, given in values.items():
        if game and (stats := replace(before := stats_of(character, game), **given)) != before:
            character = with_stats(character, game, stats)
    return character


class SpreadsheetRow(Row):
    def __init__(self, cells: Cells, columns: list[Column]) -> None:
        """`columns` are those that the file has."""
        self.place, self._cells, self._columns = cells.place, cells, columns
        self.id, self.name = cells.text("id"), cells.text("name")
        self.player = cells.text("player") if "player" in cells else None
        # A spreadsheet takes "- owes rent" for a formula, and that is no reason to refuse the character.
        self.lacks_notes = cells.has_failed("notes")

    def gives(self, heading: str) -> bool:
        return bool(self._cells.number_text(heading))

    def place_of(self, key: str, game: str = "") -> str:
        found = (each.heading for each in self._columns if each.game == game and each.field and each.field.key == key)
        heading = next(found, "") or (row_headings(game, character_sheets()[game])[0][0] if game else key)
        return self._cells.place_of(heading)

    def values_for(self, character: Character) -> Values:
        cells, sheets = self._cells, character_sheets()
        values: Values = {"": {key: cells.text(key, getattr(character, key)) for key in ("name", "player")}}
        if not self.lacks_notes and (notes := cells.text("notes", character.notes)):  # an empty cell wipes none
            values[""]["notes"] = notes if notes == character.notes else notes.replace("\r\n", "\n")
        with cells.reading("name"):
            limits.check_text(values[""]["name"], "the name", required=True)
        for column in self._columns:
            if field := column.field:
                default = getattr(sheets[column.game].blank if column.game else _BLANK, field.key)
                values.setdefault(column.game, {})[field.key] = cells.value(column.heading, field, default)
        for game in dict.fromkeys(column.game for column in self._columns if column.game and not column.field):
            if columns := sheets[game].row_columns:
                rows = ListCells(cells, game, sheets[game]).applied_to(stats_of(character, game))
                values.setdefault(game, {})[columns.list_key] = rows
        return values


class JsonRow(Row):
    def __init__(self, number: int, raw: Any, pictures: Collection[str]) -> None:
        """`pictures` are the names of those that the file carries."""
        self.place = f"character {number}"
        raw = convert(raw, dict[str, Any], self.place)
        portrait, notes = raw.get("portrait"), raw.get("notes")
        self.lacks_picture = bool(portrait) and not (isinstance(portrait, str) and portrait in pictures)
        # A file with no notes or no picture for someone wipes neither.
        left_alone = {
            "notes": not notes or (isinstance(notes, str) and notes.isspace()),
            "portrait": self.lacks_picture or not portrait,
        }
        self._raw = {key: value for key, value in raw.items() if not left_alone.get(key)}
        self._given = character_from_document(self._raw, self.place)
        self.id, self.name = self._given.id if "id" in raw else "", self._given.name
        self.player = self._given.player if "player" in raw else None
        known = (*Character.__struct_fields__, *character_sheets()[main_game()].stats_type.__struct_fields__)
        self.unknown_keys = [key for key in raw if key not in known]

    def place_of(self, key: str, game: str = "") -> str:
        return f"{self._place_of_stats(game)} “{key}”"

    def _place_of_stats(self, game: str) -> str:
        return self.place if game in ("", main_game()) else f"{self.place} “stats” “{game}”"

    def values_for(self, character: Character) -> Values:
        sheets = character_sheets()
        own = {key: getattr(self._given, key) for key in Character.__struct_fields__ if key in self._raw}
        own.pop("id", None)
        unknown = {key: raw for key, raw in self._given.stats.items() if key not in sheets and not is_set_key(key)}
        own["stats"] = with_set_stats_of(self._given, character, self.place).stats | unknown
        values: Values = {"": own | {"entries": self._ledger(character.entries)}}
        for game, sheet in sheets.items():
            raw = self._raw if sheet.is_main else self._raw.get("stats", {}).get(game, {})
            stats = convert(raw, sheet.stats_type, self._place_of_stats(game))
            values[game] = {key: getattr(stats, key) for key in stats.__struct_fields__ if key in raw}
        return values

    def _ledger(self, present: tuple[LedgerEntry, ...]) -> tuple[LedgerEntry, ...]:
        """Every entry of both, once. An entry is known by its id, or without one by all that it says."""
        given = list(zip(self._given.entries, self._raw.get("entries", ()), strict=True))
        with_id = {entry.id: entry for entry, raw in given if raw.get("id")}
        if len(with_id) < sum(bool(raw.get("id")) for _, raw in given):
            raise MalformedError(f"{self.place_of('entries')}: two ledger entries have the same id")
        ledger = {entry.id: entry for entry in present} | with_id
        unclaimed = Counter(replace(entry, id="") for entry in present if entry.id not in with_id)
        for entry in (replace(entry, id="") for entry, raw in given if not raw.get("id")):
            if unclaimed[entry]:
                unclaimed[entry] -= 1
            else:
                fresh = replace(entry, id=new_id())
                ledger[fresh.id] = fresh
        return tuple(ledger.values())
