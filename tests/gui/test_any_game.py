"""A game that the app has never heard of is set up, played, corrected, paid and printed."""

import pytest

from engine.club.character import Character
from engine.club.standings import standings
from engine.dice.kinds import DieKind
from engine.formats.duel_file import replay_summary
from engine.games import GAMES
from engine.report.chat.messages import step_lines
from engine.rules.entries import Choose
from tests.gui.forms import faults_of_fit
from tests.gui.play import read_through, saved_record, scores, throw
from tests.gui.stored import banner, cells
from tests.gui.tabbing import missed_by_tab
from tests.three_way import brawl

NAMES = ("Brannoc Ironjaw", "Ysolde Vane", "Pip")


@pytest.fixture(autouse=True)
def games(monkeypatch):
    for game in (brawl(), brawl("melee", fighters=5, die=DieKind(999, 0), lives=1)):
        monkeypatch.setitem(GAMES, game.metadata.key, game)


@pytest.fixture
def playing(games, gm):
    gm.store.roster.save(Character("Pip", "pip"))
    gm.restart()
    gm.click("Brawl")
    gm.fill("Fighter 1's name", NAMES[0])
    gm.press("Enter")
    gm.type(NAMES[1])
    gm.select("Fighter 3", "Pip")
    assert not missed_by_tab(gm.window)
    gm.click("Start the duel")
    return gm


def aim(gm, *keys):
    for key in keys:
        gm.press("P", *key)


def test_it_is_played_by_key_to_its_end_and_paid(playing):
    gm = playing
    aim(gm, "1", "1", "2")
    assert gm.duel.log == (Choose(0, "punch", target=1), Choose(1, "punch", target=0), Choose(2, "punch", target=1))
    assert any(line.endswith(": roll 1d6") for line in step_lines(gm.duel))
    gm.type("7")
    assert "A d6 shows 1 to 6, not 7" in gm.sees()
    gm.press("Backspace")
    throw(gm, "6", "5", "4")
    assert scores(gm) == (1, 0, 2)
    gm.restart()
    aim(gm, "", "")
    assert replay_summary(gm.duel)["waiting"] == {"for": "roll", "dice": [1, 0, 1]}
    gm.paste("Brannoc Ironjaw rolls 2 (1-6)\nPip rolls 6 (1-6)")
    gm.press("Enter")
    read_through(gm)
    assert "Pip defeats Brannoc Ironjaw and Ysolde Vane" in gm.sees()
    assert gm.duel.result.rewards == ((5, 1), (5, 1), (30, 20))
    account = gm.store.roster.ledger().account(gm.store.roster.characters["pip"])
    assert (account.exp, account.lines[-1].text) == (30, "Defeated Brannoc Ironjaw and Ysolde Vane (Brawl)")
    assert [(row.wins, row.losses) for row in standings(gm.store.roster.ledger())] == [(1, 0), (0, 1), (0, 1)]
    record = saved_record(gm)
    assert all(words in record for words in (*NAMES, "Pip punches Ysolde Vane", "30 Exp", "For Pip", "the tests"))
    gm.press("F5", "Ctrl+3")
    assert gm.window.players_screen.grab().width() and cells(gm, column=2) == ["Ysolde Vane v Pip"]
    gm.press("Down", "Enter")
    assert "Entry 7 of 7" in gm.sees()


def test_it_is_undone_and_corrected(playing):
    gm = playing
    aim(gm, "1", "1", "2")
    gm.press("Space")
    rolled = gm.duel.log[-1]
    assert all(len(dice) == 1 and 1 <= dice[0] <= 6 for dice in rolled.dice)
    gm.press("Ctrl+Z")
    throw(gm, "6", "1", "1")
    assert (scores(gm), gm.duel.amendments[-1].before) == ((2, 1, 2), (rolled,))
    gm.press("F2")
    gm.fill("Pip's dice", 5)
    gm.fill("Reason", "misread")
    gm.press("Enter")
    assert scores(gm) == (2, 0, 2)
    gm.press("F2", "Up", "P", "1")
    gm.type("wrong target")
    gm.press("Enter")
    assert scores(gm) == (1, 1, 2)
    gm.press("Shift+F2")
    gm.click("Fighter 3: Pip")
    gm.fill("Name", "Pippa")
    gm.fill("Reason", "misspelt")
    gm.press("Enter")
    assert gm.duel.game.names[2] == "Pippa"
    gm.press("Ctrl+Z")
    assert gm.duel.game.names[2] == "Pip"
    assert "is corrected to “Pip punches Brannoc Ironjaw”" in saved_record(gm)


def test_what_the_game_leaves_unsaid_is_refused_plainly(playing):
    gm = playing
    assert not gm.find("Adjust…").isEnabled()
    gm.press("F4")
    assert "one fighter cannot give up alone" in gm.sees()
    gm.press("Esc", "Ctrl+B", "Enter")
    assert "1 page" in gm.sees()
    gm.press("Esc", "F9")
    gm.qtbot.waitUntil(lambda: "The Brawl has no odds" in gm.sees(), timeout=30_000)
    gm.press("Ctrl+4")
    gm.click("Brawl")


@pytest.mark.parametrize("width", [1366, 700])
def test_the_window_follows_a_change_in_the_number_of_fighters_and_the_die(games, gm, width):
    gm.restart()
    gm.window.resize(width, 700)
    gm.click("Melee")
    gm.press("Enter")
    aim(gm, *"11111")
    throw(gm, "0", "999", "0", "0", "0")
    assert (scores(gm), faults_of_fit(gm, width)) == ((0, 1, 1, 1, 1), [])
    assert "Blue (5)" in saved_record(gm)
    gm.press("Ctrl+N")
    gm.click("Vega duel")
    gm.press("Enter", "Space")
    assert (len(gm.duel.log[0].dice), "Teal" in gm.sees(), banner(gm)) == (2, False, "")
