"""A duel under a guild's own rules has all that one of a published game has."""

import pytest
from PySide6.QtWidgets import QApplication

from engine.club.character import Character
from engine.rule_sets.checks import read_rule_set
from engine.rules.entries import Choose
from engine.storage.folder import Data
from tests.duels import custom_duel, roll
from tests.gui.forms import faults_of_fit
from tests.gui.play import name_fighters, read_through, saved_record, scores, throw, type_dice
from tests.gui.tabbing import missed_by_tab
from tests.rule_sets import plain_set, sample_set

NAMES = ("Brannoc Ironjaw", "Ysolde Vane")


def set_up(gm, rule_set):
    gm.click("Guild duel")
    gm.select("Rule set", rule_set)
    name_fighters(gm, *NAMES)


def steps(gm):
    return gm.window.play().wizard.step_bar.steps


def test_the_plain_duel_shows_nothing_of_it_and_reads_no_rule_set(gm):
    assert "Rule set" not in gm.sees() and "attack bonus" not in gm.sees()
    gm.press("Enter")
    assert gm.duel.setup.game == "vega"
    assert Data.RULE_SETS not in gm.store._opened_late


def test_a_set_is_played_by_key_through_a_restart_to_its_record(gm):
    set_up(gm, "Tavern brawl")
    assert "If the attacker wins by 11 or more: Crushing blow, 2 damage." in gm.sees()
    assert not missed_by_tab(gm.window)
    gm.fill("HP for each fighter", 3)
    gm.press("Enter")
    throw(gm, "15", "4")
    assert steps(gm) == ("Who starts", "Brannoc Ironjaw emotes", "Second wind?", "Both roll d20", "Result")
    gm.press("N")
    type_dice(gm, "19", "2")
    assert "Crushing blow: Ysolde Vane takes 2" in gm.sees()
    gm.type("Ysolde reels.")
    read_through(gm)
    gm.restart()
    gm.press("1")
    assert gm.duel.log[-1] == Choose(1, "move", ("Second wind",)) and scores(gm) == (3, 3)
    gm.press("Ctrl+Z", "N")
    throw(gm, "1", "20")
    assert "Brannoc Ironjaw defeats Ysolde Vane" in gm.sees()
    record = saved_record(gm)
    for words in ("Ysolde reels.", "1 loses to 20 by 19", "Each fighter starts with 3 HP", "rule set “Tavern brawl”"):
        assert words in record
    assert gm.store.rule_sets.named("Tavern brawl").hp == 5


def test_a_deathroll_starts_from_any_number_and_takes_only_the_shrunken_die(gm):
    set_up(gm, "Deathroll")
    gm.fill("Starting number", 5000)
    gm.click("Start the duel")
    throw(gm, "3210")
    assert steps(gm) == ("Ysolde Vane rolls d3210", "Result")
    gm.type("3211")
    assert "shows 1 to 3,210, not 3,211" in gm.sees()
    gm.press(*["Backspace"] * 4, "Esc")
    gm.session.change_settings(chat="wow")
    gm.press("Ctrl+C")
    assert QApplication.clipboard().text().endswith("Ysolde Vane: /roll 3210")
    gm.paste("Ysolde rolls 40 (1-3210)\nBrannoc rolls 1 (1-40)")
    gm.press("Enter")
    read_through(gm)
    assert (gm.duel.result.winner, gm.duel.result.ending) == (1, "outright")
    gm.click("Rematch")
    assert (gm.find("Rule set").currentText(), gm.find("Starting number").value()) == ("Deathroll", 5000)


def test_a_character_keeps_figures_for_each_set_and_is_paid(gm):
    gm.store.rule_sets.save(read_rule_set(plain_set(name="Wolves", first="listed", rewards={"win": [30, 7]})))
    gm.store.roster.save(Character(NAMES[0], "brannoc"))
    gm.click("Roster")
    gm.fill("Rule set HP", 9)
    gm.fill("Rule set attack bonus", 4)
    gm.select("Rule set", "Hundred")
    assert gm.find("Rule set attack bonus").value() == 0
    gm.fill("Rule set attack bonus", 25)
    gm.restart()
    gm.click("Guild duel")
    gm.select("Fighter 1", NAMES[0])
    gm.select("Rule set", "Hundred")
    assert gm.find("Fighter 1's attack bonus").value() == 25
    gm.select("Rule set", "Wolves")
    gm.fill("Fighter 2's HP", 1)
    gm.click("Start the duel")
    assert scores(gm) == (9, 1)
    throw(gm, "7", "10")
    assert gm.duel.result.winner == 0
    account = gm.store.roster.ledger().account(gm.store.roster.characters["brannoc"])
    assert (account.exp, account.money) == (30, 7)


def test_a_rematch_has_the_set_as_it_was_even_if_it_is_gone(gm):
    fighters = [{"name": "Ash", "armor": 2}, {"name": "Bryn"}]
    gm.take_up(custom_duel(plain_set(name="Old ways", hp=1, first="listed"), roll([9], [1]), fighters=fighters))
    old = gm.duel.setup
    gm.click("Rematch")
    assert gm.find("Rule set").currentText() == "Old ways, as in that duel"
    gm.click("Start the duel")
    assert (gm.duel.setup.rule_set, gm.duel.setup.fighters, gm.duel.log) == (old.rule_set, old.fighters, ())


def test_a_slip_in_a_fighters_figures_is_corrected_and_the_correction_undone(gm):
    gm.take_up(custom_duel(plain_set(first="listed"), roll([9], [10])))
    gm.window.play().correct_setup()
    gm.settle()
    gm.click("Fighter 1: Ash")
    gm.fill("attack bonus", 2)
    gm.fill("Reason", "forgot the bonus")
    gm.press("Enter")
    assert scores(gm) == (5, 4)
    gm.restart()
    gm.press("Ctrl+Z")
    assert scores(gm) == (5, 5)


@pytest.mark.parametrize("name", ["deathroll", "hundred", "random-999"])
def test_set_up_and_play_fit_a_narrow_window(gm, name):
    gm.window.resize(700, 700)
    set_up(gm, sample_set(name)["name"])
    assert not faults_of_fit(gm, 700)
    gm.click("Start the duel")
    gm.press("Space")
    assert not faults_of_fit(gm, 700)


def test_the_tray_asks_for_no_totals_of_several_dice(gm):
    gm.store.rule_sets.save(read_rule_set(plain_set(dice=2, sides=6)))
    gm.session.change_settings(totals=True)
    gm.click("Guild duel")
    name_fighters(gm, "Brannoc Ironjaw of the Ninefold", "Ysolde Vane")
    gm.click("Start the duel")
    sides = gm.window.play().tray.sides
    assert "Type dice as totals" not in gm.sees() and sides[0].field.placeholderText() == "Type 2 dice"
    type_dice(gm, "5 6", "3 4")
    assert "Brannoc Ironjaw of the Ninefold emotes" in steps(gm)


def test_a_deathroll_offers_no_bonus_which_would_change_nothing(gm):
    set_up(gm, "Deathroll")
    assert "attack bonus" not in gm.sees().lower()


def test_the_set_last_played_is_offered_first_on_another_day(gm):
    set_up(gm, "Hundred")
    gm.click("Start the duel")
    gm.restart()
    gm.press("Ctrl+N")
    gm.click("Guild duel")
    assert gm.find("Rule set").currentText() == "Hundred"
