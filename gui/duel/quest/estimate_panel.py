"""How hard the fight is. The trials run in short slices between the window's events, so no key waits for them."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from engine.duel.duel import Duel
from engine.odds.trials import LEAST_TRIALS, Trials, run_trials
from engine.report.estimate import estimate_of
from gui.widgets.layout import Panel, column
from gui.widgets.text import Text

QUIET_MS = 200  # after a change, as another is likely to follow
SLICE_SECONDS = 0.003
_TRIALS_BETWEEN_SHOWINGS = 100


class EstimatePanel(Panel):
    def __init__(self) -> None:
        self._chances, self._details, self._basis = Text("", "accent"), Text(), Text("", "muted")
        super().__init__(column(self._chances, self._details, self._basis, gap=3), margins=(16, 9, 16, 9))
        self._duel: Duel | None = None
        self._trials, self._shown = Trials(), 0
        self._steps: Iterator[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run_a_slice)
        self.hide()

    @property
    def working(self) -> bool:
        return self._steps is not None

    def present(self, duel: Duel | None) -> None:
        """None hides it. Trials go on, or stand, if nothing that they rest on has changed."""
        same = duel and self._duel and _essence(duel) == _essence(self._duel)
        self._duel = duel
        self.setVisible(duel is not None)
        if not same:
            self._trials, self._shown = Trials(), 0
            self._steps = run_trials(duel, self._trials) if duel else None
        self._show()
        if self._steps:
            self._timer.start(QUIET_MS)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._timer.stop()

    def _run_a_slice(self) -> None:
        if self._steps is None:
            return
        until = perf_counter() + SLICE_SECONDS
        if not any(perf_counter() >= until for _ in self._steps):
            self._steps = None
        if self._steps is None or self._trials.count >= (
            self._shown + _TRIALS_BETWEEN_SHOWINGS if self._shown else LEAST_TRIALS
        ):
            self._shown = self._trials.count
            self._show()
        if self._steps:
            self._timer.start(1)

    def _show(self) -> None:
        if self._duel and self._shown:
            words = estimate_of(self._duel.game, self._trials)
            self._chances.setText(words.chances + (" (still simulating)" if self.working else ""))
            self._details.setText(words.details)
            self._basis.setText(words.basis)
        elif self._duel:
            self._chances.setText("Estimating the chances…")
            self._details.setText(" ")  # the panel keeps its height, so the page does not jump
            self._basis.setText(f"Simulating fights. {self._duel.game.trial_tactics}")


def _essence(duel: Duel) -> object:
    return duel.state, duel.setup.options, duel.setup.rulings
