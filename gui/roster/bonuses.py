"""A character's six bonuses, each shown as a sum, with the GM's own additions."""

from PySide6.QtWidgets import QWidget

from engine import limits
from engine.club.character import Character, bonus_sum
from engine.games.vega.sheet import BONUS_NAMES
from engine.rules.tables import Tables
from engine.words import signed
from gui.widgets.flow import Cell, Flow, captioned
from gui.widgets.forms import Form, OptionalNumber, section
from gui.widgets.layout import Panel, column, fill, holder, row
from gui.widgets.text import Text


class _Bonus(Panel):
    def __init__(self, name: str) -> None:
        self.total, self.sum = Text("", "figure", wrap=False), Text("", "muted")
        self.assumed = Text("assumed", "mark", wrap=False)
        self.added = OptionalNumber(f"Add to {name}", "0", -limits.BONUS, limits.BONUS)
        self.outright = OptionalNumber(f"{name.title()} outright", "—", -limits.BONUS, limits.BONUS)
        head = row(Text(name.title(), wrap=False), self.total, self.assumed, None, gap=8)
        flow = Flow(
            Cell(holder(column(head, self.sum, None, gap=2)), 170, grows=True),
            captioned("Add", self.added, 50),
            captioned("Outright", self.outright, 62),
            gap=8,
            on_baseline=True,
        )
        super().__init__(column(flow, None, gap=0), "group", (10, 6, 10, 8))


class BonusEditor(Form):
    def __init__(self) -> None:
        super().__init__()
        self._bonuses = {name: _Bonus(name) for name in BONUS_NAMES}
        for bonus in self._bonuses.values():
            bonus.added.valueChanged.connect(self.changed)
            bonus.outright.valueChanged.connect(self.changed)
        how = Text(
            "Add to any bonus, or type it outright from the player's sheet. What other stats add to hit and cast is "
            "not published. That run and initiative are worked out like them is our ruling.",
            "muted",
        )
        self._assumed_note: QWidget = Text(
            "“Assumed” rests on our guess at an attribute table. Enter the real one under House rules.", "muted"
        )
        tiles = Flow(*(Cell(bonus, 380, grows=True) for bonus in self._bonuses.values()), gap=6)
        fill(self, column(section("Bonuses", how, tiles, self._assumed_note)))

    def put(self, character: Character) -> None:
        for name, bonus in self._bonuses.items():
            bonus.added.put(character.added.get(name))
            bonus.outright.put(character.outright.get(name))

    @property
    def added(self) -> dict[str, int]:
        return {name: bonus.added.value() for name, bonus in self._bonuses.items() if bonus.added.figure is not None}

    @property
    def outright(self) -> dict[str, int]:
        typed = {name: bonus.outright.figure for name, bonus in self._bonuses.items()}
        return {name: figure for name, figure in typed.items() if figure is not None}

    def work_out(self, character: Character, tables: Tables) -> None:
        sums = [bonus_sum(character, name, tables) for name in self._bonuses]
        for bonus, worked in zip(self._bonuses.values(), sums, strict=True):
            bonus.total.setText(signed(worked.total))
            bonus.sum.setText(str(worked))
            bonus.assumed.setVisible(worked.assumed)
            bonus.added.setEnabled(worked.name not in character.outright)
        self._assumed_note.setVisible(any(worked.assumed for worked in sums))
