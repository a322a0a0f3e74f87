"""The head of a character's page: who they are, what they have, and what the GM should know."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.club.ledger import Account
from engine.words import figure
from gui.roster.character_list import subtitle
from gui.roster.ledger import money_text
from gui.roster.lists import CHARACTERS, RosterList
from gui.widgets.controls import Button
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import Panel, column, holder, row
from gui.widgets.text import ElidedLabel, Text

_SAMPLE = "A sample {}: the figures are made up. A new name makes it your own."


class CharacterCard(Panel):
    def __init__(self, resurrect: Callable[[], object], *buttons: QWidget) -> None:
        self._name, self._subtitle = ElidedLabel("", "title"), ElidedLabel("", "muted")
        self._totals = ElidedLabel("", "figure")
        self._level_due = Text("", "accent")
        self._sample = Text(_SAMPLE.format(CHARACTERS.noun), "muted")
        words = Text("Dead: they stayed dead after a duel.")
        self._dead = Panel(row((words, 1), Button("Resurrect…", resurrect)), "trouble", (12, 6, 8, 6))
        who = holder(column(self._name, self._subtitle, gap=2))
        actions = holder(row(*buttons, gap=6))
        head = Flow(Cell(who, 220, grows=True), self._totals, actions, gap=14)
        super().__init__(column(head, self._dead, self._level_due, self._sample, gap=8))

    def turn_to(self, kind: RosterList) -> None:
        self._totals.setVisible(kind.of_players)
        self._sample.setText(_SAMPLE.format(kind.noun))

    def put(self, account: Account) -> None:
        character, due = account.character, account.level_due
        self._name.setText(character.name)
        self._subtitle.setText(subtitle(character))
        self._totals.setText(f"{figure(account.exp)} Exp · {money_text(account.money)}")
        self._level_due.say(f"Level {due:,} is due. No stat changes until you change it." if due else "")
        self._sample.setVisible(character.sample)
        self._dead.setVisible(bool(account.deaths_unresolved))
