"""The Records page: the list, one duel opened from it, or the standings."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from engine.errors import DuelSheetError
from gui.records.listing import Listing
from gui.session import Session
from gui.table import Table

if TYPE_CHECKING:
    from gui.records.record_view import RecordView
    from gui.records.standings import StandingsView


class RecordsPage(QStackedWidget):
    def __init__(self, session: Session, table: Table) -> None:
        super().__init__()
        self._session, self._table = session, table
        self.listing = Listing(session, table)
        self.record: RecordView | None = None
        self.standings: StandingsView | None = None
        self._in_front: Listing | RecordView | StandingsView = self.listing
        self.addWidget(self.listing)
        self.setFocusProxy(self.listing)
        self.listing.opened.connect(self.open_duel)
        self.listing.standings_wanted.connect(self.show_standings)
        session.books_changed.connect(self._refresh)
        QShortcut(QKeySequence("Esc"), self, self._go_back, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def search(self) -> None:
        self._bring_forward(self.listing)
        self.listing.words.selectAll()

    def show_standings(self) -> None:
        from gui.records.standings import StandingsView

        self.standings = self.standings or StandingsView(self._session, self._go_back)
        self._bring_forward(self.standings)

    def open_duel(self, duel_id: str) -> None:
        from gui.records.record_view import RecordView

        try:
            duel = self._session.books.load_duel(duel_id)
        except DuelSheetError as error:
            self._session.warn(f"That duel cannot be opened: {error}. Its file is left as it is.")
            return
        self.record = self.record or RecordView(self._table, self._go_back)
        self.record.present(duel)
        self._bring_forward(self.record)

    def _go_back(self) -> None:
        if self._in_front is self.listing:
            self.listing.words.clear()
            return
        self._bring_forward(self.listing)
        self.listing.enter_grid()

    def _bring_forward(self, view: "Listing | RecordView | StandingsView") -> None:
        if self.indexOf(view) < 0:
            self.addWidget(view)
        self._in_front = view
        self.setCurrentWidget(view)
        self.setFocusProxy(view)
        view.setFocus()
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self._session.attempt(self._in_front.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 60)  # it rearranges itself once it is narrow, so it must be allowed to get so
