import pytest

from engine.rules.entries import Choose
from tests.duels import JON_FIRST, duel_of, fighter, roll, sample_duel, swings
from tests.gui.play import read_through, saved_record, scores, start, step, throw, type_dice

SPELLS = [
    {"name": "Cure", "effect": "heal", "amount": 30, "cost": 5},
    {"name": "Protect", "effect": "ward", "against": "physical", "percent": 50, "rounds": 2, "cost": 5},
]
PUBLISHED = [fighter("Jon", bonus={"hit": 1}), fighter("Sally", mp=10, spells=SPELLS)]


@pytest.fixture
def example(gm):
    """Jon has won initiative. The published examples give totals, so the tray takes totals."""
    gm.take_up(duel_of(fighters=PUBLISHED))
    gm.press("F8")
    throw(gm, "15", "7")
    return gm


def test_published_example_1_one_of_four_swings_gets_past_the_dodges(example):
    example.press("A", "D")
    type_dice(example, "14 8 16 21", "7 15 17 18")
    assert "Swing 3: Jon 15 +1 = 16, Sally 17 +0 = 17. Dodged. 17 beats 16" in example.sees()
    assert "Sally takes 20 and has 80 HP left." in example.sees()
    read_through(example)
    assert "What does Sally do?" in example.sees()


def test_published_example_2_cure_fails_and_protect_comes_after_the_fourth_swing(example):
    example.press("A", "S", "1", "2", "Enter")
    type_dice(example, "14 8 16 21", "7 15")
    assert scores(example) == (100, 60)
    assert "Cure fails" in example.sees()
    assert "Protect −50%, through round 3" in example.sees()


def test_published_example_3_a_counter_attack_lands_three_hits_to_two(example):
    example.press("A", "A")
    type_dice(example, "14, 8, 16, and 21", "7 15 17 18")
    assert scores(example) == (40, 60)


def test_a_duel_from_an_empty_folder_to_its_printed_record(gm):
    gm.fill("GM", "Mira")
    gm.fill("Room", "#Vega")
    start(gm, "Self Hit")
    throw(gm, "12", "3")
    gm.press("A", "W")
    throw(gm, "15 16 17 18")
    gm.press("A", "A")
    throw(gm, "1 2 2 2", "20 2 2 2")
    assert "Can Bryn revive?" in gm.sees()
    gm.press("Enter", "Space")
    assert gm.duel.result is None
    gm.press("Y")
    assert all(
        words in gm.sees() for words in ("Ash defeats Bryn", "100 Exp and $100", "Lost a lethal duel and revived")
    )
    text = saved_record(gm)
    for words in ("Ash defeats Bryn", "Mira", "#Vega", "Simple With (Self Hit)", "100 Exp", "$50", "Self Hit for 8"):
        assert words in text


def test_each_of_the_seven_steps_is_a_stop(gm):
    gm.take_up(duel_of())
    steps = [step(gm)]
    throw(gm, "15", "7")
    for key in ("A", "D", "Space", "Enter", "Enter", "Enter", "A"):
        steps.append(step(gm))
        gm.press(key)
    assert steps == [1, 2, 3, 4, 5, 6, 7, 2]


