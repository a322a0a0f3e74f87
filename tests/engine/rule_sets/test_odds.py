"""Figures that are known in closed form, the largest dice, duels that never end, and the work limit."""

import json
from fractions import Fraction
from itertools import count
from math import comb, fsum

import pytest

from engine.cli import main
from engine.errors import CancelledError
from engine.odds.budget import StepBudget, TooLargeError
from engine.odds.forecasting import forecast
from engine.rule_sets.analysis import analyse
from engine.rule_sets.checks import read_rule_set
from engine.rule_sets.fight import Fight
from engine.rule_sets.fighter import RuleSetFighter
from engine.rules.entries import Adjust, Choose
from tests.brute_force import brute_force, ends_by_round
from tests.duels import document, duel_of, roll
from tests.rule_sets import HIT, plain_set, sample_set

MILLION = 1_000_000


def exactly(expected):
    return pytest.approx(expected, rel=1e-13, abs=1e-14)


def analysed(raw):
    return analyse(read_rule_set(raw))


def duel_under(raw, *entries, ash=(), bryn=()):
    fighters = [{"name": "Ash"} | dict(ash), {"name": "Bryn"} | dict(bryn)]
    return duel_of(*entries, game="custom", version=2, rule_set=raw, fighters=fighters)


def steps_to_forecast(duel):
    class Counting:
        steps = 0

        def spend(self, steps):
            self.steps += steps

    duel.game.forecast(duel.state, "", budget := Counting())
    return budget.steps


@pytest.mark.parametrize("lowest", [0, 1])
@pytest.mark.parametrize("sides", [2, 3, 64, 65, 66, 100, 999, MILLION])
def test_a_deathroll_has_its_closed_forms(sides, lowest):
    found = analysed(sample_set("deathroll", sides=sides, lowest=lowest))
    faces, losing = sides + 1 - lowest, 2 - lowest
    assert found.first_wins == exactly(0.5 - losing * (losing + 1) / (2 * faces * (faces + 1)))
    # There are 1 + H rolls to expect, and the starter's losing roll leaves half a round unplayed.
    rolls = 1 + fsum(1 / n for n in range(losing, faces))
    assert found.rounds == exactly((rolls + found.second_wins) / 2)
    first_round = losing / faces * (1 + fsum(1 / n for n in range(losing + 1, faces + 1)))
    assert found.lengths.by_round[0] == exactly(first_round)
    assert (found.draw, sum(found.lengths.by_round) + found.lengths.tail) == (0, exactly(1))


def test_a_deathroll_is_forecast_from_the_die_as_it_has_shrunk():
    duel = duel_under(sample_set("deathroll", sides=MILLION))
    assert steps_to_forecast(duel) < 10_000
    assert forecast(duel.played([roll([3])])).win == exactly((7 / 12, 5 / 12))


def test_first_to_three_is_a_race_of_coin_tosses():
    found = analysed(sample_set("first-to-three"))
    assert (found.rows, found.miss, found.tie) == ((0.5,), 0.5, None)
    assert (found.first_wins, found.second_wins, found.rounds) == exactly((46 / 81, 35 / 81, 380 / 81))

    def still_standing(rounds):
        return (sum(comb(rounds, hits) for hits in range(3)) / 2**rounds) ** 2

    by_round, tail = found.lengths
    assert by_round == exactly([still_standing(n) - still_standing(n + 1) for n in range(len(by_round))])
    assert tail == exactly(still_standing(len(by_round))) and tail < 0.01 < tail + by_round[-1]


def test_a_level_clash_is_an_outcome_of_its_own():
    found = analysed(sample_set("random-999"))
    assert (found.rows, found.miss, found.tie, found.worth.defence) == ((0.999,), 0, 0.001, None)
    assert (found.first_wins, found.rounds, found.worth.hp) == exactly((0.5, 4.125 / 0.999, 5 / 32))


def test_ten_dice_of_a_million_sides_are_counted_by_ranges():
    raw = plain_set(dice=10, sides=MILLION, hp=1, first="listed")
    # A tie is twenty dice that come to their mean.
    ties = sum((-1) ** k * comb(20, k) * comb(10 * (MILLION - 1) - k * MILLION + 19, 19) for k in range(10))
    hit = (1 - Fraction(ties, MILLION**20)) / 2
    assert analysed(raw).rows == (float(hit),)
    assert forecast(duel_under(raw)).win[0] == exactly(1 / (2 - hit))
    assert steps_to_forecast(duel_under(raw)) < 200_000


def test_a_huge_amount_is_counted_only_as_far_as_it_matters():
    for damage in ("margin", "roll", "100d1000000"):
        assert steps_to_forecast(duel_under(plain_set(sides=MILLION, outcomes=[HIT | {"damage": damage}]))) < 50_000


def test_the_rarest_win_is_still_a_certain_end():
    rare = {"roll": {"min": 10 * MILLION}, "wins": "attacker"}
    found = analysed({"name": "Test", "dice": 10, "sides": MILLION, "outcomes": [rare]})
    assert (found.first_wins, found.draw, found.rounds) == exactly((0.5, 0, 0.5e60))


