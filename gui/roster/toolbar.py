"""The top of the Roster page: which list is shown, and the buttons for the whole list."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.words import counted
from gui.roster.lists import CHARACTERS, MONSTERS, RosterList
from gui.widgets.controls import Button
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import fill, holder, row
from gui.widgets.text import ElidedLabel, Text

if TYPE_CHECKING:
    from gui.roster.importing import RosterImport

Action = Callable[[], object]


class RosterToolbar(QWidget):
    def __init__(
        self,
        turn_to: Callable[[RosterList], object],
        importing: Callable[[], "RosterImport"],
        *,
        new: Action,
        export: Action,
        deleted: Action,
    ) -> None:
        super().__init__()
        self._count = ElidedLabel("", "muted")
        self.new, self._export, self._deleted = Button("", new), Button("Export…", export), Button("Deleted…", deleted)
        self._kinds = {kind: Button(kind.title, partial(turn_to, kind)) for kind in (CHARACTERS, MONSTERS)}
        for kind, button in self._kinds.items():
            button.setAccessibleName(f"Show the {kind.noun}s")
            button.setCheckable(True)
        head = Flow(
            holder(row(Text("Roster", "title", wrap=False)), (0, 0, 12, 0)),
            *self._kinds.values(),
            Cell(holder(row(self._count), (8, 0, 0, 0)), 110, grows=True),
            self.new,
            Button("Import…", lambda: importing().pick_file()),
            Button("Template…", lambda: importing().save_template()),
            self._export,
            self._deleted,
            gap=6,
        )
        fill(self, head)
        self.turn_to(CHARACTERS)

    def turn_to(self, kind: RosterList) -> None:
        self.new.setText(f"New {kind.noun}")
        for each, button in self._kinds.items():
            button.setChecked(each is kind)

    def put(self, kind: RosterList, count: int, *, any_deleted: bool) -> None:
        self._count.setText(counted(count, kind.noun) if count else "")
        self._export.setEnabled(bool(count))
        self._deleted.setVisible(any_deleted)
