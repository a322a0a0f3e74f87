"""A set's odds and warnings. They are worked out in the background, and an answer that comes late is dropped."""

import threading
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from engine.errors import CancelledError
from engine.odds.budget import TooLargeError
from engine.rule_sets.analysis import Analysis, analyse
from engine.rule_sets.checks import Fault
from engine.rule_sets.cures import curing_moves
from engine.rule_sets.warnings import warnings
from engine.rules.rule_set import RuleSet
from gui.widgets.progress import share_time_finely

POLL_MS = 25
PATIENT_POLLS = 8  # most answers come within these, so the figures need not blink out for each
WAIT_SECONDS = 0.0  # for the answer, before the window goes on; only a repeatable test waits


class Review(threading.Thread):
    """It touches no Qt object, so it may outlive the window."""

    def __init__(self, rules: RuleSet) -> None:
        super().__init__(daemon=True)
        self.rules, self.dropped = rules, False
        self.advice: tuple[list[Fault], dict[int, int]] | None = None  # the warnings, and the moves that cure them
        self.analysis: Analysis | None = None  # it stays None past the work limit

    def run(self) -> None:
        with suppress(CancelledError, TooLargeError):
            warned = warnings(self.rules, self._is_dropped)
            self.advice = warned, curing_moves(self.rules, warned, self._is_dropped)
            self.analysis = analyse(self.rules, self._is_dropped)

    def _is_dropped(self) -> bool:
        return self.dropped


class Reviewer(QObject):
    delayed = Signal()  # what is shown is of other rules, and will be for a while
    advised = Signal(object)  # the Review, here and below
    analysed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._review: Review | None = None
        self._polls, self._has_advised = 0, False
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._collect)

    def start(self, rules: RuleSet) -> None:
        """For a set with no faults."""
        self.stop()
        self._review, self._polls, self._has_advised = Review(rules), 0, False
        share_time_finely()
        self._review.start()
        self._review.join(WAIT_SECONDS)
        self._poll.start()
        self._collect()

    def stop(self) -> None:
        self._poll.stop()
        if self._review:
            self._review.dropped = True

    def _collect(self) -> None:
        review = self._review
        assert review
        self._polls += 1
        is_done = not review.is_alive()
        if review.advice and not self._has_advised:
            self._has_advised = True
            self.advised.emit(review)
        if is_done:
            self._poll.stop()
            self.analysed.emit(review)
        elif self._polls == PATIENT_POLLS:
            self.delayed.emit()
