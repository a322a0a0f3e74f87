"""The house rules page."""

import pytest

from engine.club.house_rules import HouseRules
from engine.games import GAMES
from engine.rules.tables import Tables
from engine.storage.data_store import DataStore
from tests.duels import duel_of
from tests.gui.forms import faults_of_fit, tab_stops, unnamed_controls

TABS = [*(game.metadata.title for game in GAMES.values()), "Bonus tables", "Experience", "Daily limit"]


@pytest.fixture(autouse=True)
def on_the_page(gm):
    gm.press("Ctrl+4")


def on_disk(gm):
    return DataStore.open(gm.folder, write=False).house_rules.current


def saved(gm):
    gm.press("Ctrl+1", "Ctrl+4")
    return on_disk(gm)


@pytest.mark.parametrize("game", GAMES)
def test_every_ruling_is_explained_and_can_be_changed(gm, game):
    metadata, chosen = GAMES[game].metadata, {}
    gm.click(metadata.title)
    for ruling in metadata.rulings:
        assert ruling.left_open in gm.sees()
        value = chosen[ruling.key] = next(each for each in ruling.choices or [7] if each != ruling.default)
        (gm.select if ruling.choices else gm.fill)(ruling.title, ruling.wording(value))
        assert f"House rule. Default: {ruling.wording(ruling.default)}" in gm.sees()
    assert f"{len(chosen)} values differ from the defaults, under {metadata.title}." in gm.sees()
    gm.restart()
    assert gm.store.house_rules.current == HouseRules({game: chosen})


def test_the_daily_limit_is_a_number_or_off_and_any_but_two_is_a_house_rule(gm):
    gm.click("Daily limit")
    assert "House rule:" not in gm.sees()
    gm.fill("Duels per day", 5)
    assert "House rule: 5 duels a day. Published: 2 duels a day" in gm.sees()
    assert saved(gm).daily_limit == 5
    gm.click("Limit each player's duels in a day")
    assert "House rule: no limit" in gm.sees() and not gm.find("Duels per day").isEnabled()
    assert saved(gm).daily_limit == 0
    gm.click("Restore defaults…")
    assert "no limit → 2 duels a day" in gm.sees()
    gm.click("Restore")
    assert saved(gm).daily_limit == gm.find("Duels per day").value() == 2


def test_a_change_reaches_the_disk_by_itself_and_spares_a_running_duel(gm, qtbot):
    duel = gm.store.duels.save(duel_of())
    gm.fill("Lethal win Exp", 150)
    qtbot.waitUntil(lambda: on_disk(gm).rewards_for("vega", "lethal")["win"] == (150, 100))
    assert "House rule. Published: 100 Exp and $100" in gm.sees()
    assert "keeps the rules it began with" in gm.sees()
    assert gm.store.duels.load(duel.id).setup.rewards["win"] == (100, 100)


def test_our_rulings_on_rewards_are_not_passed_off_as_published(gm):
    words = gm.sees().splitlines()
    origins = [
        words[place + 1] for place, text in enumerate(words) if text.startswith(("Win", "Lose", "Yield", "Flee"))
    ]
    published = ["Published", "Published", "Published; paying the same for a forfeit is a ruling", "Ruling"]
    assert origins == [*published, *published, *["Ruling"] * 4]


def test_a_game_that_pays_nothing_can_be_given_rewards(gm):
    gm.click("Free fight")
    gm.fill("Win money", 30)
    assert saved(gm) == HouseRules(rewards={"free_fight": {"": {"win": (0, 30)}}})


def test_a_table_is_assumed_until_it_is_entered_or_confirmed(gm):
    gm.click("Bonus tables")
    assert gm.sees().count("A guess") == 3
    assert "+7 may have been meant" in gm.sees()
    gm.click("Confirm the Luck table")
    gm.fill("Dexterity row 1 from", 30)
    assert gm.sees().count("A guess") == 1
    gm.restart()
    assert gm.store.house_rules.current.tables == Tables(
        dexterity=((30, 1), *Tables().dexterity[1:]), assumed=("intelligence",)
    )


def test_rows_are_added_in_any_order_and_removed(gm):
    gm.click("Bonus tables")
    gm.click("Remove Luck row 5")
    gm.click("Add a Luck row")
    gm.type("10\t-1")
    assert saved(gm).tables.luck == ((10, -1), (20, 1), (40, 2), (60, 3), (80, 4))


@pytest.mark.parametrize(
    ("tab", "field", "text", "words"),
    [
        ("Bonus tables", "Dexterity row 2 from", "25", "Two rows start from 25."),
        ("Experience", "Exp for level 2", "2500", "The Exp for level 3 is 2,000; it must be from 2,501"),
    ],
)
def test_a_refused_figure_leaves_its_table_as_it_was_and_holds_up_nothing_else(gm, tab, field, text, words):
    gm.click(tab)
    gm.fill(field, text)
    assert words in gm.sees()
    gm.click("Vega duel")
    gm.select("Equal totals", "attacker")
    assert saved(gm) == HouseRules({"vega": {"tie": "attacker"}})


def test_the_experience_chart_can_be_changed_and_lengthened(gm):
    gm.click("Experience")
    gm.fill("Exp for level 2", 500)
    gm.click("Add a level")
    gm.fill("Exp for each further level", 5000)
    assert "Published: 1,000" in gm.sees()
    assert saved(gm).tables == Tables(experience=(500, *Tables().experience[1:], 45000), experience_step=5000)
    gm.click("Remove the last level")
    assert saved(gm).tables.experience[-1] == 41000


def test_rules_are_exported_restored_and_imported_each_time_asking_first(gm, tmp_path):
    path = tmp_path / "club.toml"
    gm.select("Equal totals", "attacker")
    gm.press("Ctrl+Shift+G")
    gm.choose_file(path)
    ours = saved(gm)
    for key, expected in (("Esc", ours), ("Enter", HouseRules())):
        gm.click("Restore defaults…")
        assert "Equal totals: The attacker wins → The defender wins" in gm.sees()
        gm.press(key)
        assert saved(gm) == expected
    assert gm.find("Equal totals").currentText() == "The defender wins"
    gm.press("Ctrl+G")
    gm.choose_file(path)
    assert on_disk(gm) == HouseRules()
    gm.press("Enter")
    assert on_disk(gm) == ours == HouseRules({"vega": {"tie": "attacker"}})
    assert gm.find("Equal totals").currentText() == "The attacker wins"


def test_a_bad_file_is_refused_by_name_and_changes_nothing(gm, tmp_path):
    path = tmp_path / "club.toml"
    rulings = '[vega.rulings]\nrounding = "down"\ntie = "nobody"\n'
    path.write_text(f'format = "duelsheet-house-rules"\nversion = 1\n{rulings}', encoding="utf-8")
    gm.press("Ctrl+G")
    gm.choose_file(path)
    assert "“club.toml” was not imported" in gm.sees()
    assert "“tie” must be defender or attacker, not “nobody”" in gm.sees()
    assert saved(gm) == HouseRules()


def test_every_tab_fits_a_narrow_window_and_names_its_controls(gm):
    stops = tab_stops(gm)
    assert stops.index("Equal totals") < stops.index("Lethal win Exp") < stops.index("Quest flee money")
    gm.session.change_settings(text_percent=150)
    gm.window.resize(700, 700)
    for tab in TABS:
        gm.click(tab)
        assert not faults_of_fit(gm, 700)
        assert not unnamed_controls(gm)
