"""Each side's chance to win, in any game that has an odds model."""

from collections.abc import Callable

from engine.duel.duel import Duel
from engine.errors import MalformedError
from engine.odds.budget import StepBudget
from engine.rules.forecast import Forecast
from engine.words import listed, quoted


def forecast(duel: Duel, tactics: str = "", cancelled: Callable[[], bool] = lambda: False) -> Forecast:
    """Raises TooLargeError, or CancelledError soon after `cancelled` turns true. Not every game has tactics."""
    known, budget = duel.game.metadata.tactics, StepBudget(cancelled)
    if tactics and known and tactics not in known:
        raise MalformedError(f"the tactics must be {listed(known, 'or')}, not {quoted(tactics)}")
    budget.spend(0)
    if (decision := duel.state.decision) and not duel.game.is_party:
        certain = {decision.winner: 1.0}
        return Forecast.of(len(duel.game.names), certain, "The result is already known.", "The duel is decided.")
    return duel.game.forecast(duel.state, tactics or next(iter(known), ""), budget)
