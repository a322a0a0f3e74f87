"""One fighter's turn, with the exchanges that change nothing and come `again` taken out."""

from collections import defaultdict

from msgspec import Struct

from engine.odds.budget import NEGLIGIBLE
from engine.rule_sets.odds.scores import ENDLESS, Change
from engine.rules.forecast import Budget

Spread = dict[int, float]  # the chance of each score

SCORE_STEPS = 20  # to store a score, and see whether it is a knockout


class Turn(Struct, frozen=True, gc=False):
    """The chances add up to 1."""

    idle: float  # the turn passes with the score as it was
    passing: Spread  # it passes, with this added to the score
    repeating: Spread  # this is added, and the same fighter attacks again
    verdicts: dict[int, float]

    @property
    def active(self) -> float:
        """Added up, as 1 - idle would lose a very small chance."""
        return sum(self.passing.values()) + sum(self.repeating.values()) + sum(self.verdicts.values())


NO_TURN = Turn(1.0, {}, {}, {})  # the second half of a clash's round
_ENDLESS_TURN = Turn(0.0, {}, {}, {ENDLESS: 1.0})


def turn_of(changes: list[Change]) -> Turn:
    passing: Spread = {}
    repeating: Spread = {}
    verdicts: dict[int, float] = {}
    whole = sum([chance for added, again, _, chance in changes if added or not again])
    if not whole:
        return _ENDLESS_TURN
    for added, again, winner, chance in changes:
        if chance and (added or not again):
            into, key = (verdicts, winner) if winner is not None else (repeating if again else passing, added)
            into[key] = into.get(key, 0.0) + chance / whole
    return Turn(passing.pop(0, 0.0), passing, repeating, verdicts)


def without_repeats(turn: Turn, budget: Budget) -> Turn:
    """The whole turn as one step, where nobody can fall during it.

    A lead has no bound, so this is a geometric series of endlessly many leads. Its sum is known, and it is spread over
    the leads until what is left of it is NEGLIGIBLE, which is far less than a float can show.
    """
    if not turn.repeating:
        return turn
    stops = turn.idle + sum(turn.passing.values()) + sum(turn.verdicts.values())
    if not stops:
        return _ENDLESS_TURN
    visits: Spread = defaultdict(float)
    wave = {0: 1.0}
    while sum(wave.values()) > NEGLIGIBLE:
        for score, chance in wave.items():
            visits[score] += chance
        wave = moved(wave, 0.0, turn.repeating, budget)
    passing = moved(visits, turn.idle, turn.passing, budget)
    return Turn(passing.pop(0, 0.0), passing, {}, {verdict: p / stops for verdict, p in turn.verdicts.items()})


def moved(spread: Spread, idle: float, changes: Spread, budget: Budget) -> Spread:
    """The scores after one of the changes, or after none with the chance `idle`."""
    budget.spend(20 + len(spread) * (6 + 3 * len(changes) // 2) + 4 * len(changes))
    after = {score: chance * idle for score, chance in spread.items()} if idle else {}
    known, paid = after.get, len(spread) + 20
    for added, share in changes.items():
        for score, chance in spread.items():
            score += added
            after[score] = known(score, 0.0) + chance * share
        if len(after) > paid:  # scores that lie far apart multiply, and fill the memory
            budget.spend(SCORE_STEPS * (len(after) - paid))
            paid = len(after)
    return after
