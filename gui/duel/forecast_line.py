"""Each side's chance to win. It is worked out in the background, and an answer that comes late is dropped."""

import threading

from PySide6.QtCore import QTimer

from engine.duel.duel import Duel
from engine.errors import CancelledError, DuelSheetError
from engine.words import percent, sentence
from gui.widgets.progress import share_time_finely
from gui.widgets.text import Text

POLL_MS = 30


class _Work(threading.Thread):
    """It touches no Qt object, so it may outlive the window."""

    def __init__(self, duel: Duel, tactics: str) -> None:
        super().__init__(daemon=True)
        self.duel, self.tactics = duel, tactics
        self.dropped = False
        self.text, self.assumes = "The odds could not be worked out.", ""

    def run(self) -> None:
        from engine.odds.forecasting import forecast

        try:
            found = forecast(self.duel, self.tactics, lambda: self.dropped)
        except CancelledError:
            return
        except DuelSheetError as error:
            self.text = sentence(error.cause)
            return
        sides = [f"{name} {percent(chance)}" for name, chance in zip(self.duel.game.names, found.win, strict=True)]
        self.text = found.remark or f"Chance to win: {' · '.join(sides)} · draw {percent(found.draw)}."
        self.assumes = found.assumes


class ForecastLine(Text):
    def __init__(self) -> None:
        super().__init__("", "muted")
        self._work: _Work | None = None
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._collect)
        self.hide()

    def present(self, duel: Duel | None, tactics: str) -> None:
        """None hides the line."""
        work = self._work
        if work and duel and (work.duel.setup, work.duel.state, work.tactics) == (duel.setup, duel.state, tactics):
            return
        if work:
            work.dropped = True
        self._work = _Work(duel, tactics) if duel else None
        self.say("Working out the odds…" if duel else "")
        if self._work:
            share_time_finely()
            self._work.start()
            self._poll.start()

    def _collect(self) -> None:
        if self._work is None or not self._work.is_alive():
            self._poll.stop()
            if self._work:
                self.setText(f"{self._work.text} {self._work.assumes}".strip())
