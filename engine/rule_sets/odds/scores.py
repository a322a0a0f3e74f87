"""What both fighters have taken, as one number to which a blow adds, and what the rules make of it."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush

from engine.rule_sets.fight import Fight
from engine.rule_sets.odds.regions import FAR
from engine.rule_sets.odds.table import Effects
from engine.rules.forecast import Budget
from engine.rules.outcome import Decision

# A verdict is the fighter who wins, or one of these.
DRAW, ENDLESS = 2, 3

Change = tuple[int, bool, int | None, float]  # what is added to the score, `again`, who wins outright, and the chance


class Scores:
    """With HP a score holds both losses and only grows. Without, only the lead counts, and that only on points."""

    def __init__(self, fight: Fight, taken: tuple[int, ...], knockouts: dict[int, int | None]) -> None:
        self._fight, self._taken, self._knockouts = fight, taken, knockouts
        self.limit = fight.rules.rounds
        left = fight.hp_left(taken)
        self.has_hp = left is not None
        self.is_a_lead = left is None and self.limit is not None
        self.caps = left or ((FAR, FAR) if self.is_a_lead else (0, 0))
        self.start = taken[0] - taken[1] if self.is_a_lead else 0
        self.width = 2 * left[1] if left else 1  # room for all that fighter 1 can take, with the last blow
        self._first_falls = self.caps[0] * self.width

    def changes(self, effects: Effects) -> list[Change]:
        (cap, other_cap), width, sign = self.caps, self.width, 1 if self.has_hp else -1
        return [
            (
                (one if one < cap else cap) * width + (two if two < other_cap else other_cap) * sign,
                again,
                winner,
                chance,
            )
            for (one, two, again, winner), chance in effects.items()
        ]

    def victim(self, added: int) -> int | None:
        """Who is hurt by what a blow adds, in a set with HP; None if both are."""
        return 1 if added < self.width else None if added % self.width else 0

    def knockout(self, score: int) -> int | None:
        """The rules are asked once for each choice of who has no HP left, and `knockouts` keeps the answers."""
        if not self.has_hp:
            return None
        fallen = (score >= self._first_falls) + 2 * (score % self.width >= self.caps[1])
        if fallen not in self._knockouts:
            self._knockouts[fallen] = _verdict(self._fight.knockout(self._taken_at(score)))
        return self._knockouts[fallen]

    def on_points(self, score: int) -> int | None:
        """After the last round, or an extra one."""
        return _verdict(self._fight.on_points(self.limit or 0, self._taken_at(score)))

    def standing(self, starts: Collection[int], additions: Collection[int], budget: Budget) -> list[Sequence[int]]:
        """The parts of a score that each fighter can come to and still stand, from the lowest up. Not for a lead."""
        if not self.has_hp:
            return [[0], [0]]
        if len(starts) == 1 and 0 in starts and 1 in additions and self.width in additions:  # the commonest case
            return [range(0, self._first_falls, self.width), range(self.caps[1])]
        parts: list[Sequence[int]] = []
        for unit, above, cap in ((self.width, FAR, self.caps[0]), (1, self.width, self.caps[1])):
            own = {score % above // unit * unit for score in starts}
            steps = {added % above // unit * unit for added in additions}
            if own and unit in steps:
                parts.append(range(min(own), cap * unit, unit))
            else:
                parts.append(_sums(own, steps, cap * unit, budget))
        return parts

    def _taken_at(self, score: int) -> tuple[int, int]:
        if not self.has_hp:
            return max(score, 0), max(-score, 0)
        return self._taken[0] + score // self.width, self._taken[1] + score % self.width


def _sums(starts: set[int], additions: set[int], below: int, budget: Budget) -> list[int]:
    sums, waiting = [], sorted(starts)
    while waiting:
        sums.append(total := heappop(waiting))
        if not len(sums) % 8:
            budget.spend(8 * (10 + 2 * len(additions)))
        for added in additions:
            if total + added < below and total + added not in starts:
                starts.add(total + added)
                heappush(waiting, total + added)
    return sums


def _verdict(decision: Decision | None) -> int | None:
    return None if decision is None else DRAW if decision.winner is None else decision.winner
