"""Rule sets in and out of files, and the practice duel."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from engine.formats.duel_file import encode_duel
from engine.formats.rule_set_file import bundled_rule_sets, open_rule_set, rule_set_toml
from engine.report.pdf.record import record_pdf
from tests.duels import JON_FIRST, SAMPLES, custom_duel, duel_of
from tests.gui.guild_rules import open_editor, own_sets
from tests.stores import files_in

MINE = replace(bundled_rule_sets()[1], name="Ninefold: <b>/A&B", credit="Mira")


def drop(gm, path):
    carried = QMimeData()
    carried.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, carried, *buttons))
    gm.settle()


def file_of(tmp_path, rules):
    (path := tmp_path / "sent.rules.toml").write_bytes(rule_set_toml(rules))
    return path


def test_a_file_dropped_on_any_page_is_imported_and_exports_as_it_came(gm, tmp_path):
    drop(gm, file_of(tmp_path, MINE))
    assert own_sets(gm) == (MINE,) and gm.find("Name of the rules").text() == MINE.name
    gm.click("Export…")
    assert gm.front.selectedFiles()[0].endswith("Ninefold b A&B.duelsheet")
    gm.choose_file(tmp_path / "out.rules.toml")
    assert open_rule_set(tmp_path / "out.rules.toml") == MINE
    gm.press("Ctrl+Z")
    assert own_sets(gm) == ()


@pytest.mark.parametrize("encode", [encode_duel, lambda duel: record_pdf(duel, "A4").content], ids=["file", "record"])
def test_a_duel_dropped_on_the_page_gives_its_rules_and_stays_out_of_the_records(gm, tmp_path, encode):
    (tmp_path / "duel").write_bytes(encode(custom_duel(to_builtins(MINE))))
    open_editor(gm)
    drop(gm, tmp_path / "duel")
    assert own_sets(gm) == (MINE,) and not gm.store.duels.records()


def test_a_bad_file_changes_nothing(gm, tmp_path):
    (tmp_path / "bad.toml").write_bytes(rule_set_toml(MINE).replace(b"hp = 5", b"hp = 0"))
    open_editor(gm)
    gm.click("Import…")
    gm.choose_file(tmp_path / "bad.toml")
    assert "“bad.toml” was not imported: “hp”: the HP is 0; it must be from 1" in gm.sees()
    assert own_sets(gm) == ()


def test_a_name_that_is_taken_asks(gm, tmp_path):
    gm.store.rule_sets.save(MINE)
    for same in (file_of(tmp_path, MINE), SAMPLES / "deathroll.rules.toml"):
        drop(gm, same)
        assert "You already have these rules" in gm.sees() and own_sets(gm) == (MINE,)
    theirs = replace(MINE, hp=9)
    for answer, sets in (("Keep both", (MINE, replace(theirs, name=f"{MINE.name} 2"))), ("Replace mine", (theirs,))):
        drop(gm, file_of(tmp_path, theirs))
        gm.click(answer)
        assert own_sets(gm) == sets
        gm.press("Ctrl+Z")
        assert own_sets(gm) == (MINE,)


def test_editing_and_deleting_a_set_change_no_duel(gm):
    gm.store.rule_sets.save(MINE)
    gm.take_up(custom_duel(to_builtins(MINE)))
    open_editor(gm)
    gm.fill("HP", 1)
    gm.click("Delete")
    gm.restart()
    assert gm.duel.setup.rule_set == MINE and gm.store.rule_sets.own == ()


def test_a_restore_shows_in_the_editor_and_cannot_be_undone_there(gm, tmp_path):
    gm.store.rule_sets.save(MINE)
    gm.store.backups.save_to(tmp_path / "all.zip")
    open_editor(gm)
    gm.fill("HP", 9)
    assert own_sets(gm)[0].hp == 9
    gm.store.backups.restore(tmp_path / "all.zip")
    assert gm.find("HP").text() == "5" and not gm.find("Undo").isEnabled()


def test_a_second_copy_from_a_sync_program_adds_its_sets_without_a_question(gm):
    gm.store.rule_sets.save(replace(MINE, hp=9))
    theirs = gm.store.rule_sets.database.content
    gm.store.rule_sets.save_all([MINE])
    open_editor(gm)
    (gm.folder / "books" / "rule-sets (1).json").write_bytes(theirs)
    gm.press("Ctrl+Shift+K")
    assert f"added “{MINE.name} 2”" in gm.sees()
    gm.select("Rule set", f"{MINE.name} 2")
    assert gm.find("HP").text() == "9"


def test_a_damaged_file_is_told_of_and_put_right(gm):
    gm.store.rule_sets.save(MINE)
    (gm.folder / "books" / "rule-sets.json").write_text("")
    gm.restart()
    open_editor(gm)
    assert "is damaged" in gm.sees()
    gm.click("Repair")
    gm.select("Rule set", "Ninefold")
    assert own_sets(gm) == (MINE,) and "is damaged" not in gm.sees()


def test_what_is_typed_while_the_file_cannot_be_read_is_kept_beside_the_sets_that_come_back(gm):
    gm.store.rule_sets.save(MINE)
    path = gm.folder / "books" / "rule-sets.json"
    whole = path.read_bytes()
    path.write_bytes(whole[:40])  # as a sync program may leave it for a while
    gm.restart()
    open_editor(gm)
    gm.fill("HP", 9)
    gm.click("Duplicate")
    assert "Not saved" in gm.sees()
    path.write_bytes(whole)
    gm.press("Ctrl+1")
    assert [(each.name, each.hp) for each in own_sets(gm)] == [(MINE.name, 5), ("My rules", 9), ("My rules 2", 9)]


def test_a_practice_duel_touches_neither_the_disk_nor_the_real_duel(gm):
    gm.session.change_settings(tumble=False)
    gm.take_up(duel_of(JON_FIRST))
    open_editor(gm, "Deathroll")
    real, files = gm.duel, files_in(gm.folder)
    gm.click("Practice duel")
    practice = gm.window.guild_rules_page().practice.controller
    assert "Practice duel under “Deathroll”. Nothing is saved" in gm.sees() and "Pause" not in gm.sees()
    gm.type("40")
    gm.press("Enter", "Ctrl+Z")
    assert not practice.duel.log
    gm.press("Ctrl+Y", "Enter")
    gm.paste("Orangey rolls 1 (1-40)")
    if gm.dialogs():
        gm.press("2", "Enter")
    gm.press("Enter")
    assert "Blue defeats Orange" in gm.sees() and "Save PDF…" not in gm.sees()
    gm.click("Start again")
    assert not practice.duel.log
    gm.click("Back to the rules")
    assert "The dice" in gm.sees() and gm.duel is real and files_in(gm.folder) == files


def test_a_deleted_set_comes_back_after_a_restart_beside_its_namesake(gm):
    gm.store.rule_sets.save(MINE)
    open_editor(gm)
    assert "Deleted…" not in gm.sees()
    gm.click("Delete")
    gm.restart()
    newer = replace(MINE, hp=77)
    gm.store.rule_sets.save(newer)
    open_editor(gm)
    gm.click("Deleted…")
    assert "How to play" in gm.sees()
    gm.click("Restore")
    assert own_sets(gm) == (newer, replace(MINE, name=f"{MINE.name} 2")) and not gm.store.rule_sets.deleted
    gm.press("Ctrl+Z")
    assert own_sets(gm) == (newer,) and gm.store.rule_sets.deleted == (MINE,)


def test_a_set_that_an_import_replaced_is_among_the_deleted(gm, tmp_path):
    gm.store.rule_sets.save(MINE)
    path = tmp_path / "sent.rules.toml"
    path.write_bytes(rule_set_toml(replace(MINE, hp=77)))
    gm.window.open_file(path)
    gm.settle()
    gm.click("Replace mine")
    assert own_sets(gm)[0].hp == 77 and gm.store.rule_sets.deleted == (MINE,)


def test_the_set_up_says_why_a_set_is_not_offered(gm):
    gm.store.rule_sets.save(replace(MINE, hp=0))
    gm.click("Guild duel")
    assert f"These rule sets have a mistake and cannot be used: “{MINE.name}”" in gm.sees()
    (gm.folder / "books" / "rule-sets.json").write_text("")
    gm.restart()
    assert "could not be read" not in gm.sees()
    gm.click("Guild duel")
    assert "Your own rules could not be read" in gm.sees()
