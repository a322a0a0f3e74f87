"""Tab and Shift+Tab reach every control, whatever has just been shown, hidden or rebuilt."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from engine.games import GAMES
from tests.characters import SAMPLE_CHARACTERS
from tests.duels import sample_duel
from tests.gui.play import type_dice
from tests.gui.stored import bout, open_records
from tests.gui.tabbing import missed_by_tab, tab_round


def check_after_each(gm, *steps):
    """A step is a button's name, a tuple of keys, or a function. Each finds the focus where the last one left it."""
    for step in steps:
        if callable(step):
            step()
        else:
            gm.click(step) if isinstance(step, str) else gm.press(*step)
        gm.settle()
        focused = QApplication.focusWidget()
        assert not missed_by_tab(gm.front), step
        focused.setFocus()


def test_in_the_set_up(gm):
    games = [game.metadata.title for game in GAMES.values()]
    check_after_each(gm, *games[::-1], "Use sample characters", *games[::-1])
    check_after_each(
        gm,
        lambda: gm.select("Fighter 1", "Guest (unregistered)"),
        lambda: gm.select("Fighter 2", "Jon"),
        lambda: gm.window.resize(600, 600),
        lambda: gm.session.warn("Some trouble."),
        "Start the duel",
        ("Ctrl+Shift+R",),
    )


def test_in_a_duel(gm):
    gm.take_up(sample_duel().cut_to(1).declaring())
    check_after_each(gm, (), ("A",), ("S",), ("2", "3"), ("Enter",), lambda: type_dice(gm, "12 14 5 17", "17 14"))
    check_after_each(gm, ("Enter",), ("Ctrl+Z",), lambda: gm.window.resize(700, 700), ("F6",), ("F6",))
    check_after_each(gm, lambda: gm.take_up(sample_duel()))
    assert gm.duel.result


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game(gm, game):
    gm.click(GAMES[game].metadata.title)
    check_after_each(gm, "Start the duel", ("Space",), ("Enter",), ("Enter",))
    assert gm.duel.log


def test_on_the_roster(gm):
    check_after_each(gm, ("Ctrl+2",), "Add sample characters", ("Down",), ("Up",), "Add spell", "Add attack spell")
    check_after_each(gm, lambda: gm.select("Spell 1 effect", "Wards"), "Remove attack 1", "Ledger", "Sheet")
    check_after_each(gm, "New character", "Delete", "Delete", "Delete")
    assert not gm.store.roster.characters


def test_in_the_records(gm):
    check_after_each(gm, ("Ctrl+3",), ("Ctrl+1",), lambda: open_records(gm, bout(), bout(finished=False)))
    check_after_each(gm, gm.find("Duels").setFocus, ("Enter",), ("Escape",), ("Ctrl+L",), ("Escape",))
    check_after_each(gm, ("Ctrl+F",), lambda: gm.type("nobody"))
    assert QApplication.focusWidget().text() == "nobody"


def test_in_the_house_rules(gm):
    check_after_each(gm, ("Ctrl+4",), *(game.metadata.title for game in GAMES.values()))
    check_after_each(gm, "Bonus tables", "Add a Luck row", "Remove Luck row 1")
    check_after_each(gm, "Experience", "Add a level", "Remove the last level")


def test_in_dialogs(gm):
    gm.store.roster.save(*SAMPLE_CHARACTERS)
    gm.take_up(sample_duel().cut_to(7).declaring())
    for key in ("F3", "F4", "Ctrl+J", "Ctrl+B", "Ctrl+R", "Ctrl+Shift+P", "Ctrl+Shift+B", "Ctrl+F1", "Shift+F1"):
        check_after_each(gm, (key,), ("Escape",))
    check_after_each(gm, ("F2",), ("Home",), ("Down", "Down"), ("S",))
    gm.front.reject()
    gm.settle()
    check_after_each(gm, ("Shift+F2",), "Fighter 2: Sally", "Add spell", "Remove spell 1", ("Escape",))


def test_shift_tab_goes_the_way_back(gm):
    gm.click("Use sample characters")
    forward = tab_round(gm.window)
    assert tab_round(gm.window, Qt.Key.Key_Backtab) == forward[::-1]
