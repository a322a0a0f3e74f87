"""The Tournament page: the list of them, a set-up, or the bracket of the one that is open."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.errors import DuelSheetError
from engine.storage.folder import Changes
from gui.duel_controller import DuelController
from gui.session import Session
from gui.tournament import files
from gui.tournament_controller import TournamentController
from gui.widgets.reentry import ReentryGuard
from gui.widgets.style_sheet import ViewStack

if TYPE_CHECKING:
    from gui.tournament.bracket_view import BracketView
    from gui.tournament.list_view import TournamentListView
    from gui.tournament.setup_view import TournamentSetupView


class TournamentPage(ViewStack):
    def __init__(self, session: Session, duels: DuelController) -> None:
        super().__init__()
        self._session, self.controller = session, TournamentController.of(duels)
        self._setting_up, self._guard = False, ReentryGuard()
        self.controller.changed.connect(self._follow)
        duels.bracket_wanted.connect(self._leave_setup)
        session.duels_replaced.connect(self._follow_restore)

    @cached_property
    def list(self) -> "TournamentListView":
        from gui.tournament.list_view import TournamentListView

        view = TournamentListView(self.controller)
        view.new_wanted.connect(lambda: self._session.attempt(self.new_tournament))
        view.import_wanted.connect(self.import_tournament)
        return view

    @cached_property
    def setup(self) -> "TournamentSetupView":
        from gui.tournament.setup_view import TournamentSetupView

        view = TournamentSetupView(self.controller)
        view.done.connect(self._leave_setup)
        return view

    @cached_property
    def _bracket_view(self) -> "BracketView":
        from gui.tournament.bracket_view import BracketView

        view = BracketView(self.controller)
        view.edit_wanted.connect(lambda: self._session.attempt(self.edit_setup))
        return view

    def bracket(self) -> "BracketView":
        """Brought to the front. It raises IllegalError if no tournament is open."""
        _ = self.controller.current
        self._leave_setup()
        return self._bracket_view

    def new_tournament(self) -> None:
        self.setup.begin_new()
        self._show_setup()

    def edit_setup(self) -> None:
        self.setup.edit(self.controller.current.tournament)
        self._show_setup()

    def show_list(self) -> None:
        self.controller.open("")
        self._leave_setup()

    def import_tournament(self) -> None:
        files.pick_to_import(self, self._session, self.open_file)

    def open_file(self, path: Path) -> None:
        files.import_file(self, self.controller, path, None if self._setting_up else self._follow)

    def _show_setup(self) -> None:
        self._setting_up = True
        self._bring_forward(self.setup)
        self.setup.take_focus()

    def _leave_setup(self) -> None:
        self._setting_up = False
        self._follow()

    def _follow_restore(self, changes: Changes) -> None:
        if changes.restored:  # the form holds what was there before
            self._leave_setup()

    def _follow(self) -> None:
        self._guard.run(self._present)

    def _present(self) -> None:
        if self._setting_up or not self.isVisible():
            return
        try:
            if bracket := self.controller.bracket:
                self._bring_forward(self._bracket_view)
                self._bracket_view.present(bracket)
            else:
                self._bring_forward(self.list)
                self.list.refresh()
        except DuelSheetError as error:
            self._bring_forward(self.list)
            self.list.show_trouble(error)

    def _bring_forward(self, view: QWidget) -> None:
        is_new = self.indexOf(view) < 0
        if is_new:
            view.setMinimumWidth(1)  # it rearranges itself once it is narrow, so it must be allowed to get so
            self.addWidget(view)
        if is_new or self.currentWidget() is not view:
            self.setCurrentWidget(view)
            view.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._follow)  # once the pages have changed places, as it may show progress

    def focusInEvent(self, event: QFocusEvent) -> None:
        if view := self.currentWidget():
            view.setFocus()
