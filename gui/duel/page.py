"""The Duel page: the set-up, or the duel on the table."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QStackedWidget

from engine.duel.duel import Duel
from engine.rules.rule_set import RuleSet
from gui.duel_controller import DuelController
from gui.session import Session

if TYPE_CHECKING:
    from gui.duel.play import PlayView
    from gui.duel.setup_view import SetupView


class DuelPage(QStackedWidget):
    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        controller.changed.connect(self._follow)
        controller.rematch_wanted.connect(self._offer_rematch)
        controller.rule_set_wanted.connect(self._offer_rule_set)
        self._follow()

    @cached_property
    def play(self) -> "PlayView":
        from gui.duel.play import PlayView

        view = PlayView(self._controller)
        view.new_duel_wanted.connect(lambda: self._session.attempt(self.new_duel))
        self.addWidget(view)
        return view

    @cached_property
    def setup(self) -> "SetupView":
        from gui.duel.setup_view import SetupView

        view = SetupView(self._controller)
        view.resume_wanted.connect(lambda: self._session.attempt(self.resume))
        view.editor_wanted.connect(self._controller.rule_set_editor_wanted)
        view.sheet_wanted.connect(lambda: self._session.attempt(self.paper_sheet))
        self.addWidget(view)
        return view

    def _follow(self) -> None:
        view = self.play if self._controller.duel else self.setup
        if self.currentWidget() is not view:
            self.setCurrentWidget(view)
            if self.isVisible():
                view.setFocus()

    def _offer_rematch(self, duel: Duel) -> None:
        self.setup.offer_again(duel)

    def _offer_rule_set(self, rules: RuleSet) -> None:
        self.setup.offer_rule_set(rules)

    def focusInEvent(self, event: QFocusEvent) -> None:
        (self.play if self._controller.duel else self.setup).setFocus()

    def new_duel(self) -> None:
        duel = self._controller.duel
        self._controller.put_aside()
        if duel and not duel.result:
            self._session.tell(f"{' v '.join(duel.game.names)} is put aside. Ctrl+R resumes it.")

    def resume(self) -> None:
        from gui.duel.resume_dialog import ResumeDialog

        ResumeDialog(self, self._controller).open()

    def free_roll(self) -> None:
        if self._controller.duel:
            self.play.free_roll()
        else:
            self.setup.free_roll.setFocus()

    def paper_sheet(self) -> None:
        from gui.duel.sheet_dialog import SheetDialog

        SheetDialog(
            self, self._session, self._controller.duel.setup if self._controller.duel else self.setup.setup()
        ).open()
