"""The Duel page: the set-up of a duel or of a quest fight, or the duel on the table."""

from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from engine.duel.duel import Duel
from engine.rules.rule_set import RuleSet
from gui.duel_controller import DuelController
from gui.session import Session
from gui.widgets.key_names import with_key_names
from gui.widgets.style_sheet import ViewStack

if TYPE_CHECKING:
    from gui.duel.play_base import BasePlay
    from gui.duel.quest.setup_view import QuestSetupView
    from gui.duel.setup_view import SetupView

_BETWEEN_STEPS_MS = 150


class DuelPage(ViewStack):
    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self._questing = False  # which set-up is wanted
        controller.next_fight_wanted.connect(self._offer_next_fight)
        controller.changed.connect(self._follow)
        controller.rematch_wanted.connect(self._offer_rematch)
        controller.rule_set_wanted.connect(self._offer_rule_set)
        self._follow()

    @property
    def play(self) -> "BasePlay":
        duel = self._controller.duel
        return self._party_view if duel and duel.game.is_party else self._duel_view

    @cached_property
    def _duel_view(self) -> "BasePlay":
        from gui.duel.play import PlayView

        return self._added(PlayView(self._controller))

    def prepare_to_play(self) -> None:
        """While the GM sets up the first duel. It goes in short steps, and a key waits for at most one."""
        steps: tuple[Callable[[], object], ...] = (
            partial(import_module, "gui.duel.play_base"),
            partial(import_module, "gui.duel.play"),
            lambda: self._duel_view,
            partial(self.findChildren, QWidget),  # PySide loads its widget classes when it first meets one of Qt's own
        )
        for place, step in enumerate(steps):
            QTimer.singleShot(place * _BETWEEN_STEPS_MS, self, step)

    @cached_property
    def _party_view(self) -> "BasePlay":
        from gui.duel.party.play import PartyView

        return self._added(PartyView(self._controller))

    def _added(self, view: "BasePlay") -> "BasePlay":
        view.new_duel_wanted.connect(lambda: self._session.attempt(self.new_duel))
        self.addWidget(view)
        return view

    @cached_property
    def setup(self) -> "SetupView":
        from gui.duel.setup_view import SetupView

        view = SetupView(self._controller)
        view.resume_wanted.connect(lambda: self._session.attempt(self.resume))
        view.quest_wanted.connect(lambda: self._session.attempt(self.new_quest))
        view.editor_wanted.connect(self._controller.rule_set_editor_wanted)
        view.sheet_wanted.connect(lambda: self._session.attempt(self.paper_sheet))
        self.addWidget(view)
        return view

    @cached_property
    def quest(self) -> "QuestSetupView":
        from gui.duel.quest.setup_view import QuestSetupView

        view = QuestSetupView(self._controller)
        view.duel_wanted.connect(lambda: self._turn_to(quest=False))
        view.sheet_wanted.connect(lambda: self._session.attempt(self.paper_sheet))
        self.addWidget(view)
        return view

    @property
    def _view(self) -> QWidget:
        return self.play if self._controller.duel else self.quest if self._questing else self.setup

    def _turn_to(self, *, quest: bool) -> None:
        self._questing = quest
        self._follow()

    def _follow(self) -> None:
        self._questing = self._questing and not self._controller.duel
        view = self._view
        if self.currentWidget() is not view:
            self.setCurrentWidget(view)
            if self.isVisible():
                view.setFocus()

    def _offer_rematch(self, duel: Duel) -> None:
        self._turn_to(quest=duel.game.stakes.for_parties and self.quest.is_needed_for(duel))
        (self.quest if self._questing else self.setup).offer_again(duel)

    def _offer_next_fight(self, duel: Duel) -> None:
        self._turn_to(quest=True)
        self.quest.offer_next_fight(duel)

    def _offer_rule_set(self, rules: RuleSet) -> None:
        self._turn_to(quest=False)
        self.setup.offer_rule_set(rules)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._view.setFocus()

    def new_duel(self) -> None:
        self._set_up(quest=False)

    def new_quest(self) -> None:
        self._set_up(quest=True)

    def _set_up(self, *, quest: bool) -> None:
        duel = self._controller.duel
        self._controller.put_aside()
        self._turn_to(quest=quest)
        if duel and not duel.result:
            self._session.tell(f"{duel.game.title} is paused. {with_key_names('Ctrl+R')} resumes it.")

    def resume(self) -> None:
        from gui.duel.resume_dialog import ResumeDialog

        ResumeDialog(self, self._controller).open()

    def free_roll(self) -> None:
        if self._controller.duel:
            self.play.free_roll()
        else:
            (self.quest if self._questing else self.setup).free_roll.setFocus()

    def paper_sheet(self) -> None:
        duel = self._controller.duel
        if self._questing or (duel and duel.game.is_party):
            from gui.duel.quest.sheet_dialog import PartySheetDialog

            PartySheetDialog(self, self._session, duel or self.quest.fight()).open()
        else:
            from gui.duel.sheet_dialog import SheetDialog

            SheetDialog(self, self._session, duel.setup if duel else self.setup.setup()).open()
