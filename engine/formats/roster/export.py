"""The roster as CSV for a spreadsheet, or as JSON with everything in it."""

import csv
import io
from collections.abc import Iterable, Mapping

import msgspec

from engine.club.character import Character
from engine.formats.roster.columns import (
    FORMAT,
    NO_HP,
    NUMBER_COLUMNS,
    SHEET_COLUMNS,
    TOTAL_COLUMNS,
    VERSION,
    WEAPON_COLUMNS,
    weapons_of,
)
from engine.formats.spreadsheet import as_text_cell


def roster_csv(characters: Iterable[Character], totals: Mapping[str, tuple[int, int]]) -> bytes:
    """`totals` holds Exp and money with rewards included, by id. One who is not in it has their starting figures."""
    text = io.StringIO(newline="")
    writer = csv.DictWriter(text, (*SHEET_COLUMNS, *TOTAL_COLUMNS, "id"))
    writer.writeheader()
    for character in characters:
        cells = {column: as_text_cell(getattr(character, column)) for column in ("name", "player", "id")}
        row: dict[str, object] = {**cells, **{column: getattr(character, column) for column in NUMBER_COLUMNS}}
        row["hp"] = NO_HP if character.hp is None else character.hp
        for (name, damage), weapon in zip(WEAPON_COLUMNS, weapons_of(character), strict=False):
            row |= {name: as_text_cell(weapon.name), damage: weapon.damage}
        row |= zip(TOTAL_COLUMNS, totals.get(character.id, (character.exp, character.money)), strict=True)
        writer.writerow(row)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel misreads accents


def roster_json(characters: Iterable[Character]) -> bytes:
    # Defaults are written too: on import, an absent key leaves a figure as it is.
    lines = b",\n".join(msgspec.json.encode(msgspec.structs.asdict(character)) for character in characters)
    return b'{"format": "%s", "version": %d, "characters": [\n%s\n]}\n' % (FORMAT.encode(), VERSION, lines)
