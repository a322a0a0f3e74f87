"""The controls for the fields that a game's character sheet describes."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.rules.sheet_fields import ChoiceField, FlagField, OptionalNumberField, SheetField
from gui.widgets.controls import Check, Choice, Number
from gui.widgets.flow import Cell, captioned
from gui.widgets.forms import Form, OptionalNumber
from gui.widgets.layout import holder, row

Control = Number | Choice[str] | Check


class FieldControl:
    """`prefix` goes before the name that a screen reader gives it. Its changes are signalled by `form`."""

    def __init__(self, field: SheetField, form: Form, prefix: str = "") -> None:
        self.field = field
        self.widget = widget = _control(field, prefix + field.label)
        if isinstance(widget, Check):
            widget.toggled.connect(form.changed)
        else:
            (widget.valueChanged if isinstance(widget, Number) else widget.currentIndexChanged).connect(form.changed)

    def cell(self) -> Cell:
        if isinstance(self.widget, Check):
            return Cell(holder(row(self.widget), (0, 0, 0, 3)))
        return captioned(self.field.title, self.widget, self.field.width)

    def put(self, value: Any) -> None:
        match self.widget:
            case OptionalNumber() as optional:
                optional.put(value)
            case Number() as number:
                number.setValue(value)
            case Check() as check:
                check.setChecked(value)
            case choice:
                choice.choose(value)

    @property
    def value(self) -> Any:
        match self.widget:
            case OptionalNumber() as optional:
                return optional.figure
            case Number() as number:
                return number.value()
            case Check() as check:
                return check.isChecked()
            case choice:
                return choice.value


class FieldControls:
    def __init__(self, fields: Sequence[SheetField], form: Form, prefix: str = "") -> None:
        self._controls = [FieldControl(field, form, prefix) for field in fields]

    def cells(self) -> list[Cell]:
        """Makes them, for the caller to lay out."""
        return [control.cell() for control in self._controls]

    def put(self, values: Mapping[str, Any]) -> None:
        for control in self._controls:
            control.put(values[control.field.key])

    def values(self) -> dict[str, Any]:
        return {control.field.key: control.value for control in self._controls}


def _control(field: SheetField, name: str) -> Control:
    if isinstance(field, ChoiceField):
        return Choice(name, field.choices)
    if isinstance(field, FlagField):
        check = Check(field.title)
        check.setAccessibleName(name)
        return check
    if isinstance(field, OptionalNumberField):
        return OptionalNumber(name, field.placeholder, field.least, field.most)
    return Number(name, max(0, field.least), field.least, field.most)
