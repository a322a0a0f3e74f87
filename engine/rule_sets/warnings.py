"""What is playable in a rule set, but is probably not what the GM meant."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from engine.odds.budget import MOST_STEPS, StepBudget, TooLargeError
from engine.rule_sets.checks import Fault, faults
from engine.rule_sets.exchange import move_fits
from engine.rule_sets.fight import Fight
from engine.rule_sets.fighter import RuleSetFighter
from engine.rule_sets.odds.regions import (
    FAR,
    Box,
    Contest,
    Limit,
    Tighten,
    bounds_of,
    outside,
    read_margins,
    tightened,
    within,
)
from engine.rule_sets.odds.solver import Solver
from engine.rule_sets.odds.table import REGION_STEPS, Table
from engine.rule_sets.wording import dice_phrase
from engine.rules.forecast import Budget
from engine.rules.rule_set import Outcome, RuleSet
from engine.words import figure, listed, quoted

_MOST_STEPS = MOST_STEPS // 10  # for the rows, and again for the ending
_NEVER = "this outcome can never apply"
_AXES = {"roll": 0, "defence_roll": 2, "margin": 4, "total": 6}  # of a box in which bonuses may be anything


def warnings(rules: RuleSet, cancelled: Callable[[], bool] = lambda: False) -> list[Fault]:
    """None while the set has faults. What cannot be decided in a moment is not warned of."""
    if any(faults(rules)):
        return []
    found: list[Fault] = []
    with suppress(TooLargeError):
        for fault in _Rows(rules, StepBudget(cancelled, _MOST_STEPS)).warnings():
            found.append(fault)  # one by one, to keep those that come before the limit
    found += _move_warnings(rules)
    with suppress(TooLargeError):
        found += _ending_warnings(rules, StepBudget(cancelled, _MOST_STEPS))
    return found


class _Rows:
    def __init__(self, rules: RuleSet, budget: Budget) -> None:
        self._rules, self._budget = rules, budget
        self._rolls = rules.dice * rules.lowest, rules.dice * rules.sides
        self._plain = Contest(rules, rules.sides, 0, 0)
        self._limits: dict[tuple[int, int], list[list[Limit]]] = {}
        self._free_limits = [self._whatever_the_bonus(outcome) for outcome in rules.outcomes]

    def warnings(self) -> Iterator[Fault]:
        """A row that a move of the set can reach is as it was meant. One that needs a fighter's own bonus may be."""
        for row in range(len(self._rules.outcomes)):
            if self._applies(row, (0, 0)):
                continue
            if cause := self._never(row):
                yield Fault(("outcomes", row), f"{_NEVER}, as {cause}")
            elif not any(self._applies(row, bonuses) for bonuses in self._move_bonuses()):
                yield Fault(("outcomes", row), "this outcome can apply only if a fighter has a bonus of their own")

    def _move_bonuses(self) -> Iterator[tuple[int, int]]:
        rules = self._rules
        attack, defence = (
            sorted({0} | {move.bonus or 0 for move in rules.moves if move_fits(rules, move, attacking=attacking)})
            for attacking in (True, rules.contest == "clash")
        )
        return product(attack, defence)

    def _applies(self, row: int, bonuses: tuple[int, int]) -> bool:
        contest, outcomes = Contest(self._rules, self._rules.sides, *bonuses), self._rules.outcomes
        self._budget.spend(5 * REGION_STEPS)
        own = contest.limits(outcomes[row])
        parts = [part for region in contest.read_regions() if (part := within(region, own))]
        if parts and bonuses not in self._limits:
            self._budget.spend(REGION_STEPS * len(outcomes))
            self._limits[bonuses] = [contest.limits(outcome) for outcome in outcomes]
        return bool(parts) and self._covering(parts, self._limits[bonuses][:row], tightened) is None

    def _whatever_the_bonus(self, outcome: Outcome) -> list[Limit]:
        """Bonuses free the total and the margin from the rolls. Against a target, those two still go together."""
        limits = [(_AXES[key], *bounds_of(limit)) for key, limit in outcome.conditions.items()]
        if self._rules.contest != "solo":
            return limits
        return [
            (_AXES["total"], *self._plain.margins(least, most)[1:]) if at == _AXES["margin"] else (at, least, most)
            for at, least, most in limits
        ]

    def _never(self, row: int) -> str:
        """Why no bonus can bring the row about, if none can."""
        rules, own = self._rules, self._free_limits[row]
        boxes = [(*self._rolls, *self._rolls, *margins, -FAR, FAR) for margins in read_margins(rules)]
        if parts := [part for box in boxes if (part := within(box, own, _as_it_is))]:
            above = self._covering(parts, self._free_limits[:row], _as_it_is)
            return "" if above is None else _shadowed(rules, sorted(above))
        if not within(boxes[0], [limit for limit in own if limit[0] < _AXES["margin"]], _as_it_is):
            return f"rolling {dice_phrase(rules)} gives only {figure(self._rolls[0])} to {figure(self._rolls[1])}"
        if rules.contest == "solo":
            return f"no total matches both of its conditions when the target is {figure(rules.target)}"
        if rules.contest == "clash":
            return "the attacker in a clash is whoever has the better total, and so always wins by 1 or more"
        return "equal totals are rolled again"

    def _covering(self, boxes: list[Box], above: Sequence[list[Limit]], tighten: Tighten) -> set[int] | None:
        """The rows above that take all of the boxes between them, or None if something is left."""
        rows, waiting = set(), [(box, 0) for box in boxes]
        while waiting:
            box, start = waiting.pop()
            row = next((at for at in range(start, len(above)) if within(box, above[at], tighten)), None)
            if row is None:
                self._budget.spend(REGION_STEPS * (len(above) - start) // 2)
                return None
            self._budget.spend(REGION_STEPS * ((row - start) // 2 + 1 + 2 * len(above[row])))
            rows.add(row)
            waiting += ((part, row + 1) for part in outside(box, above[row], tighten))
        return rows


def _as_it_is(box: Box) -> Box:
    return box


def _shadowed(rules: RuleSet, above: list[int]) -> str:
    if len(above) > 1:
        return f"outcomes {listed(row + 1 for row in above)} come first, and one of them matches whenever this one does"
    label = rules.outcomes[above[0]].label.strip()
    return (
        f"outcome {above[0] + 1}{f' ({quoted(label)})' * bool(label)} comes first, and matches whenever this one does"
    )


def _move_warnings(rules: RuleSet) -> Iterator[Fault]:
    for at, move in enumerate(rules.moves):
        if not any(move_fits(rules, move, attacking=attacking) for attacking in (True, False)):
            why = "both fighters attack in a clash" if rules.contest == "clash" else "the defender does not roll"
            yield Fault(("moves", at), f"this move can never be used, as it is for a defence and {why}")
        elif move.heal is not None and not rules.amounts:
            yield Fault(("moves", at), "this move has nothing to heal, as no outcome does damage")


def _ending_warnings(rules: RuleSet, budget: Budget) -> Iterator[Fault]:
    # Between equal fighters, whether a duel must end does not hang on how many HP or rounds it has.
    short = replace(rules, hp=rules.hp and 1, rounds=rules.rounds and 1)
    fight = Fight(short, (RuleSetFighter(""),) * 2)
    if not Solver(fight, fight.start(), Table(short), budget).outcome(0)[0].never_ends:
        return
    pieces = Table(rules).pieces(rules.sides, 0, 0, budget)
    if all(piece.row is not None and rules.outcomes[piece.row].again for piece in pieces):
        why = "the attacker always attacks again"
    elif rules.rounds is not None:
        why = "the scores are always equal and rounds are added until they differ"
    else:
        why = f"no roll {'does damage or ' * (rules.hp is not None)}wins it"
    yield Fault(("outcomes",), f"a duel between fighters with no bonus might never end, as {why}")
