"""The estimate from trial fights."""

from random import Random

import pytest

from engine.club.line_up import Member
from engine.odds import trials as module
from engine.odds.forecasting import forecast
from engine.odds.trials import Trials, run_trials
from engine.report.estimate import estimate_of
from engine.rules.entries import Adjust, Choose
from tests.parties import goblin, hero, party_of
from tests.quests import GOBLIN, JON, SALLY, SHAMAN, TROLL, character, fight, monsters


def trials_of(duel, monkeypatch, most=200):
    monkeypatch.setattr(module, "MOST_TRIALS", most)
    trials = Trials()
    for _ in run_trials(duel, trials):
        pass
    return trials


def test_it_agrees_with_the_exact_forecast_where_there_is_one(monkeypatch):
    duel = fight([character(JON, hp=70)], [monsters(TROLL)])
    trials, exact = trials_of(duel, monkeypatch, 1000), forecast(duel, "trade").win[0]
    assert 0.1 < exact < 0.9
    assert trials.wins[0] / trials.count == pytest.approx(exact, abs=trials.margin(trials.wins[0]))


def test_it_is_seeded_and_more_monsters_make_it_harder(monkeypatch):
    party = [character(JON), character(SALLY)]
    few, again, many = (trials_of(fight(party, [monsters(GOBLIN, count)]), monkeypatch, 60) for count in (2, 2, 12))
    assert few == again
    assert few.wins[0] > many.wins[0] and few.with_a_fall < many.with_a_fall


def test_the_margin_is_wilsons():
    assert Trials(count=1000).margin(500) == pytest.approx(0.0309, abs=1e-4)
    assert Trials(count=100).margin(100) == pytest.approx(0.0370, abs=1e-4)


def test_the_words_claim_no_certainty_and_say_what_they_rest_on(monkeypatch):
    duel = fight([character(JON), Member("guest", "Pip")], [monsters(GOBLIN)], deadly=True)
    words = estimate_of(duel.game, trials_of(duel, monkeypatch, 100))
    assert words.chances == "Estimated chance to win: Party over 99%"
    assert words.details.startswith("No character died in any simulated fight. It lasts about 1 round")
    assert (
        words.basis.startswith("Based on 100 simulated fights. The margin of error is ±4 points")
        and "at random" in words.basis
    )


def test_a_fight_that_nobody_can_win_ends_and_says_so(monkeypatch):
    duel = party_of(fighters=[hero("Ash", armor=99), goblin("Gob", armor=99), goblin("Hob", armor=99)])
    words = estimate_of(duel.game, trials_of(duel, monkeypatch, 3))
    assert "under 1%" in words.chances and "nobody has won after 50 rounds" in words.details


def test_a_fighter_heals_the_weakest_or_else_strikes_hardest_with_what_they_can_pay_for():
    duel = fight([character(JON), character(SALLY)], [monsters(TROLL)])

    def sally(*adjustments):
        return duel.game.trial_choice(duel.played(adjustments).state, 1, None, 0.5)

    assert sally() == Choose(1, "attack", ("Rapier",) * 4, 2)
    assert sally(Adjust(2, "armor", 20, "stone")) == Choose(1, "attack", ("Fire",) * 2, 2)
    assert sally(Adjust(0, "hp", -90, "a trap")) == Choose(1, "cast", ("Cure",) * 2, 0)
    assert sally(Adjust(0, "hp", -90, "a trap"), Adjust(1, "mp", -36, "a drain")).action == "attack"


@pytest.mark.parametrize("seed", range(12))
def test_trials_make_only_legal_choices_under_any_rules(monkeypatch, seed):
    source = Random(seed)
    party = [
        character(each, hp=source.randint(1, 99), mp=source.randint(0, 20)) for each in (SALLY, JON)[: 1 + seed % 2]
    ]
    foes = [monsters(source.choice([SHAMAN, TROLL]), 1 + seed % 2, hp=source.randint(1, 40))]
    options = ("self_hit", "graded_damage", *(() if seed % 2 else ("safe_casting", "counter_penalty")))
    trials = trials_of(fight(party, foes, options=options, deadly=True), monkeypatch, 10)
    assert (trials.count, trials.unfinished) == (10, 0)


def test_the_margin_of_error_covers_the_deaths_too(monkeypatch):
    duel = fight([character(JON), Member("guest", "Pip")], [monsters(GOBLIN)], deadly=True)
    trials = trials_of(duel, monkeypatch, 100)
    trials.with_a_fall = 50
    assert "±10 points" in estimate_of(duel.game, trials).basis
