"""Sentences that are put together from parts, and so could go wrong where a fixed label cannot."""

import pytest

from engine.duel.corrections import correct_entry
from engine.duel.differences import changes_between, copies_explained
from engine.rules.entries import Call, Choose, Concede
from tests.duels import JON_FIRST, duel_of, fighter, roll, swings

CURE = {"name": "Cure", "effect": "heal", "amount": 25}
SHELL = {"name": "Shell", "effect": "ward", "amount": 3}


def sally_is_hit(natural, **keys):
    fighters = [fighter("Jon"), fighter("Sally", hp=5)]
    return duel_of(JON_FIRST, swings(0), Choose(1, "wait"), roll([natural] * 4), fighters=fighters, **keys)


@pytest.mark.parametrize(
    ("stakes", "told"), [("lethal", "Sally dies; Jon wins."), ("non_lethal", "Sally is knocked out; Jon wins.")]
)
def test_a_correction_that_ends_the_duel_says_who_falls_and_who_wins(stakes, told):
    assert correct_entry(sally_is_hit(5, stakes=stakes), 3, roll([20] * 4)).changes[0] == told


def test_a_correction_that_reopens_the_duel_says_what_the_result_was():
    changes = correct_entry(sally_is_hit(20), 3, roll([5] * 4)).changes
    assert changes[0] == "Nobody has won yet. (Before: Sally dies; Jon wins.)"


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        (Concede(0, "forfeit"), "Jon forfeits; Sally wins."),
        (Concede(1, "flee"), "Sally gets away; Jon wins."),
        (Call("draw", "time is up"), "It is a draw."),
        (Call("void", "wrong fighters"), "The duel is void."),
    ],
)
def test_each_ending_by_the_gm_is_a_sentence(ending, told):
    assert changes_between(duel_of(JON_FIRST), duel_of(JON_FIRST, ending))[0] == told


def test_two_copies_each_get_a_sentence_for_their_result():
    told = copies_explained(duel_of(JON_FIRST, Concede(1, "yield")), duel_of(JON_FIRST))
    assert "In your copy, Sally yields; Jon wins. In the file's copy, nobody has won yet." in told


@pytest.mark.parametrize(
    ("spells", "dice", "told"),
    [
        (("Cure", "Cure"), [5, 5], "Jon's Cure fails twice."),
        (("Shell", "Cure"), [20, 5], "Jon's Shell takes effect, and Cure fails."),
    ],
)
def test_a_spell_that_does_the_same_twice_is_told_once(spells, dice, told):
    fighters = [fighter("Jon", spells=[CURE, SHELL]), fighter("Sally")]
    duel = duel_of(JON_FIRST, Choose(0, "cast", spells), Choose(1, "wait"), roll(dice), fighters=fighters)
    assert told in duel.moves[-1].passage.lines


@pytest.mark.parametrize(("bonus", "told"), [(4, "Escapes on 11 or more, and loses the duel"), (-9, "Cannot escape")])
def test_run_says_what_it_needs_and_what_it_costs(bonus, told):
    duel = duel_of(JON_FIRST, fighters=[fighter("Jon", bonus={"run": bonus}), fighter("Sally")])
    assert [option.detail for option in duel.prompt.options() if option.action == "run"] == [told]
