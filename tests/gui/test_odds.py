from tests.duels import JON_FIRST, duel_of, fighter
from tests.gui.play import throw


def wait_for(gm, words):
    gm.qtbot.waitUntil(lambda: words in gm.sees(), timeout=60_000)


def test_odds_are_off_at_first_and_one_key_away(gm):
    gm.take_up(duel_of(JON_FIRST))
    assert "%" not in gm.sees()
    gm.press("F9")
    assert "30% to hit" in gm.sees()
    wait_for(gm, "Chance to win: Jon")


def test_the_set_up_forecasts_the_match_as_it_is_picked(gm):
    gm.press("F9")
    wait_for(gm, "Blue 47.5% · Orange 47.5% · draw 4.9%")


def test_a_forecast_is_never_shown_for_a_state_that_has_passed(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("F9")
    wait_for(gm, "Chance to win")
    old = next(line for line in gm.sees().splitlines() if "Chance to win" in line)
    gm.press("A", "W")
    throw(gm, "20 20 20 20")
    assert old not in gm.sees()
    wait_for(gm, "Chance to win")
    assert old not in gm.sees()


def test_a_match_too_large_to_solve_says_so(gm):
    giants = [fighter(name, hp=1_000_000, attacks=[{"name": "Pin", "damage": 7}]) for name in ("Jon", "Sally")]
    gm.take_up(duel_of(fighters=giants, options=["graded_damage", "self_hit"]))
    gm.press("F9")
    wait_for(gm, "cannot be worked out")
