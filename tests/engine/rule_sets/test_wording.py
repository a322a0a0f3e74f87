"""The rules told in words are true of the rules."""

import pytest

from engine.rule_sets.checks import read_rule_set
from engine.rule_sets.wording import conditions_text, rules_as_text
from tests.rule_sets import plain_set, sample_set

AROUND_ZERO = {"margin": {"min": -2, "max": 3}, "damage": 1}


def conditions(row, **keys):
    rules = read_rule_set(plain_set(outcomes=[row], **keys))
    return conditions_text(rules, rules.outcomes[0])


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "either the attacker wins by 1 to 3, the totals are equal or the defender wins by 1 to 2"),
        ({"reroll_ties": True}, "either the attacker wins by 1 to 3 or the defender wins by 1 to 2"),
        ({"contest": "clash"}, "the attacker wins by 1 to 3"),
    ],
)
def test_a_margin_that_spans_zero_names_only_what_reaches_the_table(keys, words):
    assert conditions(AROUND_ZERO, **keys) == words


def test_a_further_condition_comes_before_the_cases_of_a_margin():
    words = "the attacker rolls 15 or more and either the attacker wins or the totals are equal"
    assert conditions({"margin": {"min": 0}, "roll": {"min": 15}, "damage": 1}) == words


def test_the_opening_roll_is_not_said_to_shrink_the_die():
    assert "next roll, except the roll for who" in rules_as_text(read_rule_set(sample_set("deathroll", first="roll")))
    assert "of the next roll." in rules_as_text(read_rule_set(sample_set("deathroll")))


@pytest.mark.parametrize(
    ("contest", "words"),
    [("opposed", "rolled, the attacker first."), ("solo", "The attacker may declare"), ("clash", "named first before")],
)
def test_the_order_of_declaring_moves_is_told(contest, words):
    assert words in rules_as_text(read_rule_set(plain_set(contest=contest, moves=[{"name": "Feint", "bonus": 1}])))
