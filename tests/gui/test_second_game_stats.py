"""A game with stats that is registered at run time gets its forms from the description of its sheet."""

import pytest

from engine.club.character import Character, stats_of, with_stats
from engine.games import GAMES
from tests.characters import SAMPLE_CHARACTERS, vega
from tests.gui.forms import faults_of_fit, unnamed_controls
from tests.joust import JOUST, JoustStats, Knight, Lance

LANCES = (Lance("Thorn", 3), Lance("Spike", 5, "iron", 2))


@pytest.fixture
def kay(gm, monkeypatch):
    monkeypatch.setitem(GAMES, "joust", JOUST)
    gm.restart()
    kay = with_stats(Character("Kay", "kay"), "joust", JoustStats(30, lances=LANCES))
    gm.store.roster.save(kay)
    return kay


def test_the_open_roster_gains_a_section_whose_edits_are_saved(gm, monkeypatch):
    jon = SAMPLE_CHARACTERS[0]
    gm.store.roster.save(jon)
    gm.press("Ctrl+2", "Ctrl+1")
    monkeypatch.setitem(GAMES, "joust", JOUST)
    gm.press("Ctrl+2")
    gm.fill("Joust HP", 33)
    gm.select("Joust Mount", "Wild boar")
    gm.click("Joust Shield")
    gm.click("Add Joust lance")
    gm.type("Thorn\t4")
    assert "Joust Lance 1 barbs" not in gm.sees()
    gm.type("\tI\t2")
    gm.window.resize(700, 700)
    assert not faults_of_fit(gm, 700)
    assert not unnamed_controls(gm)
    gm.restart()
    saved = gm.store.roster.characters[jon.id]
    assert stats_of(saved, "joust") == JoustStats(33, "boar", True, (Lance("Thorn", 4, "iron", 2),))
    assert vega(saved) == vega(jon)


def start(gm):
    gm.click("Joust")
    gm.select("Fighter 1", "Kay")
    gm.click("Fighter 1 brings Thorn")
    gm.click("Fighter 1 brings Spike")
    assert "Level 1 · HP 30 · Mount Horse · Shield no" in gm.sees()
    assert "Attacks for this duel (up to 1)" in gm.sees()
    gm.press("Enter")


def test_a_character_and_a_guest_are_set_up(gm, kay):
    start(gm)
    assert gm.store.duels.load(gm.duel.id).setup.fighters == (
        Knight("Kay", "", 1, "kay", hp=30, lances=LANCES[1:]),
        Knight("Orange"),
    )


def test_the_set_up_is_corrected(gm, kay):
    start(gm)
    gm.press("Shift+F2")
    gm.click("Fighter 1: Kay")
    gm.fill("HP", 40)
    gm.select("Lance 1 wood", "Ash")
    gm.fill("Reason", "a slip")
    gm.press("Enter")
    knight = gm.store.duels.load(gm.duel.id).setup.fighters[0]
    assert (knight.hp, knight.lances) == (40, (Lance("Spike", 5),))
    assert gm.store.roster.characters["kay"] == kay


def test_the_samples_get_the_games_stats(gm, monkeypatch):
    monkeypatch.setitem(GAMES, "joust", JOUST)
    gm.click("Use sample characters")
    assert [stats_of(each, "joust").hp for each in gm.store.roster.characters.values()] == [12, 14]
