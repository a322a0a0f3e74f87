import pytest
from PySide6.QtWidgets import QApplication

from engine.rules.entries import Choose
from tests.duels import JON_FIRST, duel_of, fighter, sample_duel, swings
from tests.gui.play import read_through, scores, step, type_dice

FIGHTERS = [fighter("Jon", player="Alex", hp=40, bonus={"hit": 2}), fighter("Sally", player="Sam", hp=40)]


@pytest.fixture
def rolling(gm):
    gm.take_up(duel_of(JON_FIRST, swings(0, 2), Choose(1, "defend"), fighters=FIGHTERS))
    return gm


def copied(gm):
    gm.press("Ctrl+C")
    return QApplication.clipboard().text()


def test_a_whole_duel_from_pasted_lines_alone(gm):
    gm.take_up(duel_of(fighters=FIGHTERS, stakes="non_lethal"))
    for keys, pastes in (
        ("", ["2/15 21:30:45.123  Jon rolls 17 (1-20)\nSally says: lucky\nSally-Draenor rolls 4 (1-20)"]),
        (
            "AD",
            ["[21:30] <GameServ> Alex rolled 4d20: 14 8 16 3  <Total: 41>", "Sam rolled 4d20: 2 3 19 5  <Total: 29>"],
        ),
        (
            "AA",
            ["OnlineHost: Sally rolled 4 20-sided dice: 15 1 2 3\nOnlineHost: Jon rolled 4 20-sided dice: 4 18 9 9"],
        ),
    ):
        gm.press(*keys)
        for text in pastes:
            length = len(gm.duel.log)
            gm.paste(text)
            assert len(gm.duel.log) == length  # nothing is entered before the preview is confirmed
            gm.press("Enter")
        read_through(gm)
    assert (scores(gm), gm.duel.result.winner, gm.duel.log[-1].typed) == ((20, 0), 0, (True, True))


def test_an_unknown_nick_is_asked_about_once_and_remembered(rolling):
    rolling.paste("xX_slayer rolls 17 (1-20)\nxX_slayer rolls 3 (1-20)")
    assert not rolling.find("Accept").isEnabled()
    assert "Who is xX_slayer?" in rolling.sees()
    rolling.press("2", "Enter")
    rolling.restart()
    rolling.paste("xX_slayer rolls 5 (1-20)\nxX_slayer rolls 6 (1-20)")
    rolling.press("Enter")
    assert rolling.duel.draft.held == ((), (5, 6))


def test_nameless_rolls_go_to_the_side_in_focus(rolling):
    rolling.find("Sally's dice").setFocus()
    rolling.paste("[dice] 2d20: (14+8) = 22")
    rolling.press("Enter")
    assert rolling.duel.draft.held == ((), (14, 8))


def test_pasted_numbers_follow_the_totals_switch(rolling):
    rolling.press("F8")
    rolling.paste("22 10")
    rolling.press("Enter")
    assert rolling.duel.draft.held == ((20, 8), ())


@pytest.mark.parametrize(("text", "told"), [("Jon rolls 17 (1-20)", "Too few dice"), ("1 2 3", "Too many dice")])
def test_a_wrong_count_is_explained_and_cannot_be_entered(rolling, text, told):
    rolling.paste(text)
    assert told in rolling.sees() and not rolling.find("Accept").isEnabled()
    rolling.press("Escape")


def test_a_sum_is_refused_with_the_reason(rolling):
    rolling.paste("[21:30] Jon rolls 2d20: 31")
    assert "sum" in rolling.window.banner.words.text() and step(rolling) == 4


def test_each_step_is_copied_in_its_own_words(gm):
    gm.take_up(duel_of(fighters=FIGHTERS, options=["self_hit"], gm="Mira"))
    announcement = copied(gm)
    assert "Jon against Sally, refereed by Mira: Vega duel, Lethal, Simple With (Self Hit)." in announcement
    assert "Self Hit: A natural 1" in announcement
    type_dice(gm, "15", "7")
    gm.press("Enter")
    assert "What does Jon do? (attack," in copied(gm)
    gm.press("A", "D")
    assert "Jon: roll 4d20 (Sword +2, needs 13+)" in copied(gm)
    type_dice(gm, "20 2 2 2", "2 2 2 2")
    assert "Swing 1 (Jon 22, Sally 2): Hit for 20" in copied(gm) and "Jon 40 HP · Sally 20 HP" in copied(gm)


def test_the_verdict_and_a_correction_are_copied(gm):
    gm.take_up(sample_duel())
    assert "Sally gets 100 Exp and $100." in copied(gm)
    gm.press("F2", "N")
    gm.type("No phoenix down")
    gm.press("Enter")
    assert "Correction, round 4" in copied(gm) and "Jon gets 0 Exp and $0." in copied(gm)


@pytest.mark.parametrize(("chat", "barred"), [("discord", "@everyone"), ("irc", "\n/quit"), ("wow", "\n/quit")])
def test_a_name_cannot_become_a_command_or_a_ping(gm, chat, barred):
    gm.session.change_settings(chat=chat)
    gm.take_up(duel_of(fighters=[fighter("/quit @everyone"), fighter("Sally")]))
    text = "\n" + copied(gm)
    assert "quit" in text and barred not in text
