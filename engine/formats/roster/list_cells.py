"""What the cells of a spreadsheet's row make of one of a character's lists, such as their weapons."""

from typing import Any

from msgspec.structs import replace

from engine import limits
from engine.errors import MalformedError
from engine.formats.roster.cells import Cells, whole_number
from engine.formats.roster.columns import has_columns, row_headings, rows_with_columns
from engine.rules.character_sheet import CharacterSheet
from engine.words import quoted


class ListCells:
    def __init__(self, cells: Cells, game: str, sheet: CharacterSheet[Any]) -> None:
        assert sheet.row_columns
        self._cells, self._sheet, self._columns = cells, sheet, sheet.row_columns
        self._headings = [pair for pair in row_headings(game, sheet) if pair[0] in cells]

    def applied_to(self, stats: Any) -> tuple[Any, ...]:
        """The rows that are read take the places of the old ones, so that rows of other kinds stay where they are."""
        read = iter(self._read(stats))
        old = getattr(stats, self._columns.list_key)
        kept = [next(read, None) if has_columns(self._sheet, row) else row for row in old]
        return (*filter(None, kept), *read)

    def _read(self, stats: Any) -> list[Any]:
        cells, columns, old = self._cells, self._columns, rows_with_columns(self._sheet, stats)
        in_slots = [old[at] if at < len(old) else columns.blank_row for at in range(len(self._headings))]
        names = [cells.text(heading, row.name) for (heading, _), row in zip(self._headings, in_slots, strict=True)]
        by_name = {row.name: row for row in old}
        taken = {row.name for row in self._sheet.rows(stats)} - by_name.keys()
        rows = []
        for (name_heading, number_heading), name, in_slot in zip(self._headings, names, in_slots, strict=True):
            with cells.reading(name_heading):
                if not name and cells.number_text(number_heading) not in ("", "0"):
                    raise MalformedError(f"it is empty, but the {columns.noun} has a {columns.number_key}")
                limits.check_text(name, f"the {columns.noun}'s name")
                if name in taken:
                    noun = self._sheet.row_noun
                    one = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
                    raise MalformedError(f"{quoted(cells.text('name'))} already has {one} named {quoted(name)}")
            if name:
                taken.add(name)
                # A row keeps its other figures when it is moved to another column, or renamed in its own.
                was = by_name.pop(name, None) or (None if in_slot.name in names else by_name.pop(in_slot.name, None))
                number = {columns.number_key: self._number(number_heading, was)}
                rows.append(replace(was or columns.blank_row, name=name, **number))
        # With more rows than columns an empty cell removes none, or each import would remove the next.
        return rows + (list(by_name.values()) if len(old) > len(self._headings) else [])

    def _number(self, heading: str, was: Any) -> int:
        key = self._columns.number_key
        if was and heading not in self._cells:
            return int(getattr(was, key))
        with self._cells.reading(heading):
            if not self._cells.number_text(heading):
                raise MalformedError(f"the {self._columns.noun} needs its {key}")
            number = whole_number(self._cells.get(heading))
            limits.check_number(number, f"the {key}")
        return number
