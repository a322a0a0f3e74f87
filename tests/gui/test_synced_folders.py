"""What the window does about second copies, and about a data folder that goes away."""

import errno
import json
import os
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.club.character import Character
from engine.formats.duel_file import encode_duel
from engine.rules.entries import Call, Concede
from engine.storage import location
from engine.storage.data_store import DataStore
from gui.shell.startup import AutomaticBackups
from gui.shell.window import FOLDER_CHECK_MS
from tests.characters import edited, vega
from tests.duels import NOW, swings
from tests.gui.stored import banner, bout, cells
from tests.stores import JON, club, unplug


def stored_file(gm):
    [path] = (gm.folder / "books" / "duels").iterdir()
    return path


def beside(gm, duel):
    path = stored_file(gm)
    path.with_name(f"{path.stem}-LAPTOP.json").write_bytes(encode_duel(duel))


def come_back_to_the_window(gm):
    gm.restart()
    QTest.qWait(FOLDER_CHECK_MS + 100)
    gm.settle()


def settle(gm):
    for _ in range(3):
        gm.settle()


def test_a_copy_that_was_played_further_is_taken_and_the_gm_is_told(gm):
    gm.store.duels.save(start := bout(finished=False))
    beside(gm, start.enter(Concede(1, "yield"), NOW))
    come_back_to_the_window(gm)
    assert "the file's copy is kept, as it has 1 more entry in its log" in banner(gm)
    assert (gm.store.duels.load(start.id).result.winner, gm.store.conflict_copies.paths()) == (0, [])


def test_a_conflict_is_reported_without_getting_in_the_way_and_is_settled_by_choice(gm):
    start = bout(finished=False)
    gm.store.duels.save(start.enter(Concede(1, "yield"), NOW))
    beside(gm, start.enter(Concede(0, "yield"), NOW))
    come_back_to_the_window(gm)
    assert "holds 1 conflicting copy of your files" in gm.sees()
    gm.press("Enter")
    assert gm.duel
    gm.click("Compare the copies…")
    gm.press("Esc")
    gm.press("Ctrl+Shift+K")
    gm.click("Keep the file's copy")
    settle(gm)
    assert "conflicting copy" not in gm.sees()
    assert [
        duel.result.winner for duel in (gm.store.duels.load(start.id), *gm.store.duels.deleted_copies(start.id))
    ] == [1, 0]


def test_two_rosters_and_a_torn_copy_are_asked_about_one_after_another(gm, tmp_path):
    gm.store.roster.save(JON)
    with club(tmp_path / "laptop") as laptop:
        laptop.roster.save(edited(JON, hp=150))
    shutil.copy(tmp_path / "laptop" / "books" / "roster.json", gm.folder / "books" / "roster (1).json")
    (gm.folder / "books" / "roster (2).json").write_bytes(b"{")
    gm.press("Ctrl+Shift+K", "Esc")
    settle(gm)
    assert "A conflicting copy cannot be used" in gm.sees()
    gm.press("Esc", "Ctrl+Shift+K")
    assert "Only in the file: Sally" in gm.sees() and "Jon: HP: 100 → 150" in gm.sees()
    gm.click("Keep the file's copy")
    settle(gm)
    assert "A conflicting copy cannot be used" in gm.sees()
    gm.click("Move it")
    settle(gm)
    assert ([vega(each).hp for each in gm.store.roster.characters.values()], gm.store.conflict_copies.paths()) == (
        [150, 100],
        [],
    )
    assert [path.read_bytes() for path in (gm.folder / "damaged").iterdir()] == [b"{"]


def test_a_roster_replaced_while_it_is_edited_is_reported(gm, tmp_path):
    with club(tmp_path / "laptop"):
        gm.store.roster.save(Character("Ash"))
    gm.press("Ctrl+2")
    shutil.copy(tmp_path / "laptop" / "books" / "roster.json", gm.folder / "books")
    gm.click("New character")
    settle(gm)
    assert "holds 1 conflicting copy" in gm.sees()


def test_the_duel_on_the_table_follows_a_file_that_was_played_further_elsewhere(gm):
    gm.take_up(start := bout(finished=False))
    stored_file(gm).write_bytes(encode_duel(further := start.enter(swings(0, 2), NOW)))
    gm.press("W")
    settle(gm)
    assert (gm.duel.log, gm.dialogs()) == (further.log, [])
    assert "the file's copy is kept" in banner(gm)


@pytest.mark.parametrize("keys", [["W"], ["Ctrl+T", "X"]], ids=["a step", "half a note"])
def test_the_gm_is_asked_before_a_key_overwrites_a_file_that_went_another_way(gm, keys):
    start = bout(finished=False)
    gm.take_up(mine := start.enter(swings(0), NOW))
    stored_file(gm).write_bytes(encode_duel(theirs := start.enter(Call("void", "wrong sheet"), NOW)))
    gm.press(*keys)
    settle(gm)
    gm.press("Enter", "Space")
    assert "Which copy do you keep?" in gm.sees()
    gm.click("Keep my copy")
    assert (gm.duel.log, gm.store.duels.deleted_copies(start.id)[0].log) == (mine.log, theirs.log)


