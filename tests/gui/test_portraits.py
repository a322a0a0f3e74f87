"""Giving a character a portrait and notes on the Roster page."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.storage.data_store import DataStore
from tests.characters import vega_character
from tests.gui.ownership import left_to_the_collector
from tests.pictures import BLUE, GREEN, RED, encoded, is_near, plain, portrayed, red_over_blue

NAME = "Brannoc Ironjaw of the Ninefold"
BRANNOC = vega_character(NAME, "brannoc", "Alex", hp=100)


@pytest.fixture
def roster(gm):
    gm.store.roster.save(BRANNOC)
    gm.press("Ctrl+2")
    yield gm
    QApplication.clipboard().clear()


@pytest.fixture
def green(tmp_path):
    (tmp_path / "green.png").write_bytes(plain(GREEN, kind="PNG"))
    return tmp_path / "green.png"


def on_disk(gm):
    return DataStore.open(gm.folder, write=False).roster.characters


def shown(gm, name=NAME):
    """The colour near the top of the portrait, clear of any initials."""
    image = gm.find(f"Portrait of {name}").grab().toImage()
    return image.pixelColor(image.width() // 2, image.height() // 8).getRgb()


def read(gm):
    gm.qtbot.waitUntil(lambda: gm.find("Zoom in").isEnabled() or gm.front.problem.isVisible())
    gm.settle()


def drop(gm, target, path, down=5):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path)])
    rest = (
        Qt.DropAction.MoveAction | Qt.DropAction.CopyAction,
        mime,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.ShiftModifier,
    )
    entering, dropping = QDragEnterEvent(QPointF(5, down), *rest), QDropEvent(QPointF(5, down), *rest)
    for event in (entering, dropping):
        QApplication.sendEvent(target, event)
    gm.settle()
    return dropping.dropAction()


def test_a_portrait_is_chosen_from_a_file_lasts_and_is_removed(roster, green):
    gm, initials = roster, shown(roster)
    gm.click("Portrait…")
    gm.press("Enter")
    gm.choose_file(green)
    read(gm)
    gm.press("Enter")
    green.unlink()
    gm.restart()
    gm.press("Ctrl+2")
    assert is_near(shown(gm), GREEN)
    QTest.mouseClick(gm.find(f"Portrait of {NAME}"), Qt.MouseButton.LeftButton)
    gm.settle()
    gm.click("Remove")
    gm.press("Enter")
    assert (shown(gm), on_disk(gm)["brannoc"]) == (initials, BRANNOC)


@pytest.mark.parametrize("onto", [f"Portrait of {NAME}", "Name", "Characters"])
def test_a_dropped_file_is_copied_and_never_moved(roster, green, onto):
    assert drop(roster, roster.find(onto), green) == Qt.DropAction.CopyAction
    read(roster)
    roster.press("Enter")
    assert is_near(shown(roster), GREEN)


def test_a_picture_dropped_on_a_row_is_for_that_character(roster, green):
    roster.store.roster.save(vega_character("Ysolde Vane", "ysolde"))
    roster.settle()
    drop(roster, roster.find("Characters"), green, down=70)
    read(roster)
    roster.press("Enter")
    assert [bool(each.portrait) for each in on_disk(roster).values()] == [False, True]


def test_a_picture_dropped_on_another_page_says_where_it_belongs(gm, green):
    drop(gm, gm.window, green)
    gm.qtbot.waitUntil(lambda: "To make it a portrait, drop it on a character on the Roster page" in gm.sees())


def test_an_export_has_the_portraits_and_by_choice_the_notes(roster, tmp_path):
    gm, brannoc = roster, portrayed(roster.store, BRANNOC, plain(RED), notes="Fears fire")
    gm.store.roster.save(brannoc)
    for name in ("for players.json", "mine.json"):
        gm.click("Export…")
        gm.select("Format", "JSON")
        if name == "mine.json":
            gm.click("Include my private notes (untick this if players will get the file)")
        gm.click("Export…")
        gm.choose_file(tmp_path / name)
    assert b"Fears" not in (tmp_path / "for players.json").read_bytes()
    gm.folder = tmp_path / "another computer"
    gm.restart()
    gm.press("Ctrl+I")
    gm.choose_file(tmp_path / "mine.json")
    gm.click("Import")
    assert on_disk(gm)["brannoc"] == brannoc and is_near(shown(gm), RED)


@pytest.mark.parametrize("focus", ["Search the roster", "Notes", "Characters"])
def test_a_picture_is_pasted_wherever_the_focus_is(roster, focus):
    QApplication.clipboard().setImage(QImage.fromData(plain(GREEN)))
    roster.find(focus).setFocus()
    roster.press("Ctrl+V")
    read(roster)
    roster.press("Enter")
    assert is_near(shown(roster), GREEN)


def test_a_spreadsheets_cell_is_pasted_as_text_although_it_is_a_picture_too(roster):
    mime = QMimeData()
    mime.setText("Owes 5 gold")
    mime.setImageData(QImage.fromData(plain()))
    QApplication.clipboard().setMimeData(mime)
    roster.find("Notes").setFocus()
    roster.press("Ctrl+V", "Ctrl+1")
    assert on_disk(roster)["brannoc"].notes == "Owes 5 gold"


def test_the_picture_is_framed_by_keys(roster, tmp_path):
    (tmp_path / "tall.png").write_bytes(encoded(red_over_blue((300, 400))))
    drop(roster, roster.find("Name"), tmp_path / "tall.png")
    read(roster)
    roster.type("+++")
    roster.press(*["Up"] * 30, "Enter")
    stored = Image.open(io.BytesIO(roster.store.portraits.of(on_disk(roster)["brannoc"]).picture()))
    assert stored.size == (153, 153) and is_near(stored.getpixel((70, 4)), BLUE)


def test_a_damaged_picture_leaves_no_qt_object_to_the_collector(roster, tmp_path):
    roster.store.roster.save(BRANNOC)
    (tmp_path / "half.png").write_bytes(plain(RED)[:60])
    drop(roster, roster.find("Name"), tmp_path / "half.png")
    roster.qtbot.waitUntil(roster.front.problem.isVisible)
    roster.press("Esc")
    assert left_to_the_collector() == []


def test_a_refused_picture_a_cancel_and_a_save_with_no_change_lose_nothing(roster, green, tmp_path):
    gm, before = roster, portrayed(roster.store, BRANNOC, plain(RED))
    gm.store.roster.save(before)
    (tmp_path / "IMG_0001.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    drop(gm, gm.find("Name"), tmp_path / "IMG_0001.HEIC")
    gm.qtbot.waitUntil(gm.front.problem.isVisible)
    assert "“IMG_0001.HEIC” cannot be used as a portrait: it is not a PNG" in gm.sees()
    gm.paste("only words")
    assert "There is no picture on the clipboard" in gm.sees()
    gm.click("Save")
    drop(gm, gm.find("Name"), green)
    gm.press("Esc")
    assert on_disk(gm)["brannoc"] == before and is_near(shown(gm), RED)


@pytest.mark.parametrize("damage", [None, b"", plain(RED)[:-20]], ids=["missing", "empty", "cut"])
def test_a_lost_picture_gives_way_to_initials_until_it_is_back(roster, damage):
    gm, initials, character = roster, shown(roster), portrayed(roster.store, BRANNOC, plain(RED))
    gm.store.roster.save(character)
    file = gm.store.portraits.of(character).file
    file.unlink() if damage is None else file.write_bytes(damage)
    assert shown(gm) == initials
    gm.click("Portrait…")
    assert "The stored picture is missing or damaged" in gm.sees()
    gm.click("Save")
    file.write_bytes(plain(RED))
    assert is_near(shown(gm), RED)


def test_portrait_and_notes_go_through_rename_duplicate_delete_and_bring_back(roster):
    gm = roster
    gm.store.roster.save(portrayed(gm.store, BRANNOC, plain(RED)))
    gm.fill("Notes", "<b>Fears fire")
    gm.press("Enter")
    gm.type("=2+2")
    gm.fill("Name", "Ysolde Vane")
    for name in ("Duplicate", "Delete", "Deleted…", "Restore"):
        gm.click(name)
    assert [each.notes for each in on_disk(gm).values()] == ["<b>Fears fire\n=2+2"] * 2
    assert is_near(shown(gm, "Ysolde Vane 2"), RED)


def test_a_monster_has_both_too(gm, green):
    gm.press("Ctrl+Shift+M")
    drop(gm, gm.find("Add sample monsters"), green)
    assert "Click “New monster” first" in gm.sees()
    gm.click("New monster")
    gm.fill("Notes", "Flees at 10 HP")
    drop(gm, gm.find("Name"), green)
    read(gm)
    gm.press("Enter")
    (monster,) = gm.store.roster.monsters.characters.values()
    assert monster.notes == "Flees at 10 HP" and is_near(shown(gm, "New monster"), GREEN)


def test_notes_of_nothing_but_line_breaks_are_not_saved(roster):
    roster.find("Notes").setFocus()
    roster.press("Enter", "Enter")
    roster.fill("Level", 7)
    roster.press("Ctrl+1")
    assert (on_disk(roster)["brannoc"].level, on_disk(roster)["brannoc"].notes) == (7, "")


def test_notes_that_are_too_long_say_so_and_hold_up_nothing(roster):
    roster.find("Notes").setFocus()
    roster.paste("word " * 5000)
    assert "only the first 20,000 are saved" in roster.sees()
    roster.fill("Level", 7)
    roster.press("Ctrl+1")
    assert (on_disk(roster)["brannoc"].level, len(on_disk(roster)["brannoc"].notes)) == (7, 20_000)
