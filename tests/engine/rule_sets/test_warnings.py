import pytest
from msgspec import convert

from engine.formats.rule_set_file import bundled_rule_sets
from engine.rule_sets.checks import read_rule_set
from engine.rule_sets.warnings import warnings
from engine.rules.rule_set import RuleSet
from tests.rule_sets import HIT, plain_set

NEVER = "this outcome can never apply, as "


def warned(**keys):
    return dict(warnings(read_rule_set(plain_set(**keys))))


def test_the_bundled_sets_have_none():
    assert [warnings(rules) for rules in bundled_rule_sets()] == [[]] * 5


@pytest.mark.parametrize(
    ("keys", "row", "cause"),
    [
        ({}, {"roll": {"min": 21}}, "rolling a d20 gives only 1 to 20"),
        ({"dice": 2, "sides": 6}, {"defence_roll": {"max": 1}}, "rolling 2d6 gives only 2 to 12"),
        ({"reroll_ties": True}, {"margin": {"min": 0, "max": 0}}, "equal totals are rolled again"),
        ({"contest": "clash"}, {"margin": {"max": -1}}, "the attacker in a clash is whoever has the better total"),
        ({"contest": "solo", "target": 10}, {"margin": {"max": 0}, "total": {"min": 11}}, "no total matches both"),
        ({}, {"margin": {"min": 11}}, "outcome 1 (“Hit”) comes first, and matches whenever this one does"),
    ],
)
def test_a_row_that_can_never_apply_is_told_why(keys, row, cause):
    [(place, told)] = warned(outcomes=[HIT, row], **keys).items()
    assert place == ("outcomes", 1) and told.startswith(NEVER + cause)


def test_several_rows_may_shadow_one_between_them():
    found = warned(outcomes=[HIT, {"margin": {"max": 0}}, {"roll": {"min": 20}, "damage": 2}])
    assert found == {
        ("outcomes", 2): f"{NEVER}outcomes 1 and 2 come first, and one of them matches whenever this one does"
    }


def test_a_row_that_needs_a_bonus_is_mentioned_unless_a_move_gives_it():
    rows = [{"margin": {"min": 25}, "damage": 2}, HIT]
    needs_bonus = {("outcomes", 0): "this outcome can apply only if a fighter has a bonus of their own"}
    assert warned(outcomes=rows) == needs_bonus
    assert warned(outcomes=rows, moves=[{"name": "Lunge", "bonus": 5}]) == needs_bonus
    assert warned(outcomes=rows, moves=[{"name": "Lunge", "bonus": 6}]) == {}


@pytest.mark.parametrize("contest", ["solo", "clash"])
def test_a_move_for_a_defence_that_is_never_made(contest):
    found = warned(
        contest=contest, moves=[{"name": "Lunge", "bonus": 2}, {"name": "Parry", "bonus": 2, "on": "defence"}]
    )
    assert list(found) == [("moves", 1)] and "can never be used" in found["moves", 1]


def test_healing_with_no_damage():
    found = warned(outcomes=[{"margin": {"min": 9}, "wins": "attacker"}], moves=[{"name": "Rest", "heal": 1}])
    assert found == {("moves", 0): "this move has nothing to heal, as no outcome does damage"}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hp": 1_000_000, "outcomes": [HIT | {"damage": "d4-4"}]}, "no roll does damage or wins it"),
        ({"hp": None, "rounds": 100, "outcomes": [{"damage": 1}]}, "the scores are always equal"),
        ({"hp": None, "rounds": 3, "outcomes": [{"damage": 1, "again": True}]}, "the attacker always attacks again"),
    ],
)
def test_a_duel_that_might_never_end(keys, cause):
    assert f"might never end, as {cause}" in warned(**keys)["outcomes",]


def test_a_set_with_faults_is_not_looked_at():
    assert warnings(convert(plain_set(sides=0), RuleSet)) == []
