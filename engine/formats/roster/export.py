"""The roster as CSV for a spreadsheet, or as JSON with everything in it.

A file may be for the players, so it has the GM's notes only where they are asked for.
"""

import csv
import io
from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from engine.club.character import Character, character_sheets, character_to_document, stats_of
from engine.club.monsters import sample_monsters
from engine.club.samples import sample_characters
from engine.formats.roster.cells import as_roster_cell
from engine.formats.roster.columns import (
    EXAMPLE_NAME,
    FORMAT,
    NONE,
    TOTAL_COLUMNS,
    VERSION,
    Column,
    roster_columns,
    row_headings,
    rows_with_columns,
)
from engine.formats.roster.pictures import KEY, as_text


def roster_csv(characters: Iterable[Character], totals: Mapping[str, tuple[int, int]], *, notes: bool = False) -> bytes:
    """`totals` holds Exp and money with rewards included, by id. One who is not in it has their starting figures."""
    columns, rows = roster_columns(), []
    for character in characters:
        earned = totals.get(character.id, (character.exp, character.money))
        rows.append(_row(character, columns) | dict(zip(TOTAL_COLUMNS, earned, strict=True)))
    headings = [heading for heading in columns if heading not in ("id", "notes")]
    return _csv([*headings, *TOTAL_COLUMNS, "id", *["notes"] * notes], rows)


def template_csv() -> bytes:
    """Every heading that a new character can use, and one row to show how they are filled in."""
    columns, example = roster_columns(), replace(sample_characters()[-1], name=EXAMPLE_NAME, player="Sam")
    return _csv([heading for heading in columns if heading != "id"], [_row(example, columns)])


def monsters_csv(monsters: Iterable[Character], *, notes: bool = False) -> bytes:
    columns = roster_columns()
    return _csv([*_monster_headings(), "id", *["notes"] * notes], [_row(monster, columns) for monster in monsters])


def monster_template_csv() -> bytes:
    return _csv(
        [*_monster_headings(), "notes"], [_row(replace(sample_monsters()[-1], name=EXAMPLE_NAME), roster_columns())]
    )


def _monster_headings() -> list[str]:
    return [heading for heading in roster_columns() if heading not in ("id", "player", "exp", "money", "notes")]


def _csv(headings: list[str], rows: list[dict[str, object]]) -> bytes:
    text = io.StringIO(newline="")
    writer = csv.DictWriter(text, headings, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel misreads accents


def _row(character: Character, columns: dict[str, Column]) -> dict[str, object]:
    row: dict[str, object] = {key: as_roster_cell(getattr(character, key)) for key in ("name", "player", "id", "notes")}
    row |= {heading: _cell(character, column) for heading, column in columns.items() if column.field}
    return row | _list_cells(character)


def _cell(character: Character, column: Column) -> object:
    assert column.field
    value = getattr(stats_of(character, column.game) if column.game else character, column.field.key)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return NONE if value is None and column.required else as_roster_cell(value) if isinstance(value, str) else value


def _list_cells(character: Character) -> dict[str, object]:
    cells: dict[str, object] = {}
    for game, sheet in character_sheets().items():
        if columns := sheet.row_columns:
            rows = rows_with_columns(sheet, stats_of(character, game))
            for (name, number), row in zip(row_headings(game, sheet), rows, strict=False):
                cells |= {name: as_roster_cell(row.name), number: getattr(row, columns.number_key)}
    return cells


def roster_json(
    characters: Iterable[Character], pictures: Mapping[str, bytes] | None = None, *, notes: bool = False
) -> bytes:
    """`pictures` are their portraits, by name."""
    pictures = pictures or {}
    given = (
        replace(each, notes=each.notes * notes, portrait=each.portrait * (each.portrait in pictures))
        for each in characters
    )
    # Defaults are written too: on import, an absent key leaves a figure as it is.
    lines = b",\n".join(msgspec.json.encode(character_to_document(character, complete=True)) for character in given)
    last = (
        b', "%s": %s' % (KEY.encode(), msgspec.json.format(msgspec.json.encode(as_text(pictures)))) if pictures else b""
    )
    return b'{"format": "%s", "version": %d, "characters": [\n%s\n]%s}\n' % (FORMAT.encode(), VERSION, lines, last)
