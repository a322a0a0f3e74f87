"""Who won, lost and earned what over a chosen period."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.club.standings import Standing, standings
from engine.report.standings import standings_csv, standings_pdf
from engine.words import counted, figure
from gui.file_dialogs import save_as
from gui.printing import documents
from gui.printing.preview import open_preview
from gui.records.empty import EmptyState
from gui.records.period import Period, PeriodPicker
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.drawing import TextStyle
from gui.widgets.grid import Cell, Grid, GridColumn, figure_column
from gui.widgets.layout import column, fill, holder, row
from gui.widgets.progress import in_background
from gui.widgets.text import ElidedLabel, Text

_NAME = TextStyle(bold=True)
_COLUMNS: list[GridColumn[Standing]] = [
    GridColumn("Fighter", lambda row: Cell(row.name, row.player, _NAME), 100, 6),
    figure_column("Wins", lambda row: figure(row.wins), 50),
    figure_column("Losses", lambda row: figure(row.losses), 62),
    figure_column("Yields", lambda row: figure(row.yields), 58, spare=True),
    figure_column("Deaths", lambda row: figure(row.deaths), 64, spare=True),
    figure_column("Draws", lambda row: figure(row.draws), 60, spare=True),
    figure_column("Exp", lambda row: figure(row.exp), 72),
    figure_column("Money", lambda row: f"${figure(row.money)}", 82),
]


class StandingsView(QWidget):
    def __init__(self, session: Session, go_back: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._picker = PeriodPicker(self)
        self._picker.changed.connect(lambda: session.attempt(self.refresh))
        self.grid = Grid("Standings", _COLUMNS)
        self._empty = EmptyState(self.grid)
        self._covers = ElidedLabel("", "muted")
        self._copies = holder(
            row(
                None,
                self._button("Preview…", open_preview),
                self._button("Print…", documents.print_out),
                self._button("Save PDF…", documents.save),
                Button("Save CSV…", self._save_csv),
            )
        )
        title = column(Text("Standings", "title", wrap=False), self._covers, gap=0)
        heading = row(Button("Back", go_back), (title, 1), self._picker.choice, gap=14)
        parts = column(heading, self._picker.dates, (self.grid, 1), (self._empty, 1), self._copies)
        fill(self, parts, (16, 10, 16, 12))

    def take_focus(self) -> None:
        self._picker.choice.setFocus()

    def refresh(self) -> None:
        ledger, period = self._session.ledger(), self._picker.period
        rows = in_background("Adding up the standings", lambda _: standings(ledger, period.since, period.until))
        self.grid.show_rows(rows)
        self._covers.setText(f"{period} · {counted(len(rows), 'fighter')}")
        self._copies.setVisible(bool(rows))
        if rows:
            self._empty.give_way()
        else:
            heading = "No finished duels yet" if period == Period() else "No finished duels in this period"
            self._empty.say(heading, "Wins, losses and earnings are counted here. Void duels are left out.")

    @property
    def _file_stem(self) -> str:
        return f"Standings, {str(self._picker.period).lower()}"

    def _button(self, text: str, action: Callable[[QWidget, Session, documents.Document], None]) -> Button:
        def act() -> None:
            rows, period = self.grid.rows, str(self._picker.period)
            document = documents.Document(
                "Standings", self._file_stem, lambda paper, _: standings_pdf(rows, period, paper)
            )
            action(self, self._session, document)

        return Button(text, lambda: self._session.attempt(act))

    def _save_csv(self) -> None:
        rows, name = self.grid.rows, f"{self._file_stem}.csv"
        save_as(self, self._session, "Save the standings", name, "Spreadsheet (*.csv)", lambda: standings_csv(rows))
