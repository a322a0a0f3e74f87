"""The editor of a sheet's lists, such as attacks and spells, on the roster and in a corrected set-up."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.club.names import free_name
from engine.rules.character_sheet import fields_in_use
from engine.rules.sheet_fields import FlagField, RowList
from gui.widgets.controls import Button, Choice
from gui.widgets.flow import Cell, Flow, captioned
from gui.widgets.forms import Form, NameField, begin_typing, section, small_button
from gui.widgets.layout import Panel, column, discard, fill, holder, row
from gui.widgets.sheet_controls import FieldControl
from gui.widgets.text import Text, problem_label


class _Row(Form):
    """One item of a list. Whatever has no control in sight is kept as it was, until the deciding choice changes."""

    removed = Signal()

    def __init__(self, described: RowList, title: str) -> None:
        super().__init__()
        self._described = described
        self.name, self.problem = NameField(f"{title} name"), problem_label()
        self._warning = Text("", "accent")
        self.name.textChanged.connect(self.changed)
        self.changed.connect(self._warn)
        self._controls = [FieldControl(field, self, f"{title} ") for field in described.fields]
        self._decider = next((each for each in self._controls if each.field.key == described.deciding_choice), None)
        if self._decider and isinstance(self._decider.widget, Choice):
            self._decider.widget.currentIndexChanged.connect(self._follow_choice)
        flags = {each: each.widget for each in self._controls if isinstance(each.field, FlagField)}
        cells = {each: each.cell() for each in self._controls if each not in flags}
        self._shown_by: dict[FieldControl, QWidget] = {each: cell.widget for each, cell in cells.items()} | flags
        remove = small_button("Remove", f"Remove {title.lower()}", self.removed.emit)
        tail = Cell(holder(row(*flags.values(), None, remove), (0, 0, 0, 3)), 74 + 110 * len(flags), grows=True)
        flow = Flow(captioned("Name", self.name, 190), *cells.values(), tail, gap=8, on_baseline=True)
        fill(self, column(Panel(column(flow, self._warning, self.problem, gap=4), "group", (10, 6, 10, 8))))

    def put(self, item: Any) -> None:
        self._item = item
        self.name.put(item.name)
        for control in self._controls:
            control.put(getattr(item, control.field.key))
        self.problem.say("")
        self._follow_choice()
        self._warn()

    def _warn(self) -> None:
        self._warning.say(self._described.warning(self.typed()) if self._described.warning else "")

    def typed(self) -> Any:
        item, described = self._item, self._described
        if self._decider and self._decider.value != getattr(item, described.deciding_choice):
            blank = described.new_rows[0]
            item = replace(item, **{field.key: getattr(blank, field.key) for field in described.fields})
        return replace(item, name=self.name.value, **{each.field.key: each.value for each in self._in_use()})

    def _in_use(self) -> list[FieldControl]:
        used = fields_in_use(self._described, self._decider.value if self._decider else "")
        return [control for control in self._controls if control.field in used]

    def _follow_choice(self) -> None:
        in_use = self._in_use()
        for control, widget in self._shown_by.items():
            if control.field.shown_for:
                widget.setVisible(control in in_use)


class _Rows(Form):
    def __init__(self, described: RowList, prefix: str, new_name: Callable[[str], str]) -> None:
        super().__init__()
        self.described, self._title, self._new_name = described, prefix + described.row_name, new_name
        self._adders = []
        for item in described.new_rows:
            adder = Button(f"Add {item.name.lower()}", partial(self._add, item), "small")
            adder.setAccessibleName(f"Add {prefix}{item.name.lower()}")
            self._adders.append(adder)
        self.rows: list[_Row] = []
        self._list: QBoxLayout = column(gap=6)
        fill(self, column(self._list, Flow(*self._adders, gap=6), gap=8))

    def put(self, items: Sequence[Any]) -> None:
        """Rows are used again, as making them anew would slow down a walk through the roster."""
        with self.filling():
            while len(self.rows) > len(items):
                discard(self.rows.pop())
            for place in range(len(self.rows), len(items)):
                made = _Row(self.described, f"{self._title} {place + 1}")
                made.removed.connect(partial(self._remove, place))
                self.include(made)
                self.rows.append(made)
                self._list.addWidget(made)
            for each, item in zip(self.rows, items, strict=True):
                each.put(item)
                each.show()
            for adder in self._adders:
                adder.setEnabled(len(items) < self.described.most)

    def typed(self) -> tuple[Any, ...]:
        return tuple(each.typed() for each in self.rows)

    def _add(self, item: Any) -> None:
        self.put([*self.typed(), replace(item, name=self._new_name(item.name))])
        self.changed.emit()
        begin_typing(self.rows[-1].name)

    def _remove(self, place: int) -> None:
        items = self.typed()
        self.put(items[:place] + items[place + 1 :])
        self.changed.emit()
        self._adders[0].setFocus()


class ListsEditor(Form):
    """`prefix` goes before the names that a screen reader gives its controls."""

    def __init__(self, lists: Sequence[RowList], prefix: str = "") -> None:
        super().__init__()
        self._lists = [_Rows(described, prefix, self._new_name) for described in lists]
        for rows in self._lists:
            self.include(rows)
        parts = (section(prefix + r.described.title, Text(r.described.note, "muted"), r) for r in self._lists)
        fill(self, column(*parts))

    def put(self, values: Mapping[str, Any]) -> None:
        for rows in self._lists:
            rows.put(values[rows.described.key])

    def values(self) -> dict[str, Any]:
        return {rows.described.key: rows.typed() for rows in self._lists}

    @property
    def names(self) -> list[tuple[NameField, Text]]:
        """Each row's, list by list, with the label that says what is wrong with it."""
        return [(each.name, each.problem) for rows in self._lists for each in rows.rows]

    def _new_name(self, wanted: str) -> str:
        return free_name(wanted, [field.value for field, _ in self.names])