def test_mine_is_the_copy_on_the_table_even_if_a_sync_program_made_that_the_second_copy(gm):
    start = bout(finished=False)
    gm.take_up(mine := start.enter(swings(0), NOW))
    path = stored_file(gm)
    beside(gm, mine)
    path.write_bytes(encode_duel(start.enter(swings(0, 1), NOW)))
    gm.press("Ctrl+Shift+K", "Enter", "D")
    assert (gm.store.duels.load(start.id).log[:-1], gm.store.conflict_copies.paths()) == (mine.log, [])


def test_each_earlier_copy_is_listed_and_the_one_picked_comes_back(gm):
    for name in ("First", "Second", "Third"):
        gm.store.duels.import_duel(bout(name, id="a"), replace=True)
    gm.press("Ctrl+3")
    gm.select("Show", "Deleted")
    assert cells(gm) == ["Second", "First"]
    gm.find("Duels").setFocus()
    gm.press("Down", "Enter", "Enter")
    assert (gm.store.duels.records()[0].names[0], cells(gm)) == ("First", ["Third", "Second"])


def test_house_rules_for_an_unknown_game_are_named(gm):
    gm.quit()
    rules = {
        "about": {"1": {"format": "duelsheet-house-rules", "version": 1}},
        "house_rules": {"1": {"rulings": {"joust": {}}}},
    }
    (gm.folder / "books" / "house-rules.json").write_text(json.dumps(rules), encoding="utf-8")
    gm.launch()
    gm.press("Ctrl+4")
    assert "cannot play “joust”, but your house rules for that are kept" in gm.sees()


def test_the_list_of_backups_says_what_each_holds(gm):
    gm.store.roster.save(JON)
    gm.store.duels.save(bout())
    gm.store.backups.make_if_due(NOW).with_name("000002_2020-01-01_00-00-00.000000Z.zip").write_bytes(b"torn")
    gm.press("Ctrl+Shift+B")
    assert cells(gm, "Automatic backups", 2) == ["It cannot be read", "1 duel, 1 character"]
    gm.press("Esc")


@pytest.fixture
def moved(gm, tmp_path, monkeypatch):
    """The folder is moved away in mid-duel."""
    monkeypatch.setenv("DUELSHEET_DATA", str(gm.folder))
    gm.store.roster.save(JON)
    gm.store.duels.save(bout("Ash", "Bryn"))
    gm.take_up(bout(finished=False))
    return unplug(gm.store, tmp_path / "moved")


def test_a_folder_that_is_gone_can_be_found_and_the_duel_goes_on(gm, moved):
    gm.press("A")
    settle(gm)
    assert f"The data folder {gm.folder} is gone" in gm.sees()
    assert (len(gm.duel.log), gm.folder.exists()) == (1, False)
    gm.click("Find the folder…")
    gm.choose_file(moved / "books" / "duels")
    assert "not a Duel Sheet data folder" in banner(gm)
    gm.click("Find the folder…")
    gm.choose_file(moved)
    gm.press("A")
    assert "is gone" not in gm.sees()
    assert (len(DataStore.open(write=False).duels.load(gm.duel.id).log), len(gm.store.duels.records())) == (2, 2)


def test_what_was_saved_elsewhere_joins_the_usual_folder_when_that_is_back(gm, moved, tmp_path):
    gm.press("A")
    settle(gm)
    gm.click("Save elsewhere…")
    gm.choose_file(tmp_path)
    gm.press("A")
    elsewhere = DataStore.open(write=False)
    assert (elsewhere.folder.path, list(elsewhere.roster.characters)) == (tmp_path / "Duel Sheet data", ["jon"])
    assert len(elsewhere.duels.load(elsewhere.settings.current.current_duel).log) == 2
    moved.rename(gm.folder)
    gm.restart()
    gm.window.folder_notice.after_start(was_missing=False)
    assert (len(gm.duel.log), len(gm.store.duels.records()), location.known_folders()) == (2, 2, [gm.folder])


def test_no_backup_is_made_of_a_folder_that_is_gone_and_its_return_is_noticed(gm, moved, tmp_path):
    backups = AutomaticBackups(gm.session)
    backups.begin()
    backups.join()
    settle(gm)
    assert "is gone" in gm.sees() and not gm.folder.exists()
    gm.press("Ctrl+Shift+B")
    assert "is gone" in banner(gm) and gm.dialogs() == []
    moved.rename(gm.folder)
    gm.qtbot.waitUntil(lambda: "The data folder is back" in banner(gm), timeout=20_000)
    gm.press("A")
    assert len(gm.duel.log) == 2


