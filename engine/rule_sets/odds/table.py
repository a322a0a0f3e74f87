"""Which rolls come to which row of a set's table, and how many they are."""

from typing import NamedTuple

from engine.rule_sets.exchange import Reading, reading_of, row_for
from engine.rule_sets.odds.counting import DiceSum
from engine.rule_sets.odds.regions import ROLL, Box, Contest, outside, some_rolls, within
from engine.rules.forecast import Budget
from engine.rules.rule_set import RuleSet

Effect = tuple[int, int, bool, int | None]  # what fighters 0 and 1 take, whether it is `again`, and who wins outright
Effects = dict[Effect, float]

REGION_STEPS = 40  # to cut a region
ROW_STEPS = 25  # to try one row's conditions


class Piece(NamedTuple):
    """Rolls that all come to the same row."""

    region: Box
    ways: int
    row: int | None
    reading: Reading  # of one of them


class Table:
    """It remembers its answers, so duels that differ only in their fighters can share one."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.has_varying_amounts = any(isinstance(amount, str) and amount != "weapon" for amount in rules.amounts)
        # Kept for `Exchanges` and `Scores`, under keys that hold all that the answers hang on.
        self.attacks: dict[tuple[int, ...], dict[int, Effects]] = {}
        self.fixed_blows: dict[tuple[int, ...], Effects] = {}
        self.knockouts: dict[int, int | None] = {0: None}
        self._dice = DiceSum(rules.dice, rules.lowest, rules.sides)
        self._pieces: dict[tuple[int, int, int], list[Piece]] = {}

    def ways(self, region: Box, budget: Budget) -> int:
        if self.rules.contest == "solo":  # a shrunken die has the lowest faces of the whole one
            return self._dice.between(region[ROLL], region[ROLL + 1], budget)
        return self._dice.pairs_in(region, budget)

    def level_ways(self, bonus: int, defence_bonus: int, budget: Budget) -> int:
        """The ways to a clash in which nobody attacks."""
        if self.rules.contest != "clash" or self.rules.reroll_ties:
            return 0
        contest = Contest(self.rules, self.rules.sides, bonus, defence_bonus)
        level = within(contest.every_roll, (contest.margins(0, 0),))
        return self.ways(level, budget) if level else 0

    def pieces(self, sides: int, bonus: int, defence_bonus: int, budget: Budget) -> list[Piece]:
        """Every roll with which this attacker comes to the table."""
        key = sides, bonus, defence_bonus
        if key not in self._pieces:
            pieces = []
            taken, missed = _regions(Contest(self.rules, *key), budget)
            for at, region in enumerate(taken + missed):
                budget.spend(REGION_STEPS + ROW_STEPS * len(self.rules.outcomes))
                roll, defence_roll = some_rolls(region)
                reading = reading_of(self.rules, roll, bonus, defence_roll, defence_bonus)
                row = row_for(self.rules, reading) if at < len(taken) else None
                pieces.append(Piece(region, self.ways(region, budget), row, reading))
            self._pieces[key] = pieces
        return self._pieces[key]


def _regions(contest: Contest, budget: Budget) -> tuple[list[Box], list[Box]]:
    """What the rows take, each from what those above it have left, and what no row takes."""
    taken, left = [], contest.read_regions()
    for outcome in contest.rules.outcomes:
        limits, before, left = contest.limits(outcome), left, []
        budget.spend(REGION_STEPS * len(before))
        for region in before:
            if part := within(region, limits):
                budget.spend(2 * REGION_STEPS * len(limits))
                taken.append(part)
                left += outside(region, limits)
            else:
                left.append(region)
    return taken, left
