"""Pastes under a rule set, whose dice may differ from one roll to the next."""

import pytest

from engine.duel.paste.names import FighterNames
from engine.duel.paste.opening import read_paste
from engine.duel.paste.playing import plan_paste
from engine.rules.entries import Choose, Note
from engine.rules.setup import Fighter
from tests.duels import NOW, custom_duel, roll
from tests.rule_sets import plain_set, sample_set


def pasted(duel, *lines, choices=()):
    paste = read_paste(duel, "\n".join(lines))
    for key in choices:
        paste = paste.with_choice(
            next(row.moment for row in plan_paste(duel, paste, {}, NOW).rows if row.needs_answer), key
        )
    plan = plan_paste(duel, paste, {}, NOW)
    assert not plan.problem
    return plan


def dice(plan):
    return [entry.dice for entry in plan.duel.log if hasattr(entry, "dice")]


DEATHROLL = ["[20:00:01] Ash rolls 57 (1-100)", "[20:00:05] Bryn rolls 12 (1-57)", "[20:00:09] Ash rolls 1 (1-12)"]


def test_a_whole_deathroll_is_one_paste():
    plan = pasted(custom_duel(sample_set("deathroll")), *DEATHROLL)
    assert dice(plan) == [((57,), ()), ((), (12,)), ((1,), ())]
    assert (plan.duel.result.winner, plan.warnings) == (1, ())


def test_a_deathroll_pasted_again_from_its_start_goes_on_where_it_was():
    duel = pasted(custom_duel(sample_set("deathroll")), *DEATHROLL[:2]).duel
    assert dice(pasted(duel, *DEATHROLL)) == [((57,), ()), ((), (12,)), ((1,), ())]


@pytest.mark.parametrize("wrong", ["Bryn rolls 12 (1-100)", "Bryn rolls 12 (1-56)"])
def test_a_roll_of_the_wrong_range_does_not_count(wrong):
    plan = pasted(custom_duel(sample_set("deathroll")), DEATHROLL[0], wrong)
    assert dice(plan) == [((57,), ())] and plan.warnings


def test_an_attack_and_its_damage_dice_are_one_paste():
    duel = custom_duel(plain_set(hp=20, first="listed", outcomes=[{"margin": {"min": 1}, "damage": "2d6+1"}]))
    lines = ["Ash rolls 15 (1-20)", "Bryn rolls 3 (1-20)", "Ash rolls 4 (1-6)", "Ash rolls 2 (1-6)"]
    assert pasted(duel, *lines).duel.state.taken == (0, 7)


def test_a_bare_random_is_the_die_from_0_to_999():
    plan = pasted(custom_duel(sample_set("random-999")), "Random! Ash rolls a 0.", "Random! Bryn rolls a 999.")
    assert dice(plan) == [((0,), (999,))]


def test_the_first_attack_is_emoted_where_there_is_no_opening_roll_and_any_of_several_moves_can_be_picked():
    moves = [{"name": name, "bonus": bonus, "on": "attack"} for name, bonus in (("Feint", 1), ("Lunge", 9))]
    duel = custom_duel(plain_set(first="listed", moves=moves))
    plan = pasted(duel, "Ash lunges with a spear.", "Ash rolls 5 (1-20)", "Bryn rolls 10 (1-20)", choices="2")
    assert plan.duel.log[:2] == (Note("Ash lunges with a spear.", 0, True), Choose(0, "move", ("Lunge",)))
    assert plan.duel.state.taken == (0, 1)


def test_an_emote_pasted_after_the_moves_were_declared_still_leads_into_the_roll():
    duel = custom_duel(sample_set("hundred"), roll([9], [3]), Choose(0, "plain"), Choose(1, "plain"))
    plan = pasted(duel, "Ash swings wide.", "Ash rolls 50 (1-100)", "Bryn rolls 60 (1-100)")
    assert plan.duel.log[3] == Note("Ash swings wide.", 0, True)


def test_a_roll_of_the_wrong_range_is_told_the_range_that_is_owed_by_then():
    plan = pasted(custom_duel(sample_set("deathroll")), DEATHROLL[0], "Bryn rolls 12 (1-20)")
    assert "not a plain d57" in plan.warnings[0] and "/roll 57" in plan.warnings[0]


@pytest.mark.parametrize(("roller", "known"), [("Ash ValeBalmung", True), ("Ash Valentine", False)])
def test_a_visitor_from_another_world_is_known_by_their_name(roller, known):
    names = FighterNames([Fighter("Ash Vale"), Fighter("Bryn")], {}, {})
    assert (names.side_of(roller) == 0) == known
