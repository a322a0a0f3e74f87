"""A fighter's few figures under a rule set. Which there are depends on the set."""

from typing import Any

from msgspec.structs import asdict, replace

from engine.rules.character_sheet import CharacterSheet
from engine.rules.sheet_fields import SheetField
from gui.widgets.flow import Flow
from gui.widgets.forms import Form
from gui.widgets.layout import column, discard, fill, holder
from gui.widgets.sheet_controls import FieldControls


class FiguresForm(Form):
    def __init__(self, prefix: str) -> None:
        """`prefix` goes before the name that a screen reader gives each field."""
        super().__init__()
        self._prefix, self._stats = prefix, None
        self._fields: tuple[SheetField, ...] = ()
        self._controls, self._cells = FieldControls((), self), holder(column())
        self._column = column(self._cells)
        fill(self, self._column)

    def put(self, sheet: CharacterSheet[Any], stats: Any) -> None:
        self._stats = stats
        if sheet.fields != self._fields:
            discard(self._cells)
            self._fields, self._controls = sheet.fields, FieldControls(sheet.fields, self, self._prefix)
            self._cells = holder(Flow(*self._controls.cells(), gap=8))
            self._column.addWidget(self._cells)
        with self.filling():
            self._controls.put(asdict(stats))

    @property
    def stats(self) -> Any:
        """With the figures that this set does not use left as they were."""
        assert self._stats is not None
        return replace(self._stats, **self._controls.values())
