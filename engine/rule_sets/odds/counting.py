"""In how many ways dice can fall, by formula: the work does not grow with the number of sides."""

from collections.abc import Callable
from itertools import pairwise
from math import comb

from engine.rule_sets.odds.regions import Box
from engine.rules.forecast import Budget


class DiceSum:
    def __init__(self, number: int, lowest: int, sides: int) -> None:
        self.number, self.faces = number, sides - lowest + 1
        self.least, self.most = number * lowest, number * sides
        self.all_ways: int = self.faces**number
        self._known: dict[int, int] = {}

    def between(self, least: int, most: int, budget: Budget) -> int:
        return self._up_to(most, budget) - self._up_to(least - 1, budget)

    def _up_to(self, total: int, budget: Budget) -> int:
        """By inclusion and exclusion of the dice that would be over their highest face."""
        if not self.least <= total < self.most:
            return 0 if total < self.least else self.all_ways
        if total not in self._known:
            number, spare = self.number, total - self.least
            overs = range(spare // self.faces + 1)
            budget.spend(20 + len(overs) * (8 + number + number * number // 40))
            terms = (comb(number, over) * comb(spare - over * self.faces + number, number) for over in overs)
            self._known[total] = sum(-term if over % 2 else term for over, term in enumerate(terms))
        return self._known[total]

    def pairs_in(self, region: Box, budget: Budget) -> int:
        """The ways in which two fighters who each roll these dice come into the region."""
        roll, top_roll, defence, top_defence, least, most = region
        if self.number == 1:
            # A tight region is a rectangle less two corners.
            below, above = least - (roll - top_defence), top_roll - defence - most
            return (top_roll - roll + 1) * (top_defence - defence + 1) - comb(below + 1, 2) - comb(above + 1, 2)

        def ways_with(own: int) -> int:
            answers = self.between(max(defence, own - most), min(top_defence, own - least), budget)
            return self.between(own, own, budget) * answers

        # Between these rolls `ways_with` is one polynomial.
        joints = [self.least + over * self.faces for over in range(self.number + 1)]
        cuts = {joint + shift for joint in joints for shift in (0, least, most + 1)}
        cuts |= {defence + most, top_defence + least}
        starts = [roll, *sorted(cut for cut in cuts if roll < cut <= top_roll), top_roll + 1]
        budget.spend(len(cuts) * 4)
        return sum(_polynomial_sum(ways_with, range(*ends), 2 * self.number, budget) for ends in pairwise(starts))


def _polynomial_sum(polynomial: Callable[[int], int], over: range, terms: int, budget: Budget) -> int:
    """From its first few values, by Newton's forward differences. Its degree is less than `terms`."""
    budget.spend(30 + min(terms, len(over)) * (25 + terms))
    values = [polynomial(at) for at in over[:terms]]
    if len(over) <= terms:
        return sum(values)
    total = 0
    for order in range(terms):
        total += values[0] * comb(len(over), order + 1)
        values = [after - before for before, after in pairwise(values)]
    return total
