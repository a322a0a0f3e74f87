"""How a rule set plays between two equal fighters who have no bonus and use no move. Every figure is exact."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from engine.odds.budget import MOST_STEPS, StepBudget, TooLargeError
from engine.rule_sets.fight import Fight
from engine.rule_sets.fighter import Bonuses, RuleSetFighter
from engine.rule_sets.odds.solver import Lengths, Solver
from engine.rule_sets.odds.table import Table
from engine.rule_sets.state import FightState
from engine.rules.forecast import Budget
from engine.rules.rule_set import RuleSet

__all__ = ["Analysis", "Lengths", "Worth", "analyse"]

MOST_PLOTTED_ROUNDS = 200
PLOTTED_SHARE = 0.99  # of the duels that end; the rest are the tail

_PLAIN = RuleSetFighter("")


class Worth(Struct, frozen=True):
    """What each adds to the chance to win of a fighter who is as likely to start as not. 0.05 is 5 points."""

    attack: float  # a bonus of +1
    defence: float | None  # None where the defender does not roll as such
    hp: float | None  # one more; None in a set without HP


class Analysis(Struct, frozen=True):
    """A part that is past the work limit is None. The three chances of winning are given or missing together."""

    # One exchange: the first, where the die shrinks. These add up to 1, as a tie that is rolled again is not counted.
    rows: tuple[float, ...]
    miss: float
    tie: float | None  # None unless it is an outcome of its own: a level clash

    first_wins: float | None = None  # the fighter who starts; in a clash, fighter 0
    second_wins: float | None = None
    draw: float | None = None
    never_ends: float | None = None  # the part of `draw`
    rounds: float | None = None  # expected; also None if the duel may never end
    lengths: Lengths | None = None
    worth: Worth | None = None


def analyse(rules: RuleSet, cancelled: Callable[[], bool] = lambda: False) -> Analysis:
    """For a set with no faults. Raises CancelledError, or TooLargeError if not even one exchange can be counted."""
    table, budget = Table(rules), StepBudget(cancelled)
    found = _one_exchange(table, budget)
    start = _start(rules)
    solver = Solver(Fight(rules, (_PLAIN, _PLAIN)), start, table, budget)
    with suppress(TooLargeError):
        ((first, second), draw, never_ends), rounds = solver.outcome(0)
        found = replace(found, first_wins=first, second_wins=second, draw=draw, never_ends=never_ends, rounds=rounds)
    with suppress(TooLargeError):
        solver.spend_from(StepBudget(cancelled, MOST_STEPS // 4))
        enough = PLOTTED_SHARE * (1 - (found.never_ends or 0))
        found = replace(found, lengths=solver.lengths(0, MOST_PLOTTED_ROUNDS, enough))
    if found.draw is not None:
        with suppress(TooLargeError):
            found = replace(
                found, worth=_worth(table, start, (1 - found.draw) / 2, StepBudget(cancelled, MOST_STEPS // 2))
            )
    return found


def _one_exchange(table: Table, budget: Budget) -> Analysis:
    rules = table.rules
    ways = dict.fromkeys((*range(len(rules.outcomes)), None), 0)
    for piece in table.pieces(rules.sides, 0, 0, budget):
        ways[piece.row] += piece.ways * (2 if rules.contest == "clash" else 1)  # either may be the attacker
    level = table.level_ways(0, 0, budget)
    whole = sum(ways.values()) + level
    *rows, miss = (count / whole for count in ways.values())
    return Analysis(tuple(rows), miss, level / whole if level else None)


def _start(rules: RuleSet) -> FightState:
    """With the order still open, even in a set where the first listed starts."""
    state = Fight(rules, (_PLAIN, _PLAIN)).start()
    return state if rules.contest == "clash" else replace(state, phase="opening")


def _worth(table: Table, start: FightState, even_chance: float, budget: Budget) -> Worth:
    def gain(fighter: RuleSetFighter) -> float:
        more = Solver(Fight(rules, (fighter, _PLAIN)), start, table, budget).chances().wins[0] - even_chance
        return more if abs(more) > 1e-13 else 0.0  # rounding must not show as a loss

    rules = table.rules
    return Worth(
        gain(replace(_PLAIN, bonus=Bonuses(attack=1))),
        gain(replace(_PLAIN, bonus=Bonuses(defence=1))) if rules.contest == "opposed" else None,
        None if rules.hp is None else gain(replace(_PLAIN, hp=rules.hp + 1)),
    )
