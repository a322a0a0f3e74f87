"""Any fighter's history, and head-to-head for any pair, in the duels that the filters keep."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.club.history import FighterKey, everyone, history_of
from engine.words import folded
from gui.records.filter_bar import FilterBar
from gui.season.history_panel import EVERYONE, HistoryPanel, label_of
from gui.session import Session
from gui.widgets.controls import Button, Choice
from gui.widgets.empty import EmptyState
from gui.widgets.flow import captioned
from gui.widgets.layout import column, fill, row
from gui.widgets.progress import in_background
from gui.widgets.text import ElidedLabel


class HistoryView(QWidget):
    def __init__(self, session: Session, go_back: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._names: dict[FighterKey, tuple[str, str]] = {}
        self._asked_for: tuple[FighterKey, FighterKey] | None = None
        self.filters = FilterBar(session)
        self._fighter = Choice[FighterKey]("Fighter", {"": ""})
        self.panel = HistoryPanel(captioned("Fighter", self._fighter, 300, grows=True))
        self._empty = EmptyState(self.panel)
        self._covers = ElidedLabel("", "muted")
        for signal in (self.filters.changed, self._fighter.currentIndexChanged):
            signal.connect(lambda: session.attempt(self._show))
        title = column(ElidedLabel("History and head-to-head", "title"), self._covers, gap=0)
        heading = row(Button("Back", go_back), (title, 1), gap=14)
        fill(self, column(heading, self.filters, (self.panel, 1), (self._empty, 1)), (16, 10, 16, 12))

    def turn_to(self, fighter: FighterKey) -> None:
        """At the next refresh."""
        self._asked_for = fighter, EVERYONE

    def take_focus(self) -> None:
        (self.panel.against if self._asked_for else self._fighter).setFocus()

    def refresh(self) -> None:
        self.filters.offer_those_of(self._session.records())
        ledger = self._session.ledger()
        names = self._names = in_background("Finding the fighters", lambda _: everyone(ledger))
        (fighter, against), self._asked_for = self._asked_for or (self._fighter.value, None), None
        labels = {key: label_of(*names[key]) for key in sorted(names, key=lambda key: folded(names[key][0]))}
        self._fighter.offer(labels or {"": ""}, fighter)
        self._show(against)

    def _show(self, against: FighterKey | None = None) -> None:
        ledger, fighter, wanted = self._session.ledger(), self._fighter.value, self.filters.wanted
        self._covers.setText(" · ".join(wanted.terms))
        if fighter in self._names:
            self._empty.give_way()
            self.panel.put(ledger, fighter, history_of(ledger, fighter, wanted), self._names, against)
        else:
            self._empty.say("No finished duels yet", "Each fighter's duels are listed here, against each opponent.")
