import pytest
from PySide6.QtCore import QTimer

from engine.formats.opening import open_duel
from engine.report.file_names import default_name
from tests.gui.stored import banner, bout, open_records


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def save_all(gm, folder):
    gm.click("Select all")
    gm.click("Save as PDFs…")
    gm.choose_file(folder)


def test_each_selected_duel_gets_a_pdf_of_its_own(gm, out):
    duels = [bout(room=str(number)) for number in range(3)]
    open_records(gm, *duels)
    save_all(gm, out)
    assert {open_duel(path).id for path in out.iterdir()} == {duel.id for duel in duels}
    assert "Saved 3 PDFs" in banner(gm)


def test_no_file_is_overwritten(gm, out):
    open_records(gm, duel := bout())
    taken = out / f"{default_name(duel)}.pdf"
    taken.write_bytes(b"signed by hand")
    save_all(gm, out)
    assert taken.read_bytes() == b"signed by hand"
    assert open_duel(out / f"{default_name(duel)} (2).pdf").id == duel.id


def test_cancel_stops_and_keeps_the_whole_files_already_saved(gm, out, monkeypatch):
    monkeypatch.setattr("gui.widgets.progress.SHOW_AFTER_MS", 0)
    monkeypatch.setattr("gui.widgets.progress.REFRESH_MS", 0)
    open_records(gm, *(bout(room=str(number)) for number in range(6)))

    def cancel_once_one_is_saved():
        if any(out.iterdir()):
            watch.stop()
            gm.find("Cancel").click()

    watch = QTimer(interval=0, timeout=cancel_once_one_is_saved)
    watch.start()
    save_all(gm, out)
    saved = [open_duel(path) for path in out.iterdir()]
    assert 1 <= len(saved) < 6
    assert f"Stopped. Saved {len(saved)} of 6 PDFs" in banner(gm)


def test_font_warnings_and_duels_left_out_are_told_together(gm, out):
    broken = bout("Ash", "Bryn")
    open_records(gm, broken, bout("\U00013000", room="a"), bout("\U00013000", room="b"))
    next(gm.folder.rglob(f"{broken.id}*")).write_bytes(b"")
    save_all(gm, out)
    assert "Saved 2 of 3 PDFs" in gm.sees()
    assert "Left out Ash v Bryn" in gm.sees()
    assert gm.sees().count("“\U00013000”") == 1
    gm.press("Esc")
