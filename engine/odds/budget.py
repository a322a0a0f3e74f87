"""Keeps a forecast short, and lets it be called off."""

from collections.abc import Callable

from engine.errors import CancelledError, DuelSheetError

# A step is about one multiplication and addition. Steps are counted, not seconds, so that every computer gives the
# same answer; and as nothing is stored without a step, the limit bounds memory too.
MOST_STEPS = 20_000_000

# A chance this small is dropped. Even if every step dropped one, the sum would be far below 1e-9.
NEGLIGIBLE = 1e-20


class TooLargeError(DuelSheetError):
    """The match cannot be solved in a few seconds."""


class StepBudget:
    def __init__(self, cancelled: Callable[[], bool], most: int | None = None) -> None:
        self._cancelled, self._most = cancelled, MOST_STEPS if most is None else most
        self._steps = 0

    def spend(self, steps: int) -> None:
        """Call it before taking the steps."""
        if self._cancelled():
            raise CancelledError("working out the odds was cancelled")
        self._steps += steps
        if self._steps > self._most:
            raise TooLargeError("the odds cannot be worked out, as this duel would run for too many rounds")
