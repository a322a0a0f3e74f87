"""The History tab of a character on the roster."""

from PySide6.QtGui import QShowEvent

from engine.club.history import everyone, history_of
from gui.season.history_panel import EVERYONE, HistoryPanel
from gui.session import Session
from gui.widgets.theme import px


class CharacterHistory(HistoryPanel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._character = self._last_shown = ""
        self.grid.setMinimumHeight(px(180))

    def follow(self, character_id: str) -> None:
        self._character = character_id
        if self.isVisible():
            self._session.attempt(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        self._session.attempt(self._fill)

    def _fill(self) -> None:
        ledger, character = self._session.store.roster.ledger(), self._character
        if character in ledger.roster:
            against = None if character == self._last_shown else EVERYONE
            self.put(ledger, character, history_of(ledger, character), everyone(ledger), against)
            self._last_shown = character