def save_elsewhere(gm, folder):
    folder.mkdir()
    gm.press("Ctrl+Shift+K")
    gm.click("Save elsewhere…")
    gm.choose_file(folder)


def test_no_folder_that_stood_in_is_forgotten(gm, moved, tmp_path):
    save_elsewhere(gm, stick := tmp_path / "stick")
    assert "their Exp and money are missing for now" in banner(gm)
    gm.take_up(on_stick := bout("Cy", "Di"))
    gm.press("Ctrl+N")
    unplug(gm.store, tmp_path / "away")
    save_elsewhere(gm, tmp_path / "second stick")
    gm.take_up(bout("Ed", "Flo"))
    moved.rename(gm.folder)
    for expected in ((3, [gm.folder, stick]), (4, [gm.folder])):
        gm.restart()
        gm.window.folder_notice.after_start(was_missing=False)
        assert (len(gm.store.duels.records()), location.known_folders()) == expected
        if not stick.exists():
            (tmp_path / "away").rename(stick)
    assert gm.store.duels.load(on_stick.id).result == on_stick.result


def test_a_folder_that_was_missing_at_the_start_is_found_and_joined_with_the_new_one(gm, moved):
    gm.restart()
    gm.window.folder_notice.after_start(was_missing=True)
    gm.press("Enter")
    started = gm.duel.id
    gm.click("Find the folder…")
    gm.choose_file(moved)
    settle(gm)
    assert (gm.duel.id, len(gm.store.duels.records()), location.data_folder()) == (started, 3, moved)
    assert "was not found" not in gm.sees()


def test_news_does_not_cover_the_way_out_in_a_narrow_window(gm, moved):
    gm.window.resize(700, 700)
    gm.press("A")
    settle(gm)
    notice = gm.window.folder_notice
    assert gm.window.banner.y() > notice.mapTo(gm.window, notice.rect().bottomLeft()).y()


def test_a_restore_brings_back_the_gms_name(gm):
    gm.store.settings.change(gm="Morgana")
    backup = gm.store.backups.make_if_due(NOW)
    gm.fill("GM", "Mira")
    gm.press("Tab")
    gm.store.backups.restore(backup)
    assert gm.find("GM").text() == "Morgana"


def refuse_to_save(monkeypatch, ending):
    def refusing(source, target):
        if str(target).endswith(ending):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(source, target)

    real = os.replace
    monkeypatch.setattr(os, "replace", refusing)


def test_a_found_folder_is_remembered_even_if_the_duel_cannot_be_saved_there(gm, moved, monkeypatch):
    gm.press("A")
    settle(gm)
    refuse_to_save(monkeypatch, ".duel.json")
    gm.click("Find the folder…")
    gm.choose_file(moved)
    assert location.known_folders()[0] == moved


def test_a_saved_setting_does_not_hide_that_a_character_is_not_saved(gm, monkeypatch):
    gm.store.roster.save(JON)
    gm.press("Ctrl+2")
    with monkeypatch.context() as patched:
        refuse_to_save(patched, "roster.json")
        gm.fill("Level", 7)
        gm.qtbot.waitUntil(lambda: "Not saved" in gm.window.status.text())
        gm.press("Ctrl++")
        assert "Not saved" in gm.window.status.text()
        assert "could not be saved" in banner(gm)


def test_a_setting_that_is_saved_at_the_second_try_ends_the_warning(gm, monkeypatch):
    with monkeypatch.context() as patched:
        refuse_to_save(patched, "settings.json")
        gm.press("Ctrl++")
        assert "Not saved" in gm.window.status.text()
    gm.press("Ctrl++")
    assert "Not saved" not in gm.window.status.text()


def test_second_copies_are_looked_for_on_coming_back_from_another_program(gm, qtbot):
    duel = gm.store.duels.save(bout())
    QTest.qWait(FOLDER_CHECK_MS + 100)
    beside(gm, duel)
    assert gm.store.conflict_copies.paths()
    QApplication.instance().applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    qtbot.waitUntil(lambda: not gm.store.conflict_copies.paths())


@pytest.mark.parametrize(
    ("key", "tab"), [("Ctrl+2", "Sheet"), ("Ctrl+2", "Ledger"), ("Ctrl+2", "History"), ("Ctrl+3", ""), ("Ctrl+6", "")]
)
def test_a_page_that_must_read_the_records_again_says_that_the_folder_has_gone(gm, key, tab):
    gm.store.roster.save(JON)
    gm.take_up(bout(finished=False))
    gm.press(key)
    if tab:
        gm.click(tab)
    gm.press("Ctrl+1")
    gm.store.backups.restore(gm.store.backups.make_if_due(NOW))
    unplug(gm.store, gm.folder.with_name("moved"))
    QTest.keySequence(gm.window, key)
    gm.window.repaint()  # as slow work does, before the page has been left again
    gm.press("Ctrl+Shift+K")
    assert "Find the folder…" in gm.sees()
