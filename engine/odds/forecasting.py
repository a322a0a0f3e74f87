"""Each side's chance to win, in any game."""

from collections.abc import Callable

from engine.duel.duel import Duel
from engine.errors import IllegalError, MalformedError
from engine.games.emote.base import EmoteGame, EmoteState
from engine.games.emote.forecast import emote_forecast
from engine.games.vega.forecast import vega_forecast
from engine.games.vega.game import Vega
from engine.games.vega.state import VegaState
from engine.odds.budget import Budget
from engine.odds.openings import Forecast
from engine.words import listed, quoted

TACTICS = {"trade": "Trading blows", "guard": "The second always defends"}


def forecast(duel: Duel, tactics: str = "trade", cancelled: Callable[[], bool] = lambda: False) -> Forecast:
    """Raises TooLargeError, or CancelledError soon after `cancelled` turns true. Only a Vega duel has tactics."""
    if tactics not in TACTICS:
        raise MalformedError(f"the tactics must be {listed(TACTICS, 'or')}, not {quoted(tactics)}")
    game, state, budget = duel.game, duel.state, Budget(cancelled)
    budget.spend(0)
    if state.decision:
        return Forecast.of({state.decision.winner: 1.0}, "Nothing is left to assume.", "The duel is decided.")
    if isinstance(game, Vega) and isinstance(state, VegaState):
        return vega_forecast(game, state, budget, guard=tactics == "guard")
    if isinstance(game, EmoteGame) and isinstance(state, EmoteState):
        return emote_forecast(game, state, budget)
    raise IllegalError(f"the {game.metadata.title} has no forecast")
