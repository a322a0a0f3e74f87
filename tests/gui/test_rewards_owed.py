"""Marking rewards as paid, and the difference when their duel changes."""

import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.rules.entries import Concede
from tests.gui.forms import faults_of_fit, unnamed_controls
from tests.gui.stored import banner, cells
from tests.stores import JON, JON_YIELDS, SALLY, bout


@pytest.fixture
def two_duels(gm):
    gm.store.roster.save(JON, SALLY)
    gm.store.duels.save(bout("a"))
    gm.store.duels.save(bout("b", JON_YIELDS, started="2026-04-02T20:00"))
    gm.press("Ctrl+Shift+L")


@pytest.fixture
def all_paid(gm, two_duels):
    gm.click("Select all")
    gm.click("Mark as paid")


def listed(gm):
    return list(map(": ".join, zip(cells(gm, "Rewards", 0), cells(gm, "Rewards", 1), strict=True)))


def test_one_fighter_is_found_paid_and_still_paid_after_a_restart(gm, two_duels):
    assert "4 rewards listed · 250 Exp and $250 to pay" in gm.sees()
    gm.type("sam")
    gm.press("Down", "Ctrl+A")
    assert "Selected: Sally (Sam) is owed 125 Exp and $125." in gm.sees()
    gm.press("Enter")
    assert "Marked 2 rewards as paid" in banner(gm)
    gm.restart()
    gm.press("Ctrl+Shift+L")
    assert listed(gm) == ["Jon: 100 Exp and $100", "Jon: 25 Exp and $25"]
    gm.click("Copy the totals")
    assert QApplication.clipboard().text() == "Jon (Alex) is owed 125 Exp and $125."


def test_an_enter_that_is_held_down_marks_only_one_reward(gm, two_duels):
    gm.press("Down", "Enter")
    repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "", True)
    QApplication.sendEvent(gm.find("Rewards"), repeat)
    assert len(listed(gm)) == 3


def test_a_mark_is_taken_back(gm, all_paid):
    assert "Nothing is owed" in gm.sees()
    gm.select("Show", "Paid")
    gm.click("Mark as not paid")
    gm.select("Show", "Still owed")
    assert listed(gm) == ["Jon: 100 Exp and $100"]


def test_a_deletion_after_payment_shows_what_to_take_back(gm, all_paid):
    gm.store.duels.delete("a")
    assert listed(gm) == ["Jon: 100 Exp and $100", "Sally: 25 Exp and $25"]
    assert "nothing to pay, and 125 Exp and $125 overpaid" in gm.sees()
    assert "Open the duel" not in gm.sees()
    gm.click("Mark as settled")
    assert listed(gm) == ["Sally: 25 Exp and $25"]


def test_a_change_on_the_table_and_the_record_show_the_difference(gm, all_paid):
    gm.window.controller.resume("a")
    gm.settle()
    assert "has changed" not in gm.sees()
    gm.take_up(gm.duel.cut_to(0).played([Concede(0, "yield")]).declaring())
    difference = "Jon was overpaid by 75 Exp and $75. Sally is owed 75 Exp and $75."
    assert difference in gm.sees()
    gm.press("Ctrl+Shift+L")
    gm.click("Open the duel")
    assert difference in gm.sees()
    gm.click("Mark as settled")
    assert "The rewards are paid." in gm.sees()
    gm.press("Esc")
    assert "Nothing is owed" in gm.sees()


def test_a_characters_ledger_marks_lines_and_the_history_tab_shows_their_duels(gm, two_duels):
    def marks():
        return [gm.find("Ledger lines").model().index(row, 4).data() for row in range(3)]

    gm.press("Ctrl+2")
    gm.click("Ledger")
    gm.click("Mark as paid")
    assert marks() == ["Yes", "Not yet", ""] and "Jon is owed 100 Exp and $100." in gm.sees()
    gm.click("Mark as not paid")
    gm.click("Mark all as paid")
    gm.store.duels.save(bout("b", started="2026-04-02T20:00"))
    assert marks() == ["Changed", "Yes", ""] and "Paid 25 Exp and $25. It now pays 100 Exp and $100." in gm.sees()
    gm.click("History")
    gm.select("Against", "Sally")
    assert "Jon leads Sally 2–0." in gm.sees()
    gm.click("Open the duel")
    assert gm.duel.id == "b"


def test_a_damaged_file_is_put_right_from_the_list_and_bars_nothing_else(gm, all_paid):
    gm.quit()
    (gm.folder / "books" / "payments.json").write_bytes(b"{")
    gm.launch()
    gm.press("Ctrl+2")
    gm.click("Ledger")
    gm.press("Ctrl+3", "Down", "Enter", "Ctrl+Shift+L")
    assert "The list of payments cannot be read" in gm.sees()
    gm.click("Repair")
    assert "Nothing is owed" in gm.sees()


def test_a_duel_file_that_cannot_be_read_is_warned_of_beside_the_overpayment_that_it_causes(gm, all_paid):
    gm.quit()
    next((gm.folder / "books" / "duels").iterdir()).write_bytes(b"{")
    gm.launch()
    gm.press("Ctrl+Shift+L")
    assert "1 duel file cannot be read, so a reward may be missing, or wrongly shown as overpaid." in gm.sees()


def test_a_prize_is_owed_like_any_reward_and_follows_its_tournament(gm):
    gm.store.roster.save(JON)
    entrants, results = (Entrant("Jon", "Alex"), Entrant("Pip")), (MatchResult("W1-1", (0, 1), 0),)
    cup = gm.store.tournaments.save(Tournament("Cup", "knockout", entrants, results, prizes=((0, 500), (0, 200))))
    gm.press("Ctrl+Shift+L")
    assert listed(gm) == ["Jon: $500", "Pip: $200"]
    gm.click("Select all")
    gm.click("Mark as paid")
    gm.store.tournaments.save(replace(cup, results=(MatchResult("W1-1", (0, 1), 1),)))
    assert "$300 to pay, and $300 overpaid" in gm.sees()


def test_a_second_copy_is_merged_without_a_question(gm, all_paid, qtbot):
    path = gm.folder / "books" / "payments.json"
    gm.quit()
    shutil.move(path, path.with_name("payments (laptop).json"))
    (path.parent / "last-good" / path.name).unlink()
    gm.launch()
    gm.press("Ctrl+Shift+L")
    qtbot.waitUntil(lambda: "Nothing is owed" in gm.sees())
    assert "A conflicting copy of the list of payments was added to yours." in banner(gm)


def test_the_list_fits_a_narrow_window_with_large_text(gm, two_duels):
    gm.session.change_settings(text_percent=150)
    gm.window.resize(683, 700)
    assert not faults_of_fit(gm, 683) and not unnamed_controls(gm)
    gm.press("Down", "Down")
    assert f"{gm.find('Rewards').chosen[0].text}." in gm.sees()  # its column has given way
