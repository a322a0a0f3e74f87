"""The list of duels, with its search, and what can be done to several at once."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.club.summary import Summary
from engine.words import counted, sentence
from gui.duel_controller import DuelController
from gui.records import actions
from gui.records.filter_bar import FilterBar
from gui.records.labels import short_outcome
from gui.records.search import FIELDS, KINDS, ORDERS, DuelSearch, Filters
from gui.season.cells import QUIET, date_cell, game_cell, how_it_ended
from gui.session import Session
from gui.widgets.controls import Button, Choice, Field
from gui.widgets.dialogs import tell
from gui.widgets.drawing import TextStyle
from gui.widgets.empty import EmptyState
from gui.widgets.flow import Cell as FlowCell
from gui.widgets.flow import Flow
from gui.widgets.grid import Cell, Grid, GridColumn
from gui.widgets.keys import on_key
from gui.widgets.layout import Panel, column, fill, holder, row
from gui.widgets.progress import progress
from gui.widgets.text import ElidedLabel, Text

DELETED = "Deleted"
_FILES_NAMED = 30
_SIDE_STYLES = (TextStyle(colour="side0", bold=True), TextStyle(colour="side1", bold=True))
_CORRECTED, _UNFINISHED, _DISPUTED, _DECIDED = (
    TextStyle(colour="special"),
    TextStyle(colour="accent"),
    TextStyle(colour="harm"),
    TextStyle(),
)
_SORTINGS = {("Date", True): "Newest first", ("Date", False): "Oldest first"} | {
    (order, descending): f"{order} {'Z–A' if descending else 'A–Z'}"
    for order in list(ORDERS)[1:]
    for descending in (False, True)
}


class DuelList(QWidget):
    opened = Signal(str)  # the duel's id
    standings_wanted = Signal()
    owed_wanted = Signal()

    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self._searcher = DuelSearch([])
        self._last_deleted: dict[str, int] = {}  # by a duel's id, the number of the copy that the GM deleted
        self._build_grid()
        self._build_filters()
        self._empty = EmptyState(self.grid)
        self._count = ElidedLabel("", "muted")
        self._unreadable = _Trouble("Show the files", self._tell_unreadable)
        self._disputed = _Trouble("Show disputed", self._show_disputed)
        self._open = Button("Open", self._open_chosen, "primary")
        self._resume = Button("Resume", partial(session.attempt, self._resume_chosen))
        self._pdfs = Button("Save as PDFs…", lambda: actions.save_pdfs(self, session, self.grid.chosen))
        self._all = Button("Select all", self.grid.choose_all)
        self._delete = Button("Delete…", self._delete_chosen)
        self._get_back = Button("Restore", self._open_chosen, "primary")
        self._footer = row(
            row(self._all, self._pdfs, self._delete, None), row(None, self._resume, self._open, self._get_back)
        )
        heading = Flow(
            FlowCell(holder(row(Text("Records", "title", wrap=False), (self._count, 1))), 260, grows=True),
            self._order,
            Button("Standings", self.standings_wanted.emit),
            Button("Rewards owed", self.owed_wanted.emit),
            gap=6,
        )
        parts = (heading, row((self.words, 1), self._field), self.filters, self._unreadable, self._disputed)
        fill(self, column(*parts, (self.grid, 1), (self._empty, 1), self._footer), (16, 12, 16, 12))
        self._follow_choice()

    def _build_filters(self) -> None:
        self.words = Field("Search the records", placeholder="Fighter, player, GM, game or date")
        self._field = Choice("Search in", {name: name for name in FIELDS})
        self._kind = Choice("Show", {name: name for name in (*KINDS, DELETED)})
        self._order = Choice("Sort by", _SORTINGS)
        self.filters = FilterBar(self._session, self._kind)
        for choice in (self._field, self._order):
            choice.currentIndexChanged.connect(self._search)
        self._kind.currentIndexChanged.connect(self.refresh)
        self.filters.changed.connect(self._search)
        self.words.textChanged.connect(self._search)
        self.words.returnPressed.connect(self.grid.enter)
        on_key(self.words, "Down", self.grid.enter)

    def _build_grid(self) -> None:
        self.grid = Grid[Summary](
            "Duels",
            [
                GridColumn("Date", lambda duel: date_cell(duel.started), 98),
                GridColumn("Fighter", partial(_fighters_cell, slice(0, 1)), 124, 6),
                GridColumn("Opponent", partial(_fighters_cell, slice(1, None)), 124, 6),
                GridColumn("Game", game_cell, 120, 1, spare=True),
                GridColumn("GM", lambda duel: Cell(duel.gm, duel.room), 80, 0, spare=True),
                GridColumn("Result", self._result_cell, 170, 5),
            ],
        )
        self.grid.setSelectionMode(Grid.SelectionMode.ExtendedSelection)
        self.grid.opened.connect(self._open_chosen)
        self.grid.choice_changed.connect(self._follow_choice)
        self.grid.sort_on_click(self._sort_by)
        on_key(self.grid, "Delete", self._delete_chosen)

    @property
    def _showing_deleted(self) -> bool:
        return self._kind.value == DELETED

    def take_focus(self) -> None:
        self.words.setFocus()

    def refresh(self) -> None:
        if not self._session.attempt(self._read_duels):
            self._searcher = DuelSearch([])
            self.grid.show_rows([])
            self._empty.say("The duels have not been loaded", "Nothing is lost.", "Load them now", self.refresh)

    def _read_duels(self) -> None:
        store = self._session.store
        stored = self._session.records()
        unreadable, disputed = len(store.duels.unreadable), sum(duel.disputed for duel in stored)
        self._unreadable.say(unreadable, f"{counted(unreadable, 'duel file')} in the records cannot be read.")
        self._disputed.say(
            disputed,
            f"In {counted(disputed, 'duel')} replaying the dice gives a different result from the recorded one.",
        )
        duels = self._read_deleted(stored) if self._showing_deleted else stored
        if duels != self._searcher.duels:
            self._searcher = DuelSearch(duels)
        self.filters.offer_those_of(duels)
        self._show_found(keep_place=True)

    def _read_deleted(self, stored: list[Summary]) -> list[Summary]:
        with progress("Reading the deleted duels") as shown:
            copies = self._session.store.duels.deleted(shown)
        # Of a duel that is in the records no copy was deleted, and of any other the last was.
        self._last_deleted = {duel.id: duel.copy for duel in reversed(copies)} | {duel.id: 0 for duel in stored}
        return copies

    def _search(self) -> None:
        self._show_found(keep_place=False)

    def _show_found(self, *, keep_place: bool) -> None:
        order, descending = self._order.value
        filters = Filters(self.filters.wanted, self._kind.value, order, descending)
        found = self._searcher.find(filters, self._field.value, self.words.text())
        if found is not self.grid.rows:
            self.grid.show_rows(found, self._place_in(found) if keep_place else 0)
        self.grid.mark_sorted(list(ORDERS).index(order), descending=descending)
        if found:
            self._empty.give_way()
        elif self._searcher.duels:
            self._empty.say("No duel matches", "Try fewer words, or fewer filters.", "Show all duels", self._clear)
        elif self._showing_deleted:
            self._empty.say(
                "Nothing is deleted",
                "Deleted duels are kept here, so that you can restore them.",
                "Show all duels",
                self._clear,
            )
        else:
            words = "Every duel that you start is kept here. A duel file or PDF record can be dropped on this window."
            self._empty.say("No duels yet", words, "Go to the duel", self._controller.taken_up.emit)

    def _place_in(self, found: list[Summary]) -> int:
        """Of the duel that the GM was at, or else of the one that has taken its place."""
        at = self.grid.currentIndex().row()
        if at < 0:
            return 0
        was = self.grid.rows[at]
        return next((place for place, duel in enumerate(found) if duel.id == was.id and duel.copy == was.copy), at)

    def _follow_choice(self) -> None:
        chosen, shown, total = self.grid.chosen, len(self.grid.rows), len(self._searcher.duels)
        count = counted(total, "deleted duel" if self._showing_deleted else "duel")
        count = count if shown == total else f"{shown:,} of {count}"
        count = f"{count} · {len(chosen):,} selected" if len(chosen) > 1 else count
        self._count.setText(count if total else "")
        for button in (self._pdfs, self._delete, self._open):
            button.setVisible(bool(chosen) and not self._showing_deleted)
        self._open.setEnabled(len(chosen) == 1)
        self._resume.setVisible(len(chosen) == 1 and chosen[0].result is None and not self._showing_deleted)
        self._get_back.setVisible(bool(chosen) and self._showing_deleted)
        self._all.setVisible(bool(shown))

    def _sort_by(self, section: int) -> None:
        wanted, (order, descending) = list(ORDERS)[section], self._order.value
        self._order.choose((wanted, not descending if wanted == order else wanted == "Date"))

    def _clear(self) -> None:
        self.words.clear()
        self.filters.clear()
        self._kind.setCurrentIndex(0)
        self.words.setFocus()

    def _show_disputed(self) -> None:
        self._clear()
        self._kind.choose("Disputed")

    def _open_chosen(self) -> None:
        if self._showing_deleted:
            self._session.attempt(lambda: actions.get_back(self, self._controller, self.grid.chosen))
        else:
            self.opened.emit(self.grid.chosen[0].id)

    def _resume_chosen(self) -> None:
        self._controller.resume(self.grid.chosen[0].id)

    def _delete_chosen(self) -> None:
        if self.grid.chosen and not self._showing_deleted:
            actions.delete(self, self._controller, self.grid.chosen)

    def _tell_unreadable(self) -> None:
        files = self._session.store.duels.unreadable
        lines = [f"{path}\n{sentence(cause)}" for path, cause in files[:_FILES_NAMED]]
        if len(files) > _FILES_NAMED:
            lines.append(f"And {len(files) - _FILES_NAMED:,} more.")
        advice = (
            "These files have not been changed, and their rewards are not counted. To repair one, open the duel's "
            "PDF record or a copy of its file, or restore a backup."
        )
        tell(self, "Files that cannot be read", "\n\n".join([advice, *lines]))

    def _result_cell(self, duel: Summary) -> Cell:
        if self._showing_deleted:
            fate = DELETED if self._last_deleted.get(duel.id) == duel.copy else "Another copy"
            return Cell(short_outcome(duel), f"{fate} · {counted(duel.entries, 'entry', 'entries')}", QUIET)
        if duel.disputed:
            return Cell(short_outcome(duel), "Disputed: the replay differs", _DISPUTED)
        on_table = " · open now" if self._controller.duel and self._controller.duel.id == duel.id else ""
        style = (
            _UNFINISHED if duel.result is None else QUIET if duel.void else _CORRECTED if duel.corrected else _DECIDED
        )
        return Cell(short_outcome(duel), how_it_ended(duel) + on_table, style)


class _Trouble(Panel):
    def __init__(self, button: str, pressed: Callable[[], object]) -> None:
        self._words = Text()
        super().__init__(row((self._words, 1), Button(button, pressed, "small")), "trouble", (12, 6, 8, 6))
        self.hide()

    def say(self, how_many: int, words: str) -> None:
        self._words.setText(words)
        self.setVisible(bool(how_many))


def _fighters_cell(side: slice, duel: Summary) -> Cell:
    """The first fighter or team, or all the others."""
    enemies = duel.enemies_of(0)
    players = (player for who, player in enumerate(duel.players) if player and (who in enemies) == bool(side.start))
    return Cell(" v ".join(duel.sides[side]), ", ".join(dict.fromkeys(players)), _SIDE_STYLES[side.start])
