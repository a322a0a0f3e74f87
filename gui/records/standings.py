"""Who won, lost and earned what in the duels that the filters keep."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.club.duel_filter import EVERY_DUEL
from engine.club.standings import RANKING, Standing, standings
from engine.report.file_names import safe_name
from engine.report.standings import standings_csv, standings_pdf
from engine.words import counted, figure, money_text
from gui.file_dialogs import save_as
from gui.printing import documents
from gui.printing.preview import open_preview
from gui.records.filter_bar import FilterBar
from gui.records.search import plain
from gui.season.cells import OUTCOME_STYLES
from gui.session import Session
from gui.widgets.controls import Button, Choice
from gui.widgets.drawing import CENTRE, RIGHT, TextStyle
from gui.widgets.empty import EmptyState
from gui.widgets.flow import Cell as FlowCell
from gui.widgets.flow import Flow
from gui.widgets.grid import Cell, Grid, GridColumn, figure_column
from gui.widgets.layout import column, fill, holder, row
from gui.widgets.progress import in_background
from gui.widgets.text import ElidedLabel, Text

_NAME = TextStyle(bold=True)
_RANK, _LEADING_RANK = TextStyle(16, "muted", bold=True, serif=True), TextStyle(18, "accent", bold=True, serif=True)
_LEADING = 3


class _Sortable(NamedTuple):
    column: GridColumn[Standing]
    key: Callable[[Standing], Any]
    highest_first: bool = True  # at the first click


def _count(title: str, field: str, width: int, *, spare: bool = False) -> _Sortable:
    return _Sortable(
        figure_column(title, lambda row: figure(getattr(row, field)), width, spare=spare), attrgetter(field)
    )


def _rank_cell(row: Standing) -> Cell:
    return Cell(str(row.rank), style=_LEADING_RANK if row.rank <= _LEADING else _RANK)


def _streak_cell(row: Standing) -> Cell:
    return Cell(str(row.streak), style=OUTCOME_STYLES[row.streak.outcome])


_COLUMNS = (
    _Sortable(GridColumn("Rank", _rank_cell, 66, align=CENTRE), attrgetter("rank"), highest_first=False),
    _Sortable(
        GridColumn("Fighter", lambda row: Cell(row.name, row.player, _NAME), 262, 6),
        lambda row: plain(row.name),
        highest_first=False,
    ),
    _count("Wins", "wins", 64),
    _count("Losses", "losses", 76),
    _Sortable(figure_column("Win rate", lambda row: f"{row.win_percent}%", 98, spare=True), attrgetter("win_share")),
    _Sortable(GridColumn("Streak", _streak_cell, 78, 1, RIGHT, spare=True), attrgetter("streak.standing")),
    _count("Exp", "exp", 72, spare=True),
    _Sortable(figure_column("Money", lambda row: money_text(row.money), 82, spare=True), attrgetter("money")),
    _count("Draws", "draws", 72, spare=True),
    _count("Yields", "yields", 72, spare=True),
    _count("Deaths", "deaths", 78, spare=True),
)


def _sorting_text(sortable: _Sortable, highest_first: bool) -> str:
    return f"By {sortable.column.title.lower()}{'' if highest_first == sortable.highest_first else ', reversed'}"


_SORTINGS = {
    (place, highest_first): _sorting_text(sortable, highest_first)
    for place, sortable in enumerate(_COLUMNS)
    for highest_first in (sortable.highest_first, not sortable.highest_first)
}


class StandingsView(QWidget):
    history_wanted = Signal(object)  # the FighterKey

    def __init__(self, session: Session, go_back: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._ranked: list[Standing] = []
        self.filters = FilterBar(session)
        self.filters.changed.connect(lambda: session.attempt(self.refresh))
        self._order = Choice("Sort by", _SORTINGS)
        self._order.currentIndexChanged.connect(lambda: self._show_sorted(keep_place=False))
        self.grid = Grid("Standings", [each.column for each in _COLUMNS])
        self.grid.sort_on_click(self._sort_by)
        self.grid.opened.connect(self._show_history)
        self._empty = EmptyState(self.grid)
        self._covers = ElidedLabel("", "muted")
        self._footer = holder(
            Flow(
                FlowCell(Text(RANKING, "muted"), 300, grows=True),
                self._button("Preview…", open_preview),
                self._button("Print…", documents.print_out),
                self._button("Save PDF…", documents.save),
                Button("Save CSV…", self._save_csv),
                Button("History and head-to-head", self._show_history, "primary"),
                gap=6,
            )
        )
        title = column(Text("Standings", "title", wrap=False), self._covers, gap=0)
        heading = row(Button("Back", go_back), (title, 1), self._order, gap=14)
        fill(self, column(heading, self.filters, (self.grid, 1), (self._empty, 1), self._footer), (16, 10, 16, 12))

    def take_focus(self) -> None:
        if self._empty.isHidden():
            self.grid.setFocus()
        else:
            self.filters.take_focus()

    def refresh(self) -> None:
        self.filters.offer_those_of(self._session.records())
        ledger, wanted = self._session.ledger(), self.filters.wanted
        self._ranked = in_background("Adding up the standings", lambda _: standings(ledger, wanted))
        self._show_sorted(keep_place=True)
        self._covers.setText(" · ".join([*wanted.terms, counted(len(self._ranked), "fighter")]))
        self._footer.setVisible(bool(self._ranked))
        counts = "Wins, losses and earnings are counted here. Void duels are left out."
        if self._ranked:
            self._empty.give_way()
        elif wanted == EVERY_DUEL:
            self._empty.say("No finished duels yet", counts)
        else:
            self._empty.say("No finished duel matches these filters", counts, "Count all duels", self.filters.clear)

    def _show_sorted(self, *, keep_place: bool) -> None:
        place, highest_first = self._order.value
        rows = sorted(self._ranked, key=_COLUMNS[place].key, reverse=highest_first)
        chosen = [row.fighter for row in self.grid.chosen] if keep_place else []
        self.grid.show_rows(rows, next((at for at, row in enumerate(rows) if row.fighter in chosen), 0))
        self.grid.mark_sorted(place, descending=highest_first)

    def _sort_by(self, wanted: int) -> None:
        place, highest_first = self._order.value
        self._order.choose((wanted, not highest_first if wanted == place else _COLUMNS[wanted].highest_first))

    def _show_history(self) -> None:
        self.history_wanted.emit((self.grid.chosen or self.grid.rows)[0].fighter)

    @property
    def _file_stem(self) -> str:
        return safe_name(", ".join(["Standings", *self.filters.wanted.terms]), 120)

    def _button(self, text: str, action: Callable[[QWidget, Session, documents.Document], None]) -> Button:
        def act() -> None:
            rows, terms = self.grid.rows, self.filters.wanted.terms
            if self._order.currentIndex():
                terms.append(f"Sorted {self._order.currentText().lower()}")
            document = documents.Document(
                "Standings", self._file_stem, lambda paper, _: standings_pdf(rows, terms, paper)
            )
            action(self, self._session, document)

        return Button(text, lambda: self._session.attempt(act))

    def _save_csv(self) -> None:
        rows, name = self.grid.rows, f"{self._file_stem}.csv"
        save_as(self, self._session, "Save the standings", name, "Spreadsheet (*.csv)", lambda: standings_csv(rows))
