"""Works out what a CSV or JSON file would add to the roster and change in it. It writes nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from engine import limits
from engine.club.character import Character, new_id
from engine.conversion import convert
from engine.errors import MalformedError
from engine.formats.parsing import check_format, check_size, decode_text, parse_json
from engine.formats.roster.cells import Cells, composed
from engine.formats.roster.changes import Change
from engine.formats.roster.columns import FORMAT, VERSION, check_row_count, roster_columns
from engine.formats.roster.csv_table import read_table
from engine.formats.roster.rows import JsonRow, Row, SpreadsheetRow
from engine.words import folded, listed, quoted

__all__ = ["Change", "ImportPlan", "plan_import"]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin
# A bracket alone does not tell, as a CSV's title may open with one.
_JSON = re.compile(r'\A\s*+(?:\[\s*+)?\{\s*+(?:["}]|\Z)|"format"\s*+:\s*+"duelsheet')
_MOST_LISTED = 12

_Key = tuple[str, str | None]


class ImportPlan(Struct, frozen=True):
    added: tuple[Character, ...]
    changed: tuple[Change, ...]
    unchanged: int
    notes: tuple[str, ...]

    @property
    def characters(self) -> tuple[Character, ...]:
        """All that must be saved."""
        return (*self.added, *(change.after for change in self.changed))


class _Document(Struct):
    characters: list[Any]


def plan_import(content: bytes, roster: Mapping[str, Character], deleted: Iterable[Character] = ()) -> ImportPlan:
    """`roster` holds the present characters by id. One fault anywhere refuses the whole file.

    A row with the id of one who is `deleted` brings them back, with their ledger.
    """
    gone = {character.id: character for character in deleted}
    rows, passed_over = _read(content)
    added, changed = [], []
    for row, before in zip(rows, _matches(rows, roster), strict=True):
        after = row.applied_to(before or gone.get(row.id) or Character(row.name, row.id or new_id()))
        if before is None:
            added.append(after)
        elif after != before:
            changed.append(Change(before, after))
    if len(passed_over) > _MOST_LISTED:
        passed_over[_MOST_LISTED:] = [f"{len(passed_over) - _MOST_LISTED:,} more"]
    notes = [f"Passed over: {listed(passed_over)}."] if passed_over else []
    notes += [] if rows else ["The file holds no characters."]
    return ImportPlan(tuple(added), tuple(changed), len(rows) - len(added) - len(changed), tuple(notes))


def _read(content: bytes) -> tuple[Sequence[Row], list[str]]:
    """The rows, and the columns or keys that are passed over."""
    check_size(content)
    if content.startswith(_WORKBOOKS):
        raise MalformedError("this is a workbook or an archive; in your spreadsheet, save the roster as CSV")
    text = decode_text(content)
    if not text.strip():
        raise MalformedError("the file is empty")
    if not _JSON.search(text):
        table = read_table(text)
        columns = [each for each in roster_columns().values() if table.rows and each.heading in table.rows[0][1]]
        return [SpreadsheetRow(Cells(number, cells), columns) for number, cells in table.rows], table.passed_over
    raw = parse_json(content)
    check_format(raw, FORMAT, VERSION, "roster file")
    characters = convert(raw, _Document).characters
    check_row_count(len(characters))
    rows = [JsonRow(number, character) for number, character in enumerate(characters, 1)]
    return rows, list(dict.fromkeys(quoted(key) for row in rows for key in row.unknown_keys))


def _key(name: str, player: str | None) -> _Key:
    return folded(composed(name)), None if player is None else folded(composed(player))


def _matches(rows: Sequence[Row], roster: Mapping[str, Character]) -> list[Character | None]:
    """Each row's character: the one with its id, else the one left with its name and player, else None."""
    ids = _rows_by_id(rows)
    namesakes: dict[_Key, list[Character]] = defaultdict(list)
    for character in roster.values():
        if character.id not in ids:
            for player in (character.player, None):
                namesakes[_key(character.name, player)].append(character)
    claims: dict[object, Row] = {}
    names_only = {_key(row.name, None) for row in rows if row.player is None}
    matches = []
    for row in rows:
        match = roster.get(row.id)
        if match is None and row.name.strip():
            key = _key(row.name, row.player)
            if len(namesakes[key]) > 1:
                raise _ambiguous(row, len(namesakes[key]))
            match = next(iter(namesakes[key]), None)
            if match or not row.id:
                name = _key(row.name, None)
                _claim(claims, match.id if match else name if name in names_only else key, row)
        matches.append(match)
    return matches


def _rows_by_id(rows: Sequence[Row]) -> dict[str, Row]:
    by_id: dict[str, Row] = {}
    for row in rows:
        if row.id:
            limits.check_text(row.id, f"{row.place_of('id')}: the id", required=True)
            if (earlier := by_id.setdefault(row.id, row)) is not row:
                raise MalformedError(
                    f"{row.place_of('id')}: {earlier.place} has the same id; a new character needs none"
                )
    return by_id


def _claim(claims: dict[object, Row], character: object, row: Row) -> None:
    if (earlier := claims.setdefault(character, row)) is not row:
        raise MalformedError(
            f"{row.place_of('name')}: {quoted(row.name)} is also in {earlier.place}; "
            "remove one, or tell them apart by player or id"
        )


def _ambiguous(row: Row, count: int) -> MalformedError:
    remedy = "add a “player” column" if row.player is None else "start from an export, whose ids tell them apart"
    whose = f" played by {quoted(row.player)}" if row.player else ""
    return MalformedError(
        f"{row.place_of('name')}: the roster has {count:,} characters named {quoted(row.name)}{whose}; {remedy}"
    )
