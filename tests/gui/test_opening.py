import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from engine.formats.duel_file import same_content
from engine.report.pdf.record import record_pdf
from engine.rules.entries import Concede
from tests.duels import NOW, sample_duel, swings
from tests.gui.stored import as_file, banner, bout, cells, disputed


def open_by_menu(gm, path):
    gm.press("Ctrl+O")
    gm.choose_file(path)


def drop(gm, path):
    carried = QMimeData()
    carried.setUrls([QUrl.fromLocalFile(path)])
    how = Qt.DropAction.CopyAction, carried, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(gm.window, kind(QPointF(5, 5), *how))
    gm.settle()


def name_at_start(gm, path):
    gm.window.open_file(path, take_up=True)
    gm.settle()


def test_an_opened_duel_is_shown_and_stored_only_if_the_gm_says_so(gm, tmp_path):
    path = as_file(sample_duel(), tmp_path)
    open_by_menu(gm, path)
    assert sample_duel().verdict.headline in gm.sees()
    gm.press("Home", "Right")
    assert "Entry 1 of" in gm.sees()
    gm.press("Esc")
    assert gm.store.duels.records() == []
    open_by_menu(gm, path)
    gm.press("Enter")
    assert same_content(gm.store.duels.load(sample_duel().id), sample_duel())


def test_a_dropped_pdf_record_joins_the_list_at_once(gm, tmp_path):
    (tmp_path / "record.pdf").write_bytes(record_pdf(sample_duel()).content)
    gm.press("Ctrl+3")
    drop(gm, tmp_path / "record.pdf")
    gm.click("Add to the records")
    assert cells(gm) == ["Jon"]


def test_a_known_duel_says_so_and_offers_nothing(gm, tmp_path):
    stored = gm.store.duels.save(bout())
    drop(gm, as_file(bout(), tmp_path))
    assert "in your records already" in gm.sees()
    assert "Add to the records" not in gm.sees()
    gm.press("Enter")
    assert gm.store.duels.load(stored.id).revision == stored.revision


def test_a_disputed_file_is_told_before_it_is_added(gm, tmp_path):
    drop(gm, as_file(disputed(bout()), tmp_path))
    assert "Disputed" in gm.sees()
    gm.press("Esc")


def test_an_unfinished_file_can_be_added_and_resumed(gm, tmp_path):
    drop(gm, as_file(duel := bout(finished=False), tmp_path))
    gm.click("Add and resume")
    assert gm.duel.id == duel.id


@pytest.fixture
def two_copies(gm, tmp_path):
    start = bout(finished=False)
    gm.take_up(start.enter(Concede(1, "yield"), NOW))
    drop(gm, as_file(start.enter(Concede(0, "yield"), NOW), tmp_path))


def test_two_copies_are_compared_and_enter_keeps_mine(gm, two_copies):
    assert "They first differ in round 1. Your copy has “Sally yields”, and the file's has “Jon yields”." in gm.sees()
    assert "in your copy, but" in gm.sees() and "→" not in gm.sees()
    gm.click("Look at the file's copy…")
    assert "Jon yields" in gm.sees()
    gm.press("Esc", "Enter")
    assert [duel.result.winner for duel in gm.store.duels.records()] == [0]


def test_keeping_the_files_copy_replaces_mine_which_can_be_had_back(gm, two_copies):
    gm.click("Keep the file's copy")
    assert [duel.result.winner for duel in gm.store.duels.records()] == [1]
    assert gm.duel.result.winner == 1
    gm.press("Ctrl+3")
    gm.select("Show", "Deleted")
    gm.click("Restore")
    gm.click("Swap the copies")
    assert [duel.result.winner for duel in gm.store.duels.records()] == [0]
    assert gm.duel.result.winner == 0


def test_an_unfinished_file_named_at_start_is_taken_up_without_a_question(gm, tmp_path):
    name_at_start(gm, as_file(duel := bout(finished=False), tmp_path))
    assert gm.dialogs() == []
    assert gm.duel.prompt.title == duel.prompt.title
    assert gm.store.duels.has(duel.id)


def test_a_file_named_again_goes_on_from_where_it_was_played_to(gm, tmp_path):
    duel = bout(finished=False)
    gm.store.duels.save(further := duel.enter(swings(0), NOW))
    name_at_start(gm, as_file(duel, tmp_path))
    assert gm.dialogs() == []
    assert gm.duel.log == further.log


def test_a_named_file_that_went_another_way_asks_and_then_takes_up(gm, tmp_path):
    start = bout(finished=False)
    gm.store.duels.save(start.enter(swings(0, 1), NOW))
    name_at_start(gm, as_file(other := start.enter(swings(0, 2), NOW), tmp_path))
    gm.click("Keep the file's copy")
    assert gm.duel.log == other.log


def test_a_finished_file_named_at_start_is_only_shown(gm, tmp_path):
    name_at_start(gm, as_file(bout(), tmp_path))
    assert "Add to the records" in gm.sees()
    gm.press("Esc")
    assert (gm.duel, gm.store.duels.records()) == (None, [])


@pytest.mark.parametrize("content", [None, b"", b"%PDF-1.4 torn", b'{"format": "other"}', b"\xff\xfe\x00"])
def test_a_bad_file_is_named_and_stores_nothing(gm, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.json").write_bytes(content)
    name_at_start(gm, tmp_path / "bad.json")
    assert "“bad.json” cannot be opened: " in banner(gm)
    assert gm.store.duels.records() == []
    assert "Not saved" not in gm.sees()


def test_a_bad_entry_is_named_by_its_place(gm, tmp_path):
    path = as_file(bout(), tmp_path)
    path.write_bytes(path.read_bytes().replace(b"[[15]", b"[[21]"))
    drop(gm, path)
    assert "log entry 1" in banner(gm)
