import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

import resources
from gui.help.manual import Manual

PAGES = [*sorted(resources.MANUAL.rglob("*.md")), resources.FOLDER.parent / "README.md"]


def links_in(page):
    return re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_is_a_file_of_ours(page):
    assert [link for link in links_in(page) if not (page.parent / link).is_file()] == []


def test_the_contents_list_every_page():
    assert {*links_in(resources.MANUAL / "README.md"), "README.md"} == {
        page.relative_to(resources.MANUAL).as_posix() for page in PAGES[:-1]
    }


def test_f1_shows_the_manual_with_its_pictures_and_follows_no_outside_link(gm):
    gm.press("F1")
    manual = gm.window.findChild(Manual)
    link = manual.reader.cursorRect(manual.reader.document().find("Running a")).center()
    QTest.mouseClick(manual.reader.viewport(), Qt.MouseButton.LeftButton, pos=link)
    manual.reader.anchorClicked.emit(QUrl("mailto:nobody"))
    gm.settle()
    assert "Putting things right" in manual.reader.toPlainText()
    assert not manual.reader.document().resource(2, QUrl("pictures/results.png")).isNull()
    assert manual.reader.horizontalScrollBar().maximum() == 0
    manual.close()
