"""The head of a character's page: who they are, what they have, and what the GM should know."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from engine.club.ledger import Account
from engine.presentation.portrait import Portrait
from engine.words import figure, money_text, one_line
from gui.roster.character_list import subtitle
from gui.roster.lists import CHARACTERS, RosterList
from gui.widgets.controls import Button
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import Panel, column, holder, row
from gui.widgets.portrait import PortraitWidget, colour_for
from gui.widgets.text import ElidedLabel, Text, set_tip

_SAMPLE = "A sample {} with made-up stats. Rename it to make it your own."


class _ClickablePortrait(PortraitWidget):
    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__(64)
        self._clicked = clicked
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        set_tip(self, "Click to change the portrait, or drop or paste a picture on this page.")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._clicked()


class CharacterCard(Panel):
    def __init__(self, resurrect: Callable[[], object], edit_portrait: Callable[[], object], *buttons: QWidget) -> None:
        self._portrait = _ClickablePortrait(edit_portrait)
        self._name, self._subtitle = Text("", "title"), Text("", "muted")
        self._totals = ElidedLabel("", "figure")
        self._level_due = Text("", "accent")
        self._sample = Text(_SAMPLE.format(CHARACTERS.noun), "muted")
        words = Text("This character died in a duel and was not revived.")
        self._dead = Panel(row((words, 1), Button("Resurrect…", resurrect)), "trouble", (12, 6, 8, 6))
        who = holder(row(self._portrait, (column(None, self._name, self._subtitle, None, gap=2), 1), gap=14))
        actions = holder(row(Button("Portrait…", edit_portrait, "small"), *buttons, gap=6))
        head = Flow(Cell(who, 440, grows=True), self._totals, actions, gap=14)
        super().__init__(column(head, self._dead, self._level_due, self._sample, gap=8))

    def turn_to(self, kind: RosterList) -> None:
        self._totals.setVisible(kind.of_players)
        self._sample.setText(_SAMPLE.format(kind.noun))

    def put(self, account: Account, portrait: Portrait) -> None:
        character, due = account.character, account.level_due
        self._portrait.present(portrait, colour_for(character.id))
        self._name.setText(one_line(character.name))
        self._subtitle.setText(subtitle(character))
        self._totals.setText(f"{figure(account.exp)} Exp · {money_text(account.money)}")
        self._level_due.say(
            f"Has enough Exp for level {due:,}. Change the level and stats yourself when you are ready." if due else ""
        )
        self._sample.setVisible(character.sample)
        self._dead.setVisible(bool(account.deaths_unresolved))
