"""A character's bonuses, each shown as a sum, with the GM's own additions."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine import limits
from engine.rules.sheet_fields import BonusList, BonusSum
from engine.words import signed
from gui.widgets.flow import Cell, Flow, captioned
from gui.widgets.forms import Form, OptionalNumber, section
from gui.widgets.layout import Panel, column, fill, holder, row
from gui.widgets.text import Text


class _Bonus(Panel):
    def __init__(self, name: str, prefix: str) -> None:
        self.total, self.sum = Text("", "figure", wrap=False), Text("", "muted")
        self.assumed = Text("a guess", "mark", wrap=False)
        self.added = OptionalNumber(f"Add to {prefix}{name}", "0", -limits.BONUS, limits.BONUS)
        self.outright = OptionalNumber(f"Set {prefix}{name} to", "—", -limits.BONUS, limits.BONUS)
        head = row(Text(name.title(), wrap=False), self.total, self.assumed, None, gap=8)
        flow = Flow(
            Cell(holder(column(head, self.sum, None, gap=2)), 170, grows=True),
            captioned("Add", self.added, 50),
            captioned("Set to", self.outright, 62),
            gap=8,
            on_baseline=True,
        )
        super().__init__(column(flow, None, gap=0), "group", (10, 6, 10, 8))


class BonusEditor(Form):
    def __init__(self, described: BonusList, prefix: str) -> None:
        super().__init__()
        self._described = described
        self._bonuses = {name: _Bonus(name, prefix) for name in described.names}
        for bonus in self._bonuses.values():
            bonus.added.valueChanged.connect(self.changed)
            bonus.outright.valueChanged.connect(self.changed)
        how, self._assumed_note = Text(described.note, "muted"), Text(described.assumed_note, "muted")
        tiles = Flow(*(Cell(bonus, 380, grows=True) for bonus in self._bonuses.values()), gap=6)
        fill(self, column(section(prefix + described.title, how, tiles, self._assumed_note)))

    def put(self, values: Mapping[str, Any]) -> None:
        for name, bonus in self._bonuses.items():
            bonus.added.put(values[self._described.added_key].get(name))
            bonus.outright.put(values[self._described.outright_key].get(name))

    def values(self) -> dict[str, Any]:
        bonuses, described = self._bonuses.items(), self._described
        return {
            described.added_key: {name: b.added.figure for name, b in bonuses if b.added.figure is not None},
            described.outright_key: {name: b.outright.figure for name, b in bonuses if b.outright.figure is not None},
        }

    def show_sums(self, sums: Sequence[BonusSum]) -> None:
        for worked in sums:
            bonus = self._bonuses[worked.name]
            bonus.total.setText(signed(worked.total))
            bonus.sum.setText(worked.working)
            bonus.assumed.setVisible(worked.assumed)
            bonus.added.setEnabled(bonus.outright.figure is None)
        self._assumed_note.setVisible(any(worked.assumed for worked in sums))
