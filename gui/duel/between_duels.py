"""When the players are shown the open tournament in place of a duel."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.duel.wizard_state import wizard_state
from engine.errors import DuelSheetError
from engine.rules.prompts import Finished
from gui.duel_controller import DuelController

if TYPE_CHECKING:
    from engine.club.tournaments.bracket import Bracket
    from gui.widgets.bracket.stage import TournamentStage

VERDICT_MS = 8000  # how long the players see a duel's verdict before the bracket


def open_bracket(duels: DuelController) -> "Bracket | None":
    """None too if the tournaments cannot be read, which their page explains."""
    if duels.session.settings.current_tournament:
        from gui.tournament_controller import TournamentController

        with suppress(DuelSheetError):
            return TournamentController.of(duels).bracket
    return None


def bracket_after_duel(duels: DuelController) -> "Bracket | None":
    """If the duel on the table is the open tournament's, and has been told to its end."""
    duel = duels.duel
    if duel is None or not isinstance(duel.prompt, Finished) or wizard_state(duel).stop:
        return None
    bracket = open_bracket(duels)
    return bracket if bracket and bracket.match_of_duel(duel.id) else None


class BetweenDuels(QObject):
    """`stage` is what the players' screen shows, or None while it shows the duel."""

    changed = Signal()

    def __init__(self, screen: QWidget, duels: DuelController) -> None:
        super().__init__(screen)
        self.stage: TournamentStage | None = None
        self._screen, self._duels = screen, duels
        self._gm_at_bracket = False
        self._verdict_of = ""  # the duel whose verdict is on show, or has been
        # The bracket is looked up from a timer, as that may read the records, and must follow the change in hand.
        self._soon, self._verdict = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        for timer in (self._soon, self._verdict):
            timer.timeout.connect(self._look)
        for signal in (duels.changed, duels.session.data_changed, duels.session.settings_changed):
            signal.connect(self.follow)

    def follow_gm(self, *, at_bracket: bool) -> None:
        self._gm_at_bracket = at_bracket
        self.follow()

    def follow(self) -> None:
        if self._screen.isVisible() and (self.stage or self._duels.session.settings.current_tournament):
            self._soon.start(0)

    def _look(self) -> None:
        if not self._screen.isVisible():  # it was closed while a timer ran, perhaps with the whole window
            return
        bracket = open_bracket(self._duels) if self._gm_at_bracket else self._after_the_verdict()
        portraits = self._duels.session.store.portraits.of_entrants(bracket.tournament) if bracket else ()
        if bracket is not (self.stage.bracket if self.stage else None) or (
            self.stage and self.stage.portraits != portraits
        ):
            from gui.widgets.bracket.stage import TournamentStage

            self.stage = TournamentStage(bracket, portraits) if bracket else None
            self.changed.emit()

    def _after_the_verdict(self) -> "Bracket | None":
        bracket = bracket_after_duel(self._duels)
        duel_id = self._duels.current.id if bracket else ""
        if duel_id and duel_id != self._verdict_of:
            self._verdict.start(VERDICT_MS)
        self._verdict_of = duel_id
        return None if self._verdict.isActive() else bracket
