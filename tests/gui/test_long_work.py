"""Work that takes a while shows its progress, and cancelling it leaves no dead end."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.widgets import progress
from tests.bench.material import long_duel
from tests.duels import NOW
from tests.gui.stored import banner, bout, cells
from tests.stores import JON, totals
from tests.stores import bout as paid_bout


@pytest.fixture
def impatient(monkeypatch):
    """The titles of the progress dialogs at which the GM clicks Cancel. All work counts as slow."""
    titles, advance = set(), progress._ProgressDialog.advance

    def advance_and_cancel(dialog, done, total):
        advance(dialog, done, total)
        if dialog.heading.text() in titles:
            QTest.mouseClick(dialog.cancel_button, Qt.MouseButton.LeftButton)

    monkeypatch.setattr(progress, "SHOW_AFTER_MS", 0)
    monkeypatch.setattr(progress, "REFRESH_MS", 0)
    monkeypatch.setattr(progress._ProgressDialog, "advance", advance_and_cancel)
    return titles


def with_no_index(gm):
    gm.quit()
    for index in gm.folder.glob("books/*index.json"):
        index.unlink()
    gm.launch()


def test_the_records_can_be_read_after_all(gm, impatient):
    gm.store.duels.delete(gm.store.duels.save(bout()).id)
    with_no_index(gm)
    impatient.add("Reading the deleted duels")
    gm.press("Ctrl+3")
    gm.select("Show", "Deleted")
    assert "Reading the deleted duels was cancelled" in banner(gm)
    impatient.clear()
    gm.click("Load them now")
    assert cells(gm) == ["Jon"]


def test_a_duel_can_start_without_the_records_and_the_roster_gives_way_to_it(gm, impatient):
    for room in "abcdef":
        gm.store.duels.save(bout(room=room))
    with_no_index(gm)
    impatient.add("Reading the records")
    gm.press("Ctrl+2")
    gm.fill("Fighter 1's player", "A")
    assert "The daily limit is not checked" in gm.sees()
    gm.click("Start the duel")
    assert gm.duel.setup.fighters[0].player == "A"


def test_a_cancelled_deletion_of_a_character_changes_nothing(gm, impatient):
    gm.store.roster.save(JON)
    gm.store.duels.delete(gm.store.duels.save(paid_bout("a")).id)
    with_no_index(gm)
    gm.press("Ctrl+2")
    impatient.add("Reading the records")
    gm.click("Delete")
    assert list(gm.store.roster.characters) == ["jon"]


def test_a_cancelled_pdf_is_not_saved(gm, impatient, tmp_path):
    gm.take_up(bout())
    impatient.add("Making the PDF")
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "record.pdf")
    assert "was cancelled" in banner(gm) and not (tmp_path / "record.pdf").exists()


def test_a_cancelled_restore_changes_nothing(gm, impatient):
    gm.store.roster.save(JON)
    gm.store.duels.save(paid_bout("a"))
    gm.store.backups.make_if_due(NOW)
    gm.store.duels.save(paid_bout("b"))
    impatient.add("Restoring")
    gm.press("Ctrl+Shift+B")
    gm.click("Restore this backup…")
    gm.click("Restore")
    assert "Restoring was cancelled" in gm.sees() and totals(gm.store) == (210, 220)
    gm.press("Esc", "Esc")


def test_the_log_of_a_long_duel_is_written_to_its_end(gm):
    gm.take_up(long_duel(100))
    gm.qtbot.waitUntil(lambda: "Round 100" in gm.find("Duel log").toPlainText(), timeout=60_000)
    assert gm.find("Duel log").toPlainText().count("Round ") == 100
