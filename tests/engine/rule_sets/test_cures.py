from engine.rule_sets.cures import curing_moves
from engine.rule_sets.warnings import warnings
from engine.rules.rule_set import Outcome, Range, RuleSet

HIT, WIDE, RIPOSTE = (Outcome(margin=limit, damage=1) for limit in (Range(min=1), Range(min=11), Range(max=-11)))


def cures(*outcomes):
    rules = RuleSet(name="Test", hp=3, outcomes=outcomes)
    assert warnings(rules)
    return curing_moves(rules, warnings(rules), lambda: False)


def test_a_row_goes_just_above_the_one_that_hides_it():
    assert cures(RIPOSTE, HIT, Outcome(margin=Range(0, 0)), WIDE) == {3: 1}


def test_no_move_is_offered_that_would_not_help_or_would_hide_another_row():
    assert cures(HIT, Outcome(roll=Range(min=95), damage=2)) == {}
    assert cures(HIT, HIT) == {}
