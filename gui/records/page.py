"""The Records page: the list, one duel opened from it, or the standings."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.errors import CancelledError, DuelSheetError
from gui.duel_controller import DuelController
from gui.records.duel_list import DuelList
from gui.session import Session
from gui.widgets.keys import on_key

if TYPE_CHECKING:
    from gui.records.record_view import RecordView
    from gui.records.standings import StandingsView


class RecordsPage(QStackedWidget):
    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self.duel_list = DuelList(session, controller)
        self.record: RecordView | None = None
        self.standings: StandingsView | None = None
        self._in_front: DuelList | RecordView | StandingsView = self.duel_list
        self._add(self.duel_list)
        self.duel_list.opened.connect(self.open_duel)
        self.duel_list.standings_wanted.connect(self.show_standings)
        session.data_changed.connect(self._refresh)
        on_key(self, "Esc", self._go_back)

    def search(self) -> None:
        self._bring_forward(self.duel_list)
        self.duel_list.words.selectAll()

    def show_standings(self) -> None:
        from gui.records.standings import StandingsView

        self.standings = self.standings or StandingsView(self._session, self._go_back)
        self._bring_forward(self.standings)

    def open_duel(self, duel_id: str) -> None:
        from gui.records.record_view import RecordView

        try:
            duel = self._controller.load(duel_id)
        except CancelledError:
            return
        except DuelSheetError as error:
            self._session.warn(f"That duel cannot be opened: {error}. Its file is left as it is.")
            return
        self.record = self.record or RecordView(self._controller, self._go_back)
        self.record.present(duel)
        self._bring_forward(self.record)

    def _go_back(self) -> None:
        if self._in_front is self.duel_list:
            self.duel_list.words.clear()
            return
        self._bring_forward(self.duel_list)
        self.duel_list.enter_grid()

    def _bring_forward(self, view: "DuelList | RecordView | StandingsView") -> None:
        if self.indexOf(view) < 0:
            self._add(view)
        self._in_front = view
        self.setCurrentWidget(view)
        view.take_focus()
        self._refresh()

    def _add(self, view: QWidget) -> None:
        view.setMinimumWidth(1)  # it rearranges itself once it is narrow, so it must be allowed to get so
        self.addWidget(view)

    def _refresh(self) -> None:
        if self.isVisible():
            self._session.attempt(self._in_front.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        # Once the pages have changed places: a lost index takes a while, and its progress repaints the window.
        QTimer.singleShot(0, self, self._refresh)
        self._session.folder_doubted.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._in_front.take_focus()  # not a focus proxy, with which Tab would skip the controls before it