def test_at_quick_pace_a_round_is_four_keys(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("F7", "A", "D", "Space", "Enter")
    assert (gm.duel.state.round, step(gm), gm.duel.log[-1].typed) == (2, 2, (False, False))


def test_two_waits_pass_the_round_without_a_roll(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("W", "W")
    assert (step(gm), "Nobody needs to roll." in gm.sees()) == (5, True)


def test_a_barred_action_is_disabled_and_says_why(gm):
    gm.take_up(duel_of(JON_FIRST, Choose(0, "wait"), options=["safe_casting"]))
    gm.press("A", "D", "S")
    assert len(gm.duel.log) == 2
    assert not gm.find("Counter attack").isEnabled()
    for reason in ("Safe Casting: the first fighter did not attack", "There is no attack to defend", "Knows no spells"):
        assert reason in gm.sees()


def test_a_repeats_the_attack_last_used(gm):
    gm.take_up(sample_duel().cut_to(4).declaring())
    gm.press("S", "1", "Enter", "W")
    throw(gm, "2")
    gm.press("W", "A")
    assert gm.duel.log[-1] == Choose(1, "attack", ("Fire", "Fire"))


def test_the_spell_list_bars_what_cannot_be_paid_for_and_can_be_backed_out_of(gm):
    gm.take_up(duel_of(JON_FIRST, swings(0), fighters=[fighter("Jon"), fighter("Sally", mp=9, spells=SPELLS)]))
    gm.press("S", "1", "2")
    assert "That costs 10 MP, and Sally has 9." in gm.sees()
    gm.press("Backspace", "2", "Escape", "S", "2", "Enter")
    assert gm.duel.log[-1] == Choose(1, "cast", ("Protect",))


def test_undo_and_redo_name_their_entry_and_cross_the_ending(gm):
    gm.take_up(sample_duel())
    gm.click("Undo revival")
    gm.click("Undo roll")
    assert (gm.duel.result, scores(gm), step(gm)) == (None, (70, 9), 4)
    gm.restart()
    gm.click("Redo roll")
    gm.press("Ctrl+Y")
    assert "Sally defeats Jon" in gm.sees()


@pytest.mark.parametrize(
    ("how", "shown", "ending"),
    [
        ("Yields", "Jon gets 25 Exp and $25", "yield"),
        ("Forfeits", "paid as a yield (ruling)", "forfeit"),
        ("Flees: you let them go without a roll", "Jon gets 0 Exp and $0", "fled"),
    ],
)
def test_giving_up_shows_its_pay_before_it_is_confirmed(gm, how, shown, ending):
    gm.take_up(duel_of(JON_FIRST))
    gm.click("End duel…")
    gm.click(how)
    assert shown in gm.sees() and gm.duel.result is None
    gm.click("End the duel")
    assert gm.duel.result.ending == ending
    assert "Sally defeats Jon" in saved_record(gm)


@pytest.mark.parametrize(
    ("stakes", "keys", "dice", "closing", "ending", "printed"),
    [
        ("lethal", "AW", ["20 2 2 2"], "N", "death", "stayed dead"),
        ("lethal", "AA", ["20 2 2 2", "20 2 2 2"], "YN", "death", "Both fell at once"),
        ("non_lethal", "AW", ["20 2 2 2"], "", "knockout", "was knocked out"),
        ("quest", "AW", ["20 2 2 2"], "", "death", "Quest"),
        ("lethal", "WR", ["20"], "", "fled", "got away by running"),
    ],
)
def test_each_ending_of_play_reaches_the_record(gm, stakes, keys, dice, closing, ending, printed):
    gm.take_up(duel_of(JON_FIRST, stakes=stakes, fighters=[fighter("Jon", hp=20), fighter("Sally", hp=20)]))
    gm.press(*keys)
    throw(gm, *dice)
    gm.press(*closing)
    assert gm.duel.result.ending == ending
    assert printed in saved_record(gm)


def test_the_log_tells_each_round_once_and_follows_undo(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("A", "D")
    log = gm.window.play().log.view
    declared = log.toPlainText()
    assert "Jon attacks with Sword ×4." in declared
    type_dice(gm, "20 2 2 2", "2 2 2 2")
    assert "attacks with" not in log.toPlainText() and "Jon hits for 20." in log.toPlainText()
    gm.press("Ctrl+Z")
    assert log.toPlainText() == declared


def test_a_note_is_typed_without_pressing_the_rounds_keys(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("Ctrl+T")
    gm.type("a sword <b>drawn")
    gm.restart()
    gm.press("Ctrl+T", "End", "Enter", "A")
    assert [getattr(entry, "text", None) for entry in gm.duel.log] == [None, "a sword <b>drawn", None]


def test_the_duels_keys_do_nothing_from_another_page(gm):
    gm.take_up(duel_of(JON_FIRST, swings(0), Choose(1, "wait"), roll([2, 2, 2, 2])))
    gm.press("Ctrl+3", "Ctrl+Z", "Ctrl+1")
    assert len(gm.duel.log) == 4
    gm.press("A")
    assert len(gm.duel.log) == 5
