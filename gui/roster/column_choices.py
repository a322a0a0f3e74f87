"""Which column of a file goes where, for the GM to see and change."""

from collections.abc import Sequence

from engine.formats.roster.columns import roster_columns
from engine.formats.roster.table import FileColumn
from gui.widgets.controls import Choice
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Form
from gui.widgets.layout import column, discard, fill, holder, row
from gui.widgets.text import ElidedLabel, Text

_LEFT_OUT = ""
_MOST_SHOWN = 80  # of those that are left out; a form with thousands of controls would take long to open


class ColumnChoices(Form):
    def __init__(self) -> None:
        super().__init__()
        self._shown: list[tuple[int, str, str]] = []
        self._choices: dict[int, Choice[str]] = {}
        self._tiles = holder(column())
        self._parts = column(Text("Each column of the file is read as", "caption"), self._tiles, gap=4)
        fill(self, self._parts)

    def put(self, columns: Sequence[FileColumn]) -> None:
        """The controls are made anew only for other columns, so that the one in use keeps the focus."""
        shown = [each for at, each in enumerate(columns) if each.used_as or at < _MOST_SHOWN]
        if self._shown != (facts := [(each.place, each.heading, each.example) for each in shown]):
            self._shown, self._choices = facts, {}
            discard(self._tiles)
            self._tiles = holder(Flow(*map(self._tile, shown), gap=8))
            self._parts.addWidget(self._tiles)
        with self.filling():
            for each in shown:
                self._choices[each.place].choose(each.used_as)
        self.setVisible(bool(shown))

    @property
    def chosen(self) -> dict[int, str]:
        return {place: choice.value for place, choice in self._choices.items()}

    def _tile(self, shown: FileColumn) -> Cell:
        heading = shown.heading or f"Column {shown.place + 1}"
        labels = {_LEFT_OUT: "Left out"} | {key: each.label for key, each in roster_columns().items()}
        choice = self._choices[shown.place] = Choice(f"Column {shown.place + 1}: {heading[:80]}", labels)
        choice.setMinimumContentsLength(8)
        choice.currentIndexChanged.connect(self.changed)
        title, example = ElidedLabel(heading[:200], "caption"), ElidedLabel(shown.example[:200] or "(empty)", "muted")
        return Cell(holder(column(row(title, (example, 1), gap=6), choice, gap=3)), 204)
