import pytest

from engine.dice.chat.lines import MOST_LINES
from tests.engine.duel.test_paste import after, dice, planned


def rollem(face, replying_to=""):
    reply = f"@{replying_to}\n1d20\n" if replying_to else ""
    return f"{reply}Rollem\nAPP\n— 9:31 PM\n{face} ⟵ [{face}]1d20\n"


def sopel(face):
    return f"<Sopel> [dice] 1d20: ({face}) = {face}\n"


DAVE, PRIYA = "<Dave> .roll 1d20\n", "<Priya> .roll 1d20\n"
LONG_NICK = "[RP] [EU] Priya (she/her)"


@pytest.mark.parametrize(
    "text",
    [
        rollem(3, "Priya") + rollem(14, "Dave"),
        "Dave — 9:30 PM\n1d20\nPriya — 9:30 PM\n1d20\n" + rollem(3, "Priya") + rollem(14, "Dave"),
        f"Dave — 9:30 PM\n1d20\n{LONG_NICK} — 9:30 PM\n1d20\n" + rollem(3, LONG_NICK) + rollem(14, "Dave"),
        "Dave — 9:30 PM\n1d20\nPriya — 9:30 PM\n1d20\n" + rollem(3, "Priya") + "14 ⟵ [14]1d20",
        "Dave — 9:30 PM\n/roll 20\nPriya — 9:30 PM\n1d20\n" + rollem(3) + "Dave — 9:31 PM\n1d20\n" + rollem(14),
        "Priya\nused\nroll\nAvrae\nAPP\n— 9:31 PM\nResult: 1d20 (3)\nBrannoc rolls 14 (1-20)",
        "<Dave> !roll 1d20\n" + PRIYA + sopel(3) + DAVE + sopel(14),
        PRIYA + DAVE + sopel(3) + sopel(14),
        (PRIYA + sopel(3) + DAVE + sopel(14)).replace(".roll", "!roll"),
    ],
)
def test_a_bots_roll_goes_to_the_person_whom_it_answers(text):
    plan = planned(after(), text)
    assert (dice(plan.duel), plan.warnings) == ([((14,), (3,))], ())


@pytest.mark.parametrize(
    "text",
    [
        DAVE + PRIYA + sopel(3) + DAVE + sopel(14),
        DAVE + PRIYA + sopel(3),
        DAVE + sopel(3) + sopel(14),
        DAVE + PRIYA + "<Sopel> I cannot roll that.\n" + sopel(3),
        pytest.param("talk\n" * MOST_LINES + rollem(3, "Priya"), id="too long for its talk to be read"),
    ],
)
def test_requests_and_answers_that_do_not_pair_up_are_a_warning(text):
    assert any("not clear who asked" in warning for warning in planned(after(), text).warnings)


def test_the_gms_word_settles_whose_roll_it_is():
    plan = planned(after(), DAVE + PRIYA + sopel(3), lambda paste: paste.with_line(2, who=1))
    assert (plan.duel.draft.held, plan.warnings) == (((), (3,)), ())