@pytest.mark.parametrize("level_score", ["draw", "extra_round"])
def test_fighters_who_cannot_hurt_themselves_are_followed_apart_up_to_the_limit(level_score):
    raw = plain_set(sides=4, hp=5, rounds=4, level_score=level_score, outcomes=[HIT | {"damage": "margin"}])
    duel = duel_under(raw, ash={"hp": 6}, bryn={"bonus": {"attack": 1}})
    true, found = brute_force(duel.game.fight, duel.state, 600), forecast(duel)
    assert (*found.win, found.draw) == exactly((true["first"], true["second"], true["draw"]))
    by_round = analysed(raw).lengths.by_round
    assert by_round == exactly(ends_by_round(Fight(read_rule_set(raw), [RuleSetFighter("")] * 2), len(by_round)))


def test_a_lead_with_no_bound():
    """Each hits again with the chance 1/2, so two turns are level with the chance 1/4 + 1/16 + ... = 1/3."""
    raw = {"name": "Test", "sides": 2, "contest": "solo", "rounds": 1}
    raw["outcomes"] = [{"roll": {"min": 2}, "damage": 1, "again": True}]
    assert analysed(raw | {"level_score": "draw"}).draw == exactly(1 / 3)
    assert analysed(raw).rounds == exactly(1.5)


def test_a_declared_move_counts_and_stands_through_a_tie():
    raw = plain_set(
        hp=1, sides=2, first="listed", reroll_ties=True, moves=[{"name": "Feint", "bonus": 1, "on": "attack"}]
    )
    duel = duel_under(raw)
    assert forecast(duel).win == exactly((2 / 3, 1 / 3)) and "no further move" in forecast(duel).assumes
    assert forecast(duel.played([Choose(0, "move", ("Feint",)), roll([1], [2])])).win == (1, 0)


def test_a_damage_roll_that_is_owed_and_an_adjustment_count():
    duel = duel_under(plain_set(hp=4, first="listed", rounds=1, level_score="draw", outcomes=[HIT | {"damage": "d4"}]))
    duel = duel.played([roll([1], [9]), roll([1], [9]), Adjust(1, "taken", 2, "A trap")])
    assert (*forecast(duel).win, forecast(duel).draw) == exactly((0.25, 0.5, 0.25))


def test_armor_that_stops_every_blow_is_a_draw_and_is_named():
    found = forecast(duel_under(plain_set(), ash={"armor": 1}, bryn={"armor": 1}))
    assert (found.win, found.draw) == ((0, 0), 1)
    assert found.remark == "The dice can never end this duel, as armor stops every blow. That is counted as a draw."
    assert forecast(duel_under(plain_set(), ash={"armor": 1})).win == (1, 0)


def test_a_duel_that_only_might_never_end_keeps_its_chances():
    """Whoever starts attacks for ever, and only Ash's blows get through."""
    found = forecast(duel_under(plain_set(outcomes=[{"damage": 1, "again": True}]), ash={"armor": 1}))
    assert (found.win, found.draw, found.remark) == ((0.5, 0), 0.5, "")
    assert "might never end, and that chance is counted as a draw" in found.assumes


def test_a_set_that_never_ends_has_no_expected_length():
    found = analysed(plain_set(outcomes=[{"roll": {"min": 21}, "damage": 1}]))
    assert (found.draw, found.never_ends, found.rounds, found.lengths) == (1, 1, None, ((), 1))


def test_past_the_limit_it_says_so_and_the_cheaper_parts_are_still_given():
    raw = plain_set(hp=500, sides=100, outcomes=[HIT | {"damage": "margin"}])
    with pytest.raises(TooLargeError, match="the odds cannot be worked out"):
        forecast(duel_under(raw))
    found = analysed(raw)
    assert (found.rows, found.first_wins, found.rounds, found.worth) == ((0.495,), None, None, None)
    assert sum(found.lengths.by_round) > 0.99


@pytest.mark.parametrize(
    "changes",
    [
        {"hp": MILLION},
        {"hp": MILLION, "sides": MILLION, "outcomes": [HIT | {"damage": "margin", "backlash": "roll"}]},
        {"hp": MILLION, "outcomes": [HIT | {"damage": "100d1000000"}]},
        {"hp": MILLION, "rounds": 100, "outcomes": [HIT | {"damage": "d6", "backlash": "d3", "again": True}]},
        {"hp": None, "rounds": 9, "sides": MILLION, "outcomes": [{"roll": {"min": 2}, "damage": 1, "again": True}]},
    ],
)
def test_every_long_job_counts_its_steps_and_can_be_cancelled(changes):
    duel, asked = duel_under(plain_set(**changes)), count()
    with pytest.raises(TooLargeError):
        duel.game.forecast(duel.state, "", StepBudget(lambda: False, 100_000))
    with pytest.raises(CancelledError):
        analyse(duel.setup.rule_set, lambda: next(asked) > 100)


def test_each_move_shows_its_chance():
    duel = duel_under(sample_set("hundred", first="listed"))
    unanswered = "to hit, if the opponent uses no move"
    assert duel.game.choice_odds(duel.state) == {"N": f"50% {unanswered}", "1": f"87% {unanswered}"}
    duel = duel.played([Choose(0, "plain")])
    assert duel.game.choice_odds(duel.state) == {"N": "50% to be hit", "1": "12% to be hit"}
    healing = duel_under(sample_set("tavern-brawl", first="listed"))
    assert healing.game.choice_odds(healing.state) == {"N": "48% to hit"}


def test_the_command_line_forecasts_it(tmp_path, capsys):
    path = tmp_path / "test.duel.json"
    path.write_text(json.dumps(document("custom", version=2, rule_set=sample_set("deathroll", sides=2))))
    assert main(["odds", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "win": exactly([1 / 3, 2 / 3]),
        "draw": 0,
        "assumes": "These odds are exact.",
    }
