"""What both fighters have taken, as one number to which a blow adds, and what the rules make of it."""

from functools import cache

from engine.rule_sets.fight import Fight
from engine.rule_sets.odds.effects import Effects
from engine.rule_sets.odds.regions import FAR
from engine.rules.outcome import Decision

# A verdict is the fighter who wins, or one of these.
DRAW, ENDLESS = 2, 3

Change = tuple[int, bool, int | None, float]  # what is added to the score, `again`, who wins outright, and the chance


class Scores:
    """With HP a score holds both losses and only grows. Without, only the lead counts, and that only on points."""

    def __init__(self, fight: Fight, taken: tuple[int, ...]) -> None:
        self._fight, self._taken = fight, taken
        self.limit = fight.rules.rounds
        left = fight.hp_left(taken)
        self.has_hp = left is not None
        self.is_a_lead = left is None and self.limit is not None
        self.caps = left or ((FAR, FAR) if self.is_a_lead else (0, 0))
        self.start = taken[0] - taken[1] if self.is_a_lead else 0
        self._weights = (2 * left[1], 1) if left else (1, -1)
        self.knockout, self.on_points = cache(self._knockout), cache(self._on_points)

    def changes(self, effects: Effects) -> list[Change]:
        first, second = self._weights
        return [(a * first + b * second, again, winner, chance) for (a, b, again, winner), chance in effects.items()]

    def _taken_at(self, score: int) -> tuple[int, int]:
        if not self.has_hp:
            return max(score, 0), max(-score, 0)
        first, second = divmod(score, self._weights[0])
        return self._taken[0] + first, self._taken[1] + second

    def _knockout(self, score: int) -> int | None:
        return _verdict(self._fight.knockout(self._taken_at(score)))

    def _on_points(self, score: int) -> int | None:
        """After the last round, or an extra one."""
        return _verdict(self._fight.on_points(self.limit or 0, self._taken_at(score)))


def _verdict(decision: Decision | None) -> int | None:
    return None if decision is None else DRAW if decision.winner is None else decision.winner
