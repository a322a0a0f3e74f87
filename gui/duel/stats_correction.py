"""A fighter's stats in a corrected set-up, built from the description of the game's sheet."""

from typing import Any

from engine.rules.character_sheet import CharacterSheet
from engine.rules.setup import Fighter
from gui.widgets.flow import Flow
from gui.widgets.forms import Form, section
from gui.widgets.layout import column, fill
from gui.widgets.list_editor import ListsEditor
from gui.widgets.sheet_controls import FieldControls
from gui.widgets.text import Text


class StatsCorrection(Form):
    def __init__(self, sheet: CharacterSheet[Any], fighter: Fighter) -> None:
        super().__init__()
        self._sheet, described, values = sheet, sheet.correction, sheet.correction_values(fighter)
        lines, lists = [FieldControls(line, self) for line in described.lines], ListsEditor(described.lists)
        self._parts: list[FieldControls | ListsEditor] = [*lines, lists]
        for part in self._parts:
            part.put(values)
        self.include(lists)
        flows = (Flow(*line.cells(), gap=8, on_baseline=True) for line in lines)
        fill(self, column(section(described.title, *flows, Text(described.note, "muted")), lists))

    def applied_to(self, fighter: Fighter) -> Fighter:
        return self._sheet.corrected(fighter, {key: v for part in self._parts for key, v in part.values().items()})
