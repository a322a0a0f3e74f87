"""A die that shrinks to each roll, taken a band of faces at a time.

The rolls only fall, so those in one band come one after another. The n-th face from the bottom is rolled k times with
the chance (1 - 1/n) / n**k, whatever the other faces do. So only the number of rolls in each band matters.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from math import log1p
from operator import mul

from engine.odds.budget import NEGLIGIBLE
from engine.rule_sets.odds.course import Course, Positions
from engine.rule_sets.odds.scores import Change
from engine.rules.forecast import Budget

_ADDED_UP_TO = 64  # from here on, the Euler-Maclaurin formula is right to a float's last digit
_BERNOULLI_TERMS = (1 / 12, -1 / 720, 1 / 30240, -1 / 1209600)


class Band:
    """The faces from the `least`-th (2 or more) to the `most`-th, of a die that has `most`."""

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def chances(self, budget: Budget) -> Iterator[float]:
        """Of no roll in the band, of one, of two, and so on. By Newton's identities."""
        chances, power_sums = [(self.least - 1) / self.most], []
        for rolls in count(1):
            yield chances[-1]
            budget.spend(60 + rolls + 2 * min(self.most - self.least, _ADDED_UP_TO))
            power_sums.append(_power_sum(self.least, self.most, rolls))
            chances.append(sum(map(mul, power_sums, reversed(chances))) / rolls)

    @property
    def expected(self) -> float:
        return _power_sum(self.least - 1, self.most - 1, 1)

    @property
    def odd(self) -> float:
        """The chance of an odd number of rolls. The product of (n - 1) / (n + 1) telescopes."""
        return (1 - (self.least - 1) * self.least / (self.most * (self.most + 1))) / 2


def through_band(
    course: Course, positions: Positions, band: Band, changes: Mapping[tuple[int, bool], list[Change]]
) -> Positions:
    """Where the duel stands once the die has no face of this band left."""
    after: Positions = defaultdict(float)
    earlier: list[Positions] = []
    # For even and for odd k, over the k that are still to come: the sums of P(k rolls) and of P(more than k rolls).
    exactly = [1 - band.odd, band.odd]
    expected = band.expected
    beyond = [(expected + band.odd) / 2, (expected - band.odd) / 2]
    more = 1.0
    for rolls, chance in enumerate(band.chances(course.budget)):
        parity = rolls % 2
        if len(earlier) == 2 and positions == earlier[0]:
            # Nothing changes but whose turn it is, so the rest of the series is summed at once.
            for side in (parity, 1 - parity):
                _add(after, positions, max(0.0, exactly[side]))
                positions = course.exchange(positions, changes, max(0.0, beyond[side]))
            break
        _add(after, positions, chance)
        if chance < NEGLIGIBLE and rolls > expected:
            break
        more = max(0.0, more - chance)
        exactly[parity] -= chance
        beyond[parity] -= more
        earlier = [*earlier[-1:], positions]
        if not (positions := course.exchange(positions, changes, more)):
            break
    return after


def _add(into: Positions, positions: Positions, share: float) -> None:
    for position, chance in positions.items():
        into[position] += chance * share


def _power_sum(least: int, most: int, power: int) -> float:
    """The sum of 1 / n**power from `least` to `most`."""
    start = most + 1 if most - least < _ADDED_UP_TO else max(least, _ADDED_UP_TO)
    total: float = sum(n**-power for n in range(least, start))
    if start > most:
        return total
    low, high = float(start), float(most)
    total += log1p((high - low) / low) if power == 1 else (low ** (1 - power) - high ** (1 - power)) / (power - 1)
    total += (low**-power + high**-power) / 2
    factor, order = power, power + 1
    for term in _BERNOULLI_TERMS:
        total += term * factor * (low**-order - high**-order)
        factor, order = factor * order * (order + 1), order + 2
    return total
