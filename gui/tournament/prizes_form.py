"""The set-up's prizes, by place."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QGridLayout

from engine.club.tournaments.models import MOST_ENTRANTS
from engine.club.tournaments.prizes import SHARING_RULE
from engine.words import ordinal
from gui.widgets.controls import Button, Number
from gui.widgets.forms import begin_typing
from gui.widgets.layout import Panel, column, fill, row
from gui.widgets.text import Text


class PrizesForm(Panel):
    """It starts as one line, as most tournaments have no prizes."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[Text, Number, Number]] = []
        self._shown = 0
        self._grid = QGridLayout()
        self._headings = Text("Exp", "caption"), Text("Money", "caption")
        for place, heading in enumerate(self._headings, 1):
            self._grid.addWidget(heading, 0, place)
            self._grid.setColumnStretch(place, 1)
        self._rule = Text(f"They go into the ledger when the tournament is over. {SHARING_RULE}", "muted")
        self._more = Button("", self._add_place, "small")
        self._fewer = Button("Remove the last prize", self._remove_place, "small")
        head = row(Text("Prizes", "caption", wrap=False), None, self._fewer, self._more, gap=6)
        fill(self, column(head, self._grid, self._rule, gap=4), (16, 8, 16, 8))

    @property
    def prizes(self) -> tuple[tuple[int, int], ...]:
        prizes = [(exp.value(), money.value()) for _, exp, money in self._rows[: self._shown]]
        while prizes and not any(prizes[-1]):
            prizes.pop()
        return tuple(prizes)

    def put(self, prizes: Sequence[tuple[int, int]]) -> None:
        with QSignalBlocker(self):
            self._show(len(prizes))
            for place, (_, exp, money) in enumerate(self._rows):
                for field, amount in zip((exp, money), prizes[place] if place < len(prizes) else (0, 0), strict=True):
                    field.setValue(amount)

    def _show(self, places: int) -> None:
        self._shown = places
        for number in range(len(self._rows) + 1, places + 1):
            place = f"{ordinal(number)} place"
            self._rows.append((Text(place, wrap=False), Number(f"Exp for {place}"), Number(f"Money for {place}")))
            for across, widget in enumerate(self._rows[-1]):
                self._grid.addWidget(widget, number, across)
            for field in self._rows[-1][1:]:
                field.valueChanged.connect(self.changed)
        for at, widgets in enumerate(self._rows):
            for widget in widgets:
                widget.setVisible(at < places)
        for part in (*self._headings, self._fewer, self._rule):
            part.setVisible(places > 0)
        self._more.setText(f"Add a prize for {ordinal(places + 1)} place")
        self._more.setVisible(places < MOST_ENTRANTS)
        self.changed.emit()

    def _add_place(self) -> None:
        self._show(self._shown + 1)
        begin_typing(self._rows[self._shown - 1][1])

    def _remove_place(self) -> None:
        self._show(self._shown - 1)
