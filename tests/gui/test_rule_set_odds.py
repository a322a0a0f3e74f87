from tests.duels import duel_of
from tests.rule_sets import sample_set


def wait_for(gm, words):
    gm.qtbot.waitUntil(lambda: words in gm.sees(), timeout=60_000)


def test_the_set_up_forecasts_a_guilds_rules(gm):
    gm.press("F9")
    gm.click("Guild duel")
    gm.select("Rule set", "Random 999")
    wait_for(gm, "50.0% · draw 0.0%. These odds are exact.")


def test_play_shows_the_chance_of_each_move_and_of_the_duel(gm):
    gm.take_up(duel_of(game="custom", version=2, rule_set=sample_set("hundred", first="listed")))
    gm.press("F9")
    wait_for(gm, "Chance to win: Ash 54.8% · Bryn 45.2%")
    if "to hit" not in gm.sees():
        gm.press("Enter")
    assert "87% to hit" in gm.sees()
