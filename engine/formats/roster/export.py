"""The roster as CSV for a spreadsheet, or as JSON with everything in it."""

import csv
import io
from collections.abc import Iterable, Mapping

import msgspec

from engine.club.character import Character, character_sheets, character_to_document, stats_of
from engine.formats.roster.columns import (
    FORMAT,
    NONE,
    TOTAL_COLUMNS,
    VERSION,
    Column,
    roster_columns,
    row_headings,
    rows_with_columns,
)
from engine.formats.spreadsheet import as_text_cell


def roster_csv(characters: Iterable[Character], totals: Mapping[str, tuple[int, int]]) -> bytes:
    """`totals` holds Exp and money with rewards included, by id. One who is not in it has their starting figures."""
    text = io.StringIO(newline="")
    columns = roster_columns()
    writer = csv.DictWriter(text, (*(heading for heading in columns if heading != "id"), *TOTAL_COLUMNS, "id"))
    writer.writeheader()
    for character in characters:
        row: dict[str, object] = {key: as_text_cell(getattr(character, key)) for key in ("name", "player", "id")}
        row |= {heading: _cell(character, column) for heading, column in columns.items() if column.field}
        row |= _list_cells(character)
        row |= zip(TOTAL_COLUMNS, totals.get(character.id, (character.exp, character.money)), strict=True)
        writer.writerow(row)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel misreads accents


def _cell(character: Character, column: Column) -> object:
    assert column.field
    value = getattr(stats_of(character, column.game) if column.game else character, column.field.key)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return NONE if value is None and column.required else as_text_cell(value) if isinstance(value, str) else value


def _list_cells(character: Character) -> dict[str, object]:
    cells: dict[str, object] = {}
    for game, sheet in character_sheets().items():
        if columns := sheet.row_columns:
            rows = rows_with_columns(sheet, stats_of(character, game))
            for (name, number), row in zip(row_headings(game, sheet), rows, strict=False):
                cells |= {name: as_text_cell(row.name), number: getattr(row, columns.number_key)}
    return cells


def roster_json(characters: Iterable[Character]) -> bytes:
    # Defaults are written too: on import, an absent key leaves a figure as it is.
    lines = b",\n".join(
        msgspec.json.encode(character_to_document(character, complete=True)) for character in characters
    )
    return b'{"format": "%s", "version": %d, "characters": [\n%s\n]}\n' % (FORMAT.encode(), VERSION, lines)
