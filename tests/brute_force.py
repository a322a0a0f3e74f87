"""The odds of a duel under a rule set the slow way: every face played through `Fight`, in exact fractions."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

from msgspec.structs import replace

from engine.rule_sets.amounts import dice_in

FURTHEST_LEAD = 40  # with `again` and no HP a lead has no bound; the chance of going past this is "unknown"


class TooManyStatesError(Exception):
    pass


@cache
def sums(number, lowest, sides):
    return Counter(map(sum, product(range(lowest, sides + 1), repeat=number)))


def rolls_at(fight, state):
    """Each pair of sums that may be rolled now, with its ways."""
    rules = fight.rules
    if state.phase in ("damage", "backlash"):
        dice = dice_in(getattr(rules.outcomes[state.blow.row], state.phase))
        return {(total, 0): ways for total, ways in sums(dice.number, 1, dice.sides).items()}
    own = sums(rules.dice, rules.lowest, state.sides)
    if state.phase == "roll" and rules.contest == "solo":
        return {(0, total) if state.attacker else (total, 0): ways for total, ways in own.items()}
    return {(a, b): own[a] * own[b] for a in own for b in own}


def _successors(fight, state):
    rolls = {None: 1} if state.phase == "move" else rolls_at(fight, state)
    found = Counter()
    for roll, ways in rolls.items():
        after = fight.roll(state, roll) if roll else fight.declare(state, None)
        blow = after.blow if after.phase in ("damage", "backlash") else None
        found[replace(after, blow=blow, ties=0, repeats=0, last_rolls=(0, 0), last_loss=(0, 0))] += ways
    return {after: Fraction(ways, found.total()) for after, ways in found.items()}


def _node(fight, state):
    """States that play alike from here are one, which keeps their number finite."""
    rules, taken = fight.rules, state.taken
    if state.decision:
        return {0: "first", 1: "second", None: "draw"}[state.decision.winner]
    if rules.hp is None:
        taken = tuple(each - min(taken) for each in taken) if rules.rounds else (0, 0)
        if max(taken) > FURTHEST_LEAD and any(outcome.again for outcome in rules.outcomes):
            return "unknown"
    return replace(state, taken=taken, round=min(state.round, rules.rounds or 1))


def brute_force(fight, start, most_states=400):
    """The chances of "first", "second", "draw", "endless" and "unknown", and the "rounds" still to begin."""
    seen, solved = set(), {}

    def solve(node):
        """In terms of the endings, and of the states that are still being solved."""
        seen.add(node)
        if len(seen) > most_states:
            raise TooManyStatesError
        terms = defaultdict(Fraction)
        for after, chance in _successors(fight, node).items():
            terms[_node(fight, after)] += chance
            terms["rounds"] += chance * (after.round - node.round)
        for other in terms:
            if not isinstance(other, str) and other not in seen:
                solve(other)
        order = {state: at for at, state in enumerate(solved)}
        while known := [other for other in terms if other in order]:
            other = min(known, key=order.get)
            chance = terms.pop(other)
            for key, share in solved[other].items():
                terms[key] += chance * share
        stays = terms.pop(node, 0)
        solved[node] = {"endless": 1} if stays == 1 else {key: p / (1 - stays) for key, p in terms.items()}

    solve(_node(fight, start))
    return defaultdict(int, solved[_node(fight, start)])


def ends_by_round(fight, rounds):
    """The chance of ending in each of the first rounds, if fighter 0 starts. For a set with no `again`."""
    state = fight.start()
    if state.phase == "opening":
        state = fight.roll(state, (2, 1) if fight.rules.better == "high" else (1, 2))
    ended, waiting, successors = [0] * rounds, {state: Fraction(1)}, cache(lambda state: _successors(fight, state))
    while waiting:
        now, waiting = waiting, defaultdict(Fraction)
        for state, reached in now.items():
            ahead = dict(successors(state))
            stays = ahead.pop(state, 0)  # a tie that is rolled again
            for after, chance in ahead.items():
                if after.decision:
                    ended[after.round - 1] += reached * chance / (1 - stays)
                elif after.round <= rounds:
                    waiting[after] += reached * chance / (1 - stays)
    return ended
