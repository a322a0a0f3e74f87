import pytest

from tests.duels import JON_FIRST, duel_of, roll
from tests.gui.play import read_through, saved_record, scores, start, throw, type_dice

ONE_EXCHANGE = {"rounds": 1, "attacks_per_round": 1}


def test_the_wizard_says_whose_emote_is_next_and_the_emotes_reach_the_record(gm):
    start(gm, "Bolsar duel")
    type_dice(gm, "15", "7")
    gm.press("Enter")
    assert "Ash emotes an attack." in gm.sees()
    gm.type("lunges low")
    gm.press("Enter")
    type_dice(gm, "20", "9")
    assert "20 − 9 = 11, which does 3 damage; a 20 doubles it" in gm.sees()
    assert "Double damage: 6" in gm.sees() and "Bryn emotes a response that fits 6 damage" in gm.sees()
    gm.paste("staggers back")
    gm.press("Enter")
    assert "Bryn emotes an attack." in gm.sees() and "Bryn: 6 damage taken" in gm.sees()
    assert all(emote in saved_record(gm) for emote in ("Ash: lunges low", "Bryn: staggers back"))


@pytest.mark.parametrize(
    ("keys", "finisher", "printed"),
    [
        ("M", "finishing_move", "ended it with a finishing move"),
        ("X", None, "There was no finisher"),
        ("KY", "fatality", "requested it out of character"),
        ("KN", "finishing_move", "it was not requested"),
    ],
)
def test_a_win_on_points_closes_with_a_response_roll_and_a_finisher(gm, keys, finisher, printed):
    gm.take_up(duel_of(JON_FIRST, game="bolsar", rulings=ONE_EXCHANGE))
    throw(gm, "14", "3")
    assert "Bryn makes a response roll" in gm.sees()
    throw(gm, "11")
    for key in keys:
        gm.press("Enter", "Space")  # no answer is preselected
        assert gm.duel.result is None
        gm.press(key)
    assert (gm.duel.result.ending, gm.duel.result.finisher) == ("points", finisher)
    assert printed in saved_record(gm)


def test_a_counter_of_20_wins_at_once(gm):
    gm.take_up(duel_of(JON_FIRST, game="bolsar"))
    type_dice(gm, "4", "17")
    assert "Counterattack" in gm.sees()
    read_through(gm)
    type_dice(gm, "20")
    assert "Winning counter" in gm.sees()
    read_through(gm)
    assert not gm.find("No finisher").isEnabled()
    gm.press("M")
    assert "Bryn countered with a 20" in saved_record(gm)


def test_in_a_free_fight_the_higher_roller_chooses(gm):
    gm.take_up(duel_of(JON_FIRST, game="free_fight", rulings={"rounds": 2}))
    for dice, chooser, key in (("15 7", "Ash", "H"), ("9 3", "Bryn", "S"), ("2 19", "Bryn", "H"), ("4 12", "Ash", "D")):
        type_dice(gm, *dice.split())
        assert f"What does {chooser} choose?" in gm.sees()
        gm.press(key)
        read_through(gm)
    assert scores(gm) == (0, 2)
    assert "Ash defeats Bryn" in saved_record(gm)


@pytest.mark.parametrize("game", ["bolsar", "free_fight"])
def test_equal_scores_are_a_draw_by_ruling(gm, game):
    gm.take_up(duel_of(JON_FIRST, game=game, rulings=ONE_EXCHANGE | {"level_score": "draw"}))
    throw(gm, "9", "9")
    assert "The scores were equal" in saved_record(gm)


@pytest.mark.parametrize("game", ["vega", "bolsar", "free_fight"])
@pytest.mark.parametrize(
    ("how", "ending", "printed"),
    [
        ("Yields", "yield", "yielded in round 1"),
        ("Forfeits", "forfeit", "forfeited in round 1"),
        ("Flees: you let them go without a roll", "fled", "go in round 1"),
        ("Call it a draw", "draw", "Reason: The pub shut"),
        ("Void it, so that it does not count", "void", "This duel is void"),
    ],
)
def test_the_gms_word_ends_any_game(gm, game, how, ending, printed):
    gm.take_up(duel_of(roll([15], [7]), game=game))
    gm.press("F4")
    gm.click(how)
    if ending in ("draw", "void"):
        gm.click("End the duel")
        assert "Type a reason first." in gm.sees()
        gm.fill("Reason", "The pub shut")
    gm.click("End the duel")
    assert gm.duel.result.ending == ending
    assert printed in saved_record(gm)


def test_a_half_written_note_never_becomes_a_fighters_emote(gm):
    gm.take_up(duel_of(game="bolsar"))
    type_dice(gm, "15", "7")
    gm.press("Ctrl+T")
    gm.type("watch Bryn")
    gm.press("Escape", "Enter", "Enter")
    assert (len(gm.duel.log), gm.duel.draft.note) == (1, "watch Bryn")


def test_an_emote_pasted_with_its_rolls_goes_to_the_record_and_they_to_the_dice(gm):
    gm.take_up(duel_of(game="bolsar", rulings={"attacks_per_round": 1}))
    gm.press("F7")
    throw(gm, "15", "7")
    type_dice(gm, "9", "9")
    gm.press("Enter")
    assert "Bryn emotes an attack." in gm.sees()  # quick pace does not pass an emote
    gm.paste("[20:01] * Bryn slashes\nBryn rolls 12 (1-20)\nAsh rolls 9 (1-20)")
    gm.press("Enter")
    assert (gm.duel.log[-2].text, gm.duel.log[-1].dice) == ("Bryn slashes", ((9,), (12,)))
    assert "Round 2 · Bryn attacks · Ash defends Emote Bryn slashes" in saved_record(gm)


def test_the_winner_emotes_the_finisher_before_the_verdict(gm):
    gm.take_up(duel_of(JON_FIRST, roll([4], [17]), roll([], [20]), game="bolsar"))
    gm.press("K", "Y")
    assert "Bryn emotes the fatality." in gm.sees()
    gm.type("ends it")
    gm.press("Enter")
    assert "Bryn defeats Ash" in gm.sees() and "Bryn: ends it" in saved_record(gm)
