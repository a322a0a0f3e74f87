"""Every tournament, or every deleted one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QWidget

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.models import Tournament
from engine.errors import DamagedError, DuelSheetError
from engine.games import game_type_of
from engine.report.tournament.wording import progress_text, system_text
from engine.storage.folder import Data
from engine.storage.tournament_store import DeletedTournament, TournamentStore
from engine.words import sentence
from gui.tournament import files
from gui.tournament_controller import TournamentController
from gui.widgets.controls import Button, Choice
from gui.widgets.dialogs import ask
from gui.widgets.drawing import TextStyle
from gui.widgets.empty import EmptyState
from gui.widgets.flow import Flow
from gui.widgets.grid import Cell, Grid, GridColumn
from gui.widgets.keys import on_key
from gui.widgets.layout import column, fill, holder, row
from gui.widgets.text import ElidedLabel

_NAME = TextStyle(bold=True)


@dataclass
class _Row:
    store: TournamentStore
    tournament: Tournament
    deleted: DeletedTournament | None = None

    @cached_property
    def bracket(self) -> Bracket:
        return self.store.bracket(self.tournament)


def _when(listed: _Row) -> Cell:
    started, deleted = listed.tournament.started, listed.deleted
    return Cell(f"{started:%Y-%m-%d}" if started else "", f"Deleted {deleted.at:%Y-%m-%d %H:%M}" if deleted else "")


def _standing(listed: _Row) -> Cell:
    try:
        return Cell(
            progress_text(listed.bracket), style=TextStyle(colour="text" if listed.bracket.is_over else "accent")
        )
    except DuelSheetError:  # the data folder has gone since it was listed
        return Cell("")


_COLUMNS: tuple[GridColumn[_Row], ...] = (
    GridColumn("Tournament", lambda each: Cell(each.tournament.name, system_text(each.tournament), _NAME), 250, 3),
    GridColumn("Status", _standing, 200, 3),
    GridColumn("Started", _when, 170, 1, spare=True),
    GridColumn("Game", lambda each: Cell(game_type_of(each.tournament.terms).metadata.title), 160, 2, spare=True),
)


class TournamentListView(QWidget):
    new_wanted = Signal()
    import_wanted = Signal()

    def __init__(self, controller: TournamentController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session

        def button(text: str, run: Callable[[_Row], object]) -> Button:
            return Button(text, lambda: self._with_chosen(run))

        self.grid: Grid[_Row] = Grid("Tournaments", _COLUMNS)
        self._empty = EmptyState(self.grid)
        self._which = Choice("Which tournaments", {False: "All tournaments", True: "Deleted"})
        self._new = Button("New tournament", self.new_wanted.emit, "primary")
        self._open, self._export = button("Open", self._open_one), button("Export…", self._export_one)
        self._delete, self._get_back = button("Delete…", self._delete_one), button("Restore", self._get_one_back)
        head = row((ElidedLabel("Tournaments", "title"), 1), self._which, self._new, gap=6)
        foot = Flow(
            self._open, self._get_back, self._export, self._delete, Button("Import…", self.import_wanted.emit), gap=6
        )
        fill(self, column(head, (self.grid, 1), (self._empty, 1), holder(foot)), (14, 10, 14, 12))
        self._which.currentIndexChanged.connect(lambda: self._session.attempt(self.refresh))
        self.grid.opened.connect(lambda: (self._get_back if self._which.value else self._open).click())
        on_key(self.grid, "Delete", self._delete.click)

    def refresh(self) -> None:
        store, deleted = self._session.store.tournaments, self._which.value
        rows = [_Row(store, each) for each in store.current.values()]
        if deleted:
            rows = [_Row(store, each.tournament, each) for each in store.deleted]
        if rows:
            self._session.records()  # with progress now, so that drawing a row never waits for them
        self._show(rows)
        if rows:
            self._empty.give_way()
        elif deleted:
            self._empty.say(
                "No tournament has been deleted", "Deleted tournaments are kept here, so that you can restore them."
            )
        else:
            words = (
                "Run a knockout, a double knockout or a round robin for 2 to 128 entrants. The bracket is updated "
                "after each duel."
            )
            self._empty.say("No tournaments yet", words)
        if self.hasFocus() or self._new.hasFocus():
            self._take_focus()

    def show_trouble(self, error: DuelSheetError) -> None:
        self._show([])
        heading, cause = "The tournaments cannot be read", sentence(error.cause)
        if isinstance(error, DamagedError):
            label = (
                f"Use the copy from {error.last_good:%Y-%m-%d %H:%M}" if error.last_good else "Start with an empty list"
            )
            self._empty.say(heading, cause, label, self._recover)
        else:
            self._empty.say(heading, cause, "Try again", self._controller.changed.emit)

    def _recover(self) -> None:
        self._session.attempt(
            lambda: self._session.tell(
                f"The damaged file is kept at {self._session.store.recover(Data.TOURNAMENTS)}", stays=True
            )
        )

    def _show(self, rows: list[_Row]) -> None:
        self.grid.show_rows(rows, max(0, self.grid.currentIndex().row()))
        for button in (self._open, self._export, self._delete):
            button.setVisible(bool(rows) and not self._which.value)
        self._get_back.setVisible(bool(rows) and self._which.value)

    def _with_chosen(self, run: Callable[[_Row], object]) -> None:
        for chosen in self.grid.chosen:
            self._session.attempt(partial(run, chosen))

    def _open_one(self, chosen: _Row) -> None:
        self._controller.open(chosen.tournament.id)

    def _export_one(self, chosen: _Row) -> None:
        files.export(self, self._session, chosen.bracket)

    def _delete_one(self, chosen: _Row) -> None:
        def delete() -> None:
            self._session.store.tournaments.delete(chosen.tournament.id)
            self._session.tell(f"Deleted {chosen.tournament.name}.")

        words = (
            "Its duels stay in the records as ordinary duels.\n\n"
            "To restore it, choose “Deleted” in place of “All tournaments”."
        )
        if not chosen.deleted:
            ask(self, f"Delete {chosen.tournament.name}?", words, "Delete", delete)

    def _get_one_back(self, chosen: _Row) -> None:
        def get_back() -> None:
            assert chosen.deleted
            self._session.store.tournaments.restore(chosen.deleted)
            self._which.choose(False)
            self._session.tell(f"{chosen.tournament.name} was restored.")

        if chosen.tournament.id in self._session.store.tournaments.current:
            words = (
                f"You have another copy of {chosen.tournament.name}. If you restore this one, that copy is moved to "
                "Deleted."
            )
            ask(self, "Restore the other copy?", words, "Swap the copies", get_back)
        else:
            get_back()

    def _take_focus(self) -> None:
        (self.grid if self.grid.rows else self._new).setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        """The way back here is called “All tournaments”, so it must not lead to the deleted ones."""
        if not event.spontaneous():
            with QSignalBlocker(self._which):
                self._which.choose(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._take_focus()
