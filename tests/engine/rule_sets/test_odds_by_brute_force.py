"""Random small sets, from random states, against every face played out in exact fractions."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec import convert
from msgspec.structs import replace

from engine.odds.budget import StepBudget
from engine.rule_sets.analysis import analyse
from engine.rule_sets.checks import faults, read_rule_set
from engine.rule_sets.exchange import reading_of, reads_the_table, row_for
from engine.rule_sets.fight import Fight
from engine.rule_sets.fighter import Bonuses, RuleSetFighter
from engine.rule_sets.odds.forecast import rule_set_forecast
from engine.rule_sets.warnings import warnings
from engine.rules.rule_set import Outcome, Range
from tests.brute_force import TooManyStatesError, brute_force, ends_by_round, rolls_at, sums
from tests.rule_sets import random_set, random_set_fighter

PLAIN = RuleSetFighter("Ash")


def small_set(source, shrink=False):
    while True:
        rules = read_rule_set(random_set(source))
        sides = source.randint(2, 3 if rules.dice > 1 else 9 if rules.shrink else 5)
        rules = replace(
            rules, sides=sides, hp=rules.hp and source.randint(1, 4), rounds=rules.rounds and source.randint(1, 3)
        )
        if rules.shrink and source.random() < 0.3:  # with a bonus, this row takes the roll of 1 that ends a deathroll
            row = Outcome(total=Range(min=3), damage=source.choice([None, 1]), again=source.random() < 0.3)
            rules = replace(rules, outcomes=(row, *rules.outcomes))
        if rules.shrink >= shrink and not any(faults(rules)):
            return rules


def some_state(fight, source):
    """After a few moves, rolls and adjustments."""
    state = fight.start()
    for _ in range(source.choice([0, 1, 2, 3, 5, 8, 13])):
        if source.random() < 0.1:
            after = fight.adjust(state, source.randint(0, 1), source.randint(-2, 2))
        elif state.phase == "move":
            after = fight.declare(state, source.choice([None, *fight.moves_for(state, state.asked) * 2]))
        else:
            after = fight.roll(state, source.choice(list(rolls_at(fight, state))))
        state = state if after.decision else after
    return state


def check_forecast(source, shrink=False):
    """Gives what kinds of case it was."""
    rules = small_set(source, shrink)
    fight = Fight(rules, [convert(random_set_fighter(name, source), RuleSetFighter) for name in ("Ash", "Bryn")])
    state = some_state(fight, source)
    try:
        true = brute_force(fight, state, 150)
    except TooManyStatesError:
        return []
    found = rule_set_forecast(fight, state, StepBudget(lambda: False))
    expected = [float(chance) for chance in (true["first"], true["second"], true["draw"] + true["endless"])]
    assert [*found.win, found.draw] == pytest.approx(expected, abs=1e-12 + true["unknown"]), (rules, state)
    assert true["unknown"] or ("never end" in found.remark + found.assumes) == bool(true["endless"]), (rules, state)
    kinds = {
        "declared": state.declared != (None, None),
        "endless": true["endless"],
        "no hp": rules.hp is None,
        "again": any(outcome.again for outcome in rules.outcomes),
        "several dice": rules.dice > 1,
    } | {key: getattr(rules, key) for key in ("shrink", "reroll_ties", "rounds")}
    return [state.phase, rules.contest, rules.better, *(kind for kind, is_so in kinds.items() if is_so)]


def test_forecasts_from_any_state():
    kinds = Counter(kind for seed in range(400) for kind in check_forecast(Random(seed), shrink=seed % 5 == 0))
    assert len(kinds) == 18, kinds
    assert min(kinds.values()) >= 3, kinds


def check_analysis(source, shrink=False):
    rules = small_set(source, shrink)
    listed = rules if rules.contest == "clash" else replace(rules, first="listed")

    def played(one=PLAIN, other=PLAIN):
        fight = Fight(listed, (one, other))
        return brute_force(fight, fight.start(), 100)

    def gain(**better):
        fighter = replace(PLAIN, **better)
        return (played(one=fighter)["first"] + played(other=fighter)["second"] - true["first"] - true["second"]) / 2

    try:
        true = played()
        gains = [gain(bonus=Bonuses(attack=1)), gain(bonus=Bonuses(defence=1)), gain(hp=(rules.hp or 0) + 1)]
    except TooManyStatesError:
        return False
    if true["unknown"]:
        return False
    found = analyse(rules)
    chances = [found.first_wins, found.second_wins, found.draw - found.never_ends, found.never_ends]
    assert chances == pytest.approx([true[key] for key in ("first", "second", "draw", "endless")], abs=1e-12), rules
    assert found.rounds == (None if true["endless"] else pytest.approx(1 + true["rounds"], rel=1e-12)), rules
    assert [found.worth.attack, found.worth.defence or 0, found.worth.hp or 0] == pytest.approx(gains, abs=1e-12), rules
    assert sum(found.lengths.by_round) + found.lengths.tail == pytest.approx(1, abs=1e-12), rules
    if not any(outcome.again for outcome in rules.outcomes):
        plotted = found.lengths.by_round[:4]
        assert plotted == pytest.approx(ends_by_round(Fight(rules, (PLAIN, PLAIN)), len(plotted)), abs=1e-12), rules
    assert any(fault.place == ("outcomes",) for fault in warnings(rules)) == bool(true["endless"]), rules
    return True


def test_the_figures_of_a_set():
    assert sum(check_analysis(Random(seed), shrink=seed % 5 == 0) for seed in range(100)) > 60


def rows_reached(rules, bonuses):
    own = sums(rules.dice, rules.lowest, rules.sides)
    other = {0: 1} if rules.contest == "solo" else own
    rows = Counter()
    for (bonus, defence_bonus), roll, defence_roll in product(bonuses, own, other):
        reading = reading_of(rules, roll, bonus, defence_roll, defence_bonus)
        if reads_the_table(rules, reading.margin) and (rules.contest != "clash" or reading.margin > 0):
            rows[row_for(rules, reading)] += own[roll] * other[defence_roll]
    return rows


@pytest.mark.parametrize("seed", range(40))
def test_each_rows_chance_with_many_dice(seed):
    source = Random(seed)
    dice, sides = source.choice([(1, 40), (2, 25), (3, 14), (4, 9)])

    def limit(least):
        return Range(*sorted(source.randint(least, dice * sides) for _ in "ab")) if source.random() < 0.6 else None

    rows = tuple(Outcome("", limit(-dice * sides), limit(0), limit(0), limit(0), damage=1) for _ in range(5))
    rules = read_rule_set({"name": "Test", "hp": 1, "outcomes": [{"damage": 1}], "dice": dice, "sides": sides})
    rules = replace(
        rules, outcomes=rows, lowest=seed % 2, better=source.choice(["high", "low"]), reroll_ties=seed % 3 == 0
    )
    ways, found = rows_reached(rules, [(0, 0)]), analyse(rules)
    assert [*found.rows, found.miss] == [ways[row] / ways.total() for row in (*range(5), None)]


def test_a_row_is_called_impossible_only_if_no_bonus_reaches_it():
    told = Counter()
    for seed in range(60):
        rules = replace(small_set(Random(seed)), moves=())
        plain = rows_reached(rules, [(0, 0)])
        if len(plain.keys() - {None}) < len(rules.outcomes):
            reached = rows_reached(rules, product(range(-12, 13), range(-18, 19) if rules.contest != "solo" else [0]))
        causes = {fault.place[1]: fault.cause for fault in warnings(rules) if len(fault.place) > 1}
        for row in range(len(rules.outcomes)):
            expected = "" if row in plain else "only if a fighter has a bonus" if row in reached else "can never apply"
            assert expected in causes[row] if expected else row not in causes, (rules, row)
            told[expected] += 1
    assert len(told) == 3
