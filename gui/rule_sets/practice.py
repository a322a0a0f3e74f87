"""A practice duel: the real play view, over a duel that exists only in memory."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from engine.duel.duel import Duel
from engine.games import game_for
from engine.rules.rule_set import CUSTOM, RuleSet
from engine.rules.setup import Fighter, Setup
from engine.words import quoted
from gui.duel.play import PlayView
from gui.duel_controller import DuelController
from gui.session import Session, now
from gui.widgets.controls import Button
from gui.widgets.keys import on_key
from gui.widgets.layout import Panel, column, fill, holder, row
from gui.widgets.text import Text

_FIGHTERS = Fighter("Blue"), Fighter("Orange")


class PracticeController(DuelController):
    is_practice = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._count = 0

    def begin(self, rules: RuleSet) -> None:
        self._count += 1
        setup = Setup(CUSTOM, _FIGHTERS, started=now(), rule_set=rules)
        self.save(Duel(game_for(setup), f"practice {self._count}"))

    def reload(self) -> None:
        """There is no file to read."""

    def save(self, duel: Duel, *, over: Duel | None = None) -> Duel:
        self.duel = duel
        self.changed.emit()
        return self.duel

    def save_draft(self, **draft: Any) -> None:
        self.duel = self.current.with_draft(**draft)

    def rematch(self, duel: Duel) -> None:
        assert duel.setup.rule_set
        self.begin(duel.setup.rule_set)


class PracticeView(QWidget):
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.controller = PracticeController(session)
        self.controller.setParent(self)
        self._play = play = PlayView(self.controller)
        self._notice = Text("", "accent")
        again, back = Button("Start again", play.rematch, "small"), Button("Back to the rules", self.left.emit, "small")
        notice = Panel(row((self._notice, 1), again, back, gap=6), "notice", (12, 5, 6, 5))
        fill(self, column(holder(column(notice), (14, 6, 14, 0)), (play, 1), gap=0))
        # The menus' commands are for the real duel, and are off while that is out of sight.
        for keys, run in (("Ctrl+C", play.copy_for_chat), ("Ctrl+V", play.paste), ("Ctrl+T", play.write_note)):
            on_key(self, keys, partial(session.attempt, run))

    def begin(self, rules: RuleSet) -> None:
        self._notice.setText(f"Practice duel under {quoted(rules.name)}. Nothing is saved, and nobody is paid.")
        self.controller.begin(rules)

    def undo(self) -> None:
        if self.controller.current.undo_name:
            self._play.undo()

    def redo(self) -> None:
        if self.controller.current.redo_name:
            self._play.redo()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._play.setFocus()
