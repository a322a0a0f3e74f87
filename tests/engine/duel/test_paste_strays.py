"""Rolls made out of turn."""

import pytest

from tests.duels import JON_FIRST
from tests.engine.duel.test_paste import after, dice, planned

EXCHANGE = "Brannoc lunges.\nBrannoc rolls 12 (1-20)\nYsolde rolls 9 (1-20)\n"
STRAY = "Ysolde rolls 19 (1-20)\n"
EMOTES = "Ysolde reels.\nYsolde strikes.\n"
HERS, HIS = "Ysolde rolls 5 (1-20)\n", "Brannoc rolls 4 (1-20)\n"


@pytest.mark.parametrize(
    ("rest", "played"),
    [("", []), (EMOTES + HERS + HIS, [((4,), (5,))]), (EMOTES + HIS + HERS, [((4,), (5,))])],
)
def test_a_second_roll_before_the_next_attack_is_left_out_with_a_warning(rest, played):
    plan = planned(after(JON_FIRST), EXCHANGE + STRAY + rest)
    assert (plan.problem, dice(plan.duel)[2:], any(plan.duel.draft.held)) == ("", played, False)
    assert (plan.rows[3].use, plan.rows[3].detail) == ("left_out", "Rolled out of turn")
    assert "came before the attack" in plan.warnings[0]


def test_a_needless_roll_against_a_counter_is_not_the_next_defence():
    text = "Brannoc lunges.\nBrannoc rolls 3 (1-20)\nYsolde rolls 18 (1-20)\nYsolde rolls 14 (1-20)\n"
    text += "Brannoc rolls 6 (1-20)\nYsolde strikes.\nYsolde rolls 10 (1-20)\nBrannoc rolls 10 (1-20)"
    plan = planned(after(JON_FIRST), text)
    assert (plan.problem, dice(plan.duel)[2:]) == ("", [((), (14,)), ((10,), (10,))])


def test_the_gm_can_count_it():
    plan = planned(after(JON_FIRST), EXCHANGE + STRAY, lambda paste: paste.with_line(3, use="roll"))
    assert (plan.duel.draft.held, plan.warnings) == (((), (19,)), ())


@pytest.mark.parametrize(
    "text", [EXCHANGE + STRAY + EMOTES + HIS, EXCHANGE + STRAY + HIS + EMOTES, EXCHANGE + STRAY + HIS]
)
def test_a_table_may_roll_first_and_emote_after(text):
    plan = planned(after(JON_FIRST), text)
    assert (dice(plan.duel)[-1], plan.warnings) == (((4,), (19,)), ())
