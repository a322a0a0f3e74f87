"""The Records page: the list, one duel opened from it, the standings, a fighter's history, or what is owed."""

from itertools import takewhile
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.errors import CancelledError, DuelSheetError
from gui.duel_controller import DuelController
from gui.records.duel_list import DuelList
from gui.session import Session
from gui.widgets.keys import on_key
from gui.widgets.reentry import ReentryGuard
from gui.widgets.style_sheet import ViewStack

if TYPE_CHECKING:
    from engine.club.history import FighterKey
    from gui.records.history_view import HistoryView
    from gui.records.owed_view import OwedView
    from gui.records.record_view import RecordView
    from gui.records.standings import StandingsView

    View = DuelList | RecordView | StandingsView | HistoryView | OwedView


class RecordsPage(ViewStack):
    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self._guard = ReentryGuard()
        self.duel_list = DuelList(session, controller)
        self.record: RecordView | None = None
        self.standings: StandingsView | None = None
        self.history: HistoryView | None = None
        self.owed: OwedView | None = None
        self._trail: list[View] = [self.duel_list]  # what Back returns through; the last is in front
        self._filters = self.duel_list.filters  # the last that the GM could change
        self._add(self.duel_list)
        self.duel_list.opened.connect(self.open_duel)
        self.duel_list.standings_wanted.connect(self.show_standings)
        self.duel_list.owed_wanted.connect(self.show_owed)
        session.data_changed.connect(self._refresh)
        on_key(self, "Esc", self._go_back)

    def search(self) -> None:
        self._bring_forward(self.duel_list)
        self.duel_list.words.selectAll()

    def show_standings(self) -> None:
        from gui.records.standings import StandingsView

        if self.standings is None:
            self.standings = StandingsView(self._session, self._go_back)
            self.standings.history_wanted.connect(self.show_history)
        self._bring_forward(self.standings)

    def show_history(self, fighter: "FighterKey" = "") -> None:
        from gui.records.history_view import HistoryView

        if self.history is None:
            self.history = HistoryView(self._session, self._go_back)
            self.history.panel.duel_wanted.connect(self.open_duel)
        if fighter:
            self.history.turn_to(fighter)
        self._bring_forward(self.history)

    def show_owed(self) -> None:
        from gui.records.owed_view import OwedView

        if self.owed is None:
            self.owed = OwedView(self._session, self._go_back)
            self.owed.duel_wanted.connect(self.open_duel)
        self._bring_forward(self.owed)

    def open_duel(self, duel_id: str) -> None:
        from gui.records.record_view import RecordView

        try:
            duel = self._controller.load(duel_id)
        except CancelledError:
            return
        except DuelSheetError as error:
            self._session.warn(f"That duel cannot be opened: {error}. Its file has not been changed.")
            return
        self.record = self.record or RecordView(self._controller, self._go_back)
        self.record.present(duel)
        self._bring_forward(self.record)

    def _go_back(self) -> None:
        if self._in_front is self.duel_list:
            self.duel_list.words.clear()
            return
        self._bring_forward(self._trail[-2])
        if self._in_front is self.duel_list:
            self.duel_list.grid.enter()

    @property
    def _in_front(self) -> "View":
        return self._trail[-1]

    def _bring_forward(self, view: "View") -> None:
        if self.indexOf(view) < 0:
            self._add(view)
        # A duel that was left for another view may be gone by the time that Back would reach it.
        earlier = takewhile(lambda each: each is not view, self._trail)
        self._trail = [*(each for each in earlier if each is not self.record), view]
        if (filters := getattr(view, "filters", self._filters)) is not self._filters:
            filters.follow(self._filters)
            self._filters = filters
        self.setCurrentWidget(view)
        view.take_focus()
        self._refresh()

    def _add(self, view: QWidget) -> None:
        view.setMinimumWidth(1)  # it rearranges itself once it is narrow, so it must be allowed to get so
        self.addWidget(view)

    def _refresh(self) -> None:
        self._guard.run(self._refresh_in_front)

    def _refresh_in_front(self) -> None:
        if self.isVisible() and not self._session.attempt(self._in_front.refresh):
            self._guard.drop_waiting()  # or what the GM has just cancelled would begin again

    def showEvent(self, event: QShowEvent) -> None:
        # Once the pages have changed places: a lost index takes a while, and its progress repaints the window.
        QTimer.singleShot(0, self, self._refresh)
        self._session.folder_doubted.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._in_front.take_focus()  # not a focus proxy, with which Tab would skip the controls before it
