"""What one CSV row, or one character in a JSON file, makes of a character."""

import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from engine import limits
from engine.club.character import Character, LedgerEntry, check_character, new_id
from engine.conversion import convert
from engine.errors import MalformedError
from engine.formats.roster.columns import NO_HP, NUMBER_COLUMNS, WEAPON_COLUMNS, items_of, weapons_of
from engine.formats.roster.csv_table import whole_number
from engine.formats.spreadsheet import as_text_cell, from_text_cell
from engine.games.vega.sheet import Attack
from engine.words import quoted

_BLANK = Character("", "")


def composed(text: str) -> str:
    """Text without the differences that nobody can see: outer spaces, and how an accent is stored."""
    return unicodedata.normalize("NFC", text).strip()


class Row(ABC):
    place: str
    id: str
    name: str
    player: str | None  # None if the file does not say

    @abstractmethod
    def place_of(self, field: str) -> str: ...

    @abstractmethod
    def fields_for(self, character: Character) -> dict[str, Any]:
        """The new value of each field that the file speaks of."""

    def applied_to(self, character: Character) -> Character:
        fields = self.fields_for(character)
        after = replace(character, **fields)
        try:
            check_character(after)
        except MalformedError as error:
            raise MalformedError(f"{self._at_fault(character, fields, error)}: {error.cause}") from None
        return after

    def _at_fault(self, character: Character, fields: dict[str, Any], error: MalformedError) -> str:
        """The place of the field that brings about this refusal by itself."""
        for field, value in fields.items():
            try:
                check_character(replace(character, **{"name": fields["name"], field: value}))
            except MalformedError as alone:
                if alone.cause == error.cause:
                    return self.place_of(field)
        return self.place


class CsvRow(Row):
    def __init__(self, number: int, cells: dict[str, str]) -> None:
        self.place, self._cells = f"row {number}", cells
        self.id, self.name = self._text("id"), self._text("name")
        self.player = self._text("player") if "player" in cells else None

    def place_of(self, field: str) -> str:
        return f"{self.place}, column “{'weapon' if field == 'attacks' else field}”"

    def fields_for(self, character: Character) -> dict[str, Any]:
        fields: dict[str, Any] = {
            column: self._text(column, getattr(character, column)) for column in ("name", "player")
        }
        with self._reading("name"):
            limits.check_text(fields["name"], "the name", required=True)
        for column in NUMBER_COLUMNS:
            if column in self._cells:
                with self._reading(column):
                    fields[column] = _figure(column, self._cells[column])
        return fields | {"attacks": self._attacks(character)}

    @contextmanager
    def _reading(self, column: str) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            raise MalformedError(f"{self.place_of(column)}: {error.cause}") from None

    def _text(self, column: str, present: str = "") -> str:
        cell = self._cells.get(column)
        return present if cell is None or composed(cell) == composed(as_text_cell(present)) else from_text_cell(cell)

    def _attacks(self, character: Character) -> tuple[Attack, ...]:
        """The weapons take the places of the old ones, so that attack spells stay where they are."""
        weapons = iter(self._weapons(character))
        kept = [next(weapons, None) if attack.kind == "weapon" else attack for attack in character.attacks]
        return (*filter(None, kept), *weapons)

    def _weapons(self, character: Character) -> list[Attack]:
        old = weapons_of(character)
        slots = sum(column in self._cells for column, _ in WEAPON_COLUMNS)
        in_slots = [old[at] if at < len(old) else Attack("", 0) for at in range(slots)]
        names = [self._text(column, weapon.name) for (column, _), weapon in zip(WEAPON_COLUMNS, in_slots, strict=False)]
        by_name = {weapon.name: weapon for weapon in old}
        taken = {item.name for item in items_of(character)} - by_name.keys()
        weapons = []
        for (name_column, damage_column), name, in_slot in zip(WEAPON_COLUMNS, names, in_slots, strict=False):
            with self._reading(name_column):
                if not name and self._cells.get(damage_column, "") not in ("", "0"):
                    raise MalformedError("it is empty, but the weapon has a damage")
                limits.check_text(name, "the weapon's name")
                if name in taken:
                    raise MalformedError(f"{quoted(self.name)} already has an attack or spell named {quoted(name)}")
            if name:
                taken.add(name)
                # A weapon keeps its own bonus when it is moved to the other column, or renamed in its own.
                was = by_name.pop(name, None) or (None if in_slot.name in names else by_name.pop(in_slot.name, None))
                weapons.append(replace(was or Attack(name, 0), name=name, damage=self._damage(damage_column, was)))
        # With more weapons than columns an empty cell removes none, or each import would remove the next.
        return weapons + (list(by_name.values()) if len(old) > slots else [])

    def _damage(self, column: str, was: Attack | None) -> int:
        if was and column not in self._cells:
            return was.damage
        with self._reading(column):
            if not self._cells.get(column):
                raise MalformedError("the weapon needs its damage")
            damage = whole_number(self._cells[column])
            limits.check_number(damage, "the damage")
        return damage


def _figure(column: str, cell: str) -> int | None:
    if column == "hp" and not cell:
        raise MalformedError(f"it is empty; give the HP, or write “{NO_HP}” for one who plays only the emote games")
    if column in ("hp", "mp") and cell.casefold() == NO_HP:
        return None
    default: int | None = getattr(_BLANK, column)
    return whole_number(cell) if cell else default


class JsonRow(Row):
    def __init__(self, number: int, raw: Any) -> None:
        self.place = f"character {number}"
        self._raw = convert(raw, dict[str, Any], self.place)
        self._given = convert(raw, Character, self.place)
        self.id, self.name = self._given.id if "id" in raw else "", self._given.name
        self.player = self._given.player if "player" in raw else None
        self.unknown_keys = [key for key in raw if key not in Character.__struct_fields__]

    def place_of(self, field: str) -> str:
        return f"{self.place} “{field}”"

    def fields_for(self, character: Character) -> dict[str, Any]:
        fields = {key: getattr(self._given, key) for key in Character.__struct_fields__ if key in self._raw}
        fields.pop("id", None)
        return fields | {"entries": self._ledger(character.entries)}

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
