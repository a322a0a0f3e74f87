from gui.session import now
from gui.shell.startup import AutomaticBackups
from tests.gui.stored import banner, bout, cells, open_records


def test_the_dialog_shows_the_data_folder_and_that_no_backup_is_made_yet(gm):
    gm.press("Ctrl+Shift+B")
    assert str(gm.folder) in gm.sees()
    assert "None yet" in gm.sees()
    gm.press("Esc")


def test_a_backup_file_brings_back_duels_settings_and_the_table(gm, tmp_path):
    gm.take_up(duel := bout(finished=False))
    gm.session.change_settings(text_percent=120)
    gm.settle()
    large = gm.window.font().pixelSize()
    gm.press("Ctrl+Shift+B", "Enter")
    gm.choose_file(tmp_path / "all.zip")
    assert "Backed up to" in gm.sees()
    gm.press("Esc", "Ctrl+0")
    gm.take_up(bout("Ash", "Bryn"))
    gm.press("Ctrl+3", "Ctrl+Shift+B")
    gm.click("Restore from a file…")
    gm.choose_file(tmp_path / "all.zip")
    gm.click("Restore")
    assert cells(gm) == ["Jon"]
    assert gm.duel.id == duel.id
    assert gm.window.font().pixelSize() == large
    assert "Restored from “all.zip”" in banner(gm)


def test_an_automatic_backup_is_restored_only_after_asking_and_that_can_be_taken_back(gm):
    gm.store.duels.save(bout())
    gm.store.backups.make_if_due(now())
    open_records(gm, bout("Ash", "Bryn"))
    gm.press("Ctrl+Shift+B")
    gm.click("Restore this backup…")
    gm.press("Esc")
    assert len(gm.store.duels.records()) == 2
    gm.click("Restore this backup…")
    gm.click("Restore")
    assert cells(gm) == ["Jon"]
    gm.press("Ctrl+Shift+B")
    gm.find("Automatic backups").setFocus()
    gm.press("Enter", "Enter")
    assert sorted(cells(gm)) == ["Ash", "Jon"]


def test_a_file_that_is_no_backup_is_refused_and_changes_nothing(gm, tmp_path):
    gm.store.duels.save(bout())
    (tmp_path / "holiday.zip").write_bytes(b"not a zip")
    gm.press("Ctrl+Shift+B")
    gm.click("Restore from a file…")
    gm.choose_file(tmp_path / "holiday.zip")
    gm.click("Restore")
    assert "not a Duel Sheet backup" in gm.sees()
    gm.press("Esc", "Esc")
    assert len(gm.store.duels.records()) == 1


def test_a_backup_that_cannot_be_saved_is_told_in_the_dialog(gm, tmp_path):
    gm.press("Ctrl+Shift+B", "Enter")
    gm.choose_file(tmp_path / "unplugged" / "all.zip")
    assert "The backup could not be saved" in gm.sees()
    gm.press("Esc")


def test_a_failed_automatic_backup_is_told_calmly(gm):
    (gm.folder / "backups").write_text("in the way", encoding="utf-8")
    backups = AutomaticBackups(gm.session)
    backups.begin()
    backups.join()
    gm.settle()
    assert "The automatic backup could not be saved" in banner(gm)
    assert gm.dialogs() == []
