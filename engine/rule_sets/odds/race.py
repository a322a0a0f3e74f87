"""A short cut through the rounds for the commonest sets, in which a turn can only hurt one fighter.

Each fighter's HP then runs down by itself, so the two are followed apart and not in every combination.
"""

from collections.abc import Iterator
from itertools import tee
from typing import NamedTuple

from engine.rule_sets.odds.course import Course, Positions, Turns
from engine.rule_sets.odds.turns import SCORE_STEPS, Spread
from engine.rules.forecast import Budget


class _Lane(NamedTuple):
    """What one of the turns does to its victim, and how much they can stand."""

    idle: float
    losses: Spread
    left: int


class Race:
    def __init__(self, course: Course, round_: int, score: int, lanes: list[_Lane], units: list[int]) -> None:
        self._course, self._round, self._score, self._lanes, self._units = course, round_, score, lanes, units
        self._spreads: tuple[Spread, Spread] = {0: 1.0}, {0: 1.0}

    @classmethod
    def of(cls, course: Course, positions: Positions, turns: Turns) -> "Race | None":
        """None unless the duel is one, and stands at the start of a round that is not the last."""
        scores = course.scores
        if not scores.has_hp or len(positions) != 1 or any(turn.repeating or turn.verdicts for turn in turns):
            return None
        [((round_, turn, score, _), chance)] = positions.items()
        if turn or chance != 1 or round_ == course.last_round:
            return None
        victims = [{scores.victim(added) for added in turn.passing} for turn in turns]
        if victims not in ([{0}, {1}], [{1}, {0}]):
            return None
        lanes, units = [], []
        for own, victim in zip(turns, (0, 1) if victims[0] == {0} else (1, 0), strict=True):
            units.append(unit := 1 if victim else scores.width)
            left = scores.caps[victim] - divmod(score, scores.width)[victim]
            lanes.append(_Lane(own.idle, {added // unit: chance for added, chance in own.passing.items()}, left))
        return cls(course, round_, score, lanes, units)

    def play(self, before_round: int, enough: float = 1.0) -> float:
        """Up to that round, or until the duel has ended with the chance `enough`. Gives the chance still in play."""
        course, (one, two) = self._course, self._lanes
        first = _run_down(one, course.budget)
        turns = tee(first) if one == two else (first, _run_down(two, course.budget))
        winners = [
            course.scores.knockout(self._score + lane.left * unit) or 0
            for lane, unit in zip(self._lanes, self._units, strict=True)
        ]
        in_play = second_stood = 1.0
        rounds, least = range(self._round, before_round), max(0.0, 1 - enough)
        for round_, (first_falls, first_stands, own), (second_falls, second_stands, other) in zip(
            rounds, turns[0], turns[1], strict=False
        ):
            course.end(winners[0], round_, first_falls * second_stood)
            course.end(winners[1], round_, second_falls * first_stands)
            in_play, second_stood = first_stands * second_stands, second_stands
            course.further_rounds += in_play
            self._round, self._spreads = round_ + 1, (own, other)
            if in_play <= least:
                break
        return in_play

    def positions(self) -> Positions:
        (first, second), (unit, other_unit) = self._spreads, self._units
        self._course.budget.spend(SCORE_STEPS * len(first) * len(second))
        return {
            (self._round, 0, self._score + one * unit + other * other_unit, False): p * q
            for one, p in first.items()
            for other, q in second.items()
        }


def _run_down(lane: _Lane, budget: Budget) -> Iterator[tuple[float, float, Spread]]:
    """For each turn: the chance that its victim falls in it, that they still stand, and what they have then lost."""
    spread, left, idle, losses = {0: 1.0}, lane.left, lane.idle, list(lane.losses.items())
    steps = 6 + 3 * (len(losses) + bool(idle)) // 2
    while True:
        budget.spend(20 + len(spread) * steps)
        before, spread, falls = spread, {}, 0.0
        for lost, reached in before.items():
            if idle:
                spread[lost] = spread.get(lost, 0.0) + reached * idle
            for loss, chance in losses:
                if (now := lost + loss) < left:
                    spread[now] = spread.get(now, 0.0) + reached * chance
                else:
                    falls += reached * chance
        yield falls, sum(spread.values()), spread
