"""Where a duel of either emote game stands."""

from engine.games.pairs import Pair
from engine.rules.game import State


class EmoteState(State, frozen=True):
    taken: Pair[int] = (0, 0)
    attacker: int | None = None  # None before the opening roll
    opening_ties: int = 0
    exchanges: int = 0  # how many are complete
    pending: str = ""  # what the exchange, or the close, still waits for
    last_dice: Pair[int] = (0, 0)
