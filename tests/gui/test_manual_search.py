"""The manual's search and its list of contents."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.help import search as searching
from gui.help.contents import parts
from gui.help.manual import Manual
from gui.help.search import Query, search
from tests.gui.gm import GM
from tests.gui.monkey import hands
from tests.gui.tabbing import missed_by_tab


@pytest.fixture
def manual(gm, monkeypatch):
    """It blocks nothing, so the GM has to be told that it is in front."""
    gm.press("F1")
    shown = gm.window.findChild(Manual)
    with monkeypatch.context() as patch:
        patch.setattr(GM, "front", property(lambda _: shown if hands.usable(shown) else gm.window))
        gm.settle()
        yield shown
        if hands.usable(shown):
            shown.close()


def marks_in_sight(reader):
    room = reader.viewport().rect()
    marks = reader.extraSelections()
    return [
        each.cursor.selectedText().lower() for each in marks if room.contains(reader.cursorRect(each.cursor).center())
    ]


def picked(manual):
    return manual.sidebar.rows[manual.sidebar.currentIndex().row()]


@pytest.mark.parametrize(
    ("typed", "text", "found"),
    [
        ("printing", "Print it. It prints a blueprint.", ["Print", "prints"]),
        ("How do I UNDO a roll?", "Undo a roll", ["Undo", "roll"]),
        ("f1", "F1, F12 and Shift+F1", ["F1", "F1"]),
        ("ctrl+z", "Undo (Ctrl+Z)", ["Ctrl+Z"]),
        ("guild’s", "your guild's rules", ["guild's"]),
        ("hit", "self_hit, white", ["hit"]),
        ("(.* [", "a * b [c]", ["*", "[c"]),
        ("…", "Import…", []),
    ],
)
def test_words_are_found_whatever_their_case_and_ending(typed, text, found):
    assert [text[start:end] for start, end in Query(typed).spans(text)] == found


def test_the_pages_are_read_only_at_the_first_search(gm, manual):
    searching._sections.cache_clear()
    gm.press("Down", "Down")
    assert searching._sections.cache_info().currsize == 0
    gm.type("d")
    assert searching._sections.cache_info().currsize == 1


def test_every_section_is_found_by_its_own_heading(qapp):
    for section in searching._sections():
        assert section in [hit.section for hit in search(Query(section.heading))], section.title


@pytest.mark.parametrize("size", [(1100, 700), (520, 600)])
def test_down_goes_through_the_hits_and_each_is_marked_in_sight(gm, manual, size):
    manual.resize(*size)
    gm.type("overpaid")
    hits = [row for row in manual.sidebar.rows if row.hit]
    assert len({row.page for row in hits}) > 1 and f"Found in {len(hits)} sections" in gm.sees()
    for row in hits:
        assert picked(manual) == row and manual.reader.page == row.page and "overpaid" in row.hit.excerpt
        assert "overpaid" in marks_in_sight(manual.reader) and manual.sidebar.isVisible()
        gm.press("Down")
    assert picked(manual) == hits[-1] and manual.reader.horizontalScrollBar().maximum() == 0


def test_a_hit_stays_in_sight_when_the_window_gets_narrow(gm, manual):
    gm.type("skin tones")
    manual.resize(480, 560)
    gm.settle()
    assert "tones" in marks_in_sight(manual.reader)


def test_a_hit_in_a_table_has_its_whole_row_and_opens_at_a_click(gm, manual):
    gm.type("limnoria")
    assert picked(manual).hit.excerpt.startswith("Limnoria · ")
    gm.fill("Search the manual", "backup")
    spot = manual.sidebar.visualRect(manual.sidebar.model().index(2)).center()
    QTest.mouseClick(manual.sidebar.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert picked(manual) == manual.sidebar.rows[2] and marks_in_sight(manual.reader)


def test_the_keys_go_between_the_search_and_the_page(gm, manual):
    field = gm.find("Search the manual")
    gm.type("initiative")
    top = manual.reader.verticalScrollBar().value()
    gm.press("PgDown")
    assert manual.reader.verticalScrollBar().value() > top and field.hasFocus()
    gm.press("Enter")
    assert manual.reader.hasFocus()
    gm.press("Ctrl+F")
    assert field.selectedText() == "initiative"
    gm.press("Enter")
    gm.type("zzyzx")
    assert field.text() == "zzyzx" and "Nothing was found" in gm.sees() and not manual.reader.extraSelections()
    gm.press("Down", "Escape")
    assert manual.isVisible() and not field.text() and picked(manual).page == manual.reader.page
    gm.press("Escape")
    assert not gm.dialogs()


def test_the_contents_have_two_parts_and_down_opens_each_page(gm, manual):
    assert [row.title for row in manual.sidebar.rows if not row.page] == ["For the GM", "Reference"]
    pages = [page for part in parts().values() for page in part]
    manual.resize(1000, 700)
    for page in pages:
        gm.press("Down")
        assert manual.reader.page == page.path and manual.reader.horizontalScrollBar().maximum() == 0
    gm.click("Back")
    assert picked(manual).page == manual.reader.page == pages[-2].path


def test_a_link_goes_to_its_heading_and_never_out_of_the_manual(gm, manual):
    manual.reader.turn_to("reference/building.md")
    manual.reader.anchorClicked.emit(QUrl("../tournaments.md#show-the-players"))
    assert manual.reader.cursorForPosition(QPoint(20, 8)).block().text() == "Show the players"
    manual.reader.anchorClicked.emit(QUrl("../../README.md"))
    assert manual.reader.page == "tournaments.md"


@pytest.mark.parametrize("typed", ["", "backup", "zzyzx"])
def test_tab_reaches_every_control_and_turns_no_page(gm, manual, typed):
    gm.type(typed)
    page = manual.reader.page
    assert missed_by_tab(manual) == [] and manual.reader.page == page


def test_the_monkeys_hands_work_every_control(gm, manual):
    source, used = Random(17), set()
    for turn in range(30):
        if turn % 10 == 5:
            gm.fill("Search the manual", "20")
        control = source.choice([each for each in hands.controls(manual) if each is not manual.cancel_button])
        used.add(hands.name_of(control))
        for _words, act in hands.work(gm, control, source):
            act()
            QApplication.processEvents()
    assert {"Search the manual", "Search results", "Pages of the manual", "Manual"} <= used and manual.isVisible()
