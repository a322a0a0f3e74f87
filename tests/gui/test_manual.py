import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

import resources
from gui.help.contents import anchor_of, parts
from gui.help.manual import Manual

PAGES = [*sorted(resources.MANUAL.rglob("*.md")), resources.FOLDER.parent / "README.md"]
LISTED = [page for part in parts().values() for page in part]


def links_in(page):
    return re.findall(r"\]\(([^)]+)", page.read_text(encoding="utf-8"))


def headings_of(page):
    return re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.is_file() and (not anchor or anchor in map(anchor_of, headings_of(target)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_leads_to_a_file_and_its_heading(page):
    assert [link for link in links_in(page) if not leads_somewhere(page, link)] == []


def test_every_picture_is_on_some_page():
    shown = {(page.parent / link).resolve() for page in PAGES for link in links_in(page) if link.endswith(".png")}
    assert shown == {picture.resolve() for picture in (resources.MANUAL / "pictures").iterdir()}


def test_the_contents_list_every_page_by_its_title():
    titles = {page.relative_to(resources.MANUAL).as_posix(): headings_of(page)[0] for page in PAGES[:-1]}
    del titles["README.md"]
    assert {page.path: page.title for page in LISTED} == titles


def test_the_gms_pages_never_say_we():
    for page in resources.MANUAL.glob("*.md"):
        assert not re.findall(r"\b(?:we|our|ours)\b", page.read_text(encoding="utf-8"), re.IGNORECASE), page.name


def test_f1_shows_the_manual_with_its_pictures_and_follows_no_outside_link(gm):
    gm.press("F1")
    manual = gm.window.findChild(Manual)
    link = manual.reader.cursorRect(manual.reader.document().find("Run a")).center()
    QTest.mouseClick(manual.reader.viewport(), Qt.MouseButton.LeftButton, pos=link)
    manual.reader.anchorClicked.emit(QUrl("mailto:nobody"))
    gm.settle()
    assert "Pause and resume" in manual.reader.toPlainText()
    picture = manual.reader.document().resource(2, QUrl("pictures/results.png"))
    assert 0 < picture.width() < manual.reader.viewport().width()  # scaled beforehand, and so smoothly
    assert manual.reader.horizontalScrollBar().maximum() == 0
    manual.close()
