"""F1 in a dialog."""

import importlib

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import resources
from gui.help.manual import Manual
from gui.help.topics import TOPICS
from tests.duels import JON_FIRST, duel_of


def manuals(gm):
    return [each for each in gm.window.findChildren(Manual) if each.isVisible()]


@pytest.mark.parametrize("name", [name for name, topic in TOPICS.items() if topic])
def test_each_topic_is_of_some_code_and_in_the_manual(name):
    module, _, last = name.rpartition(".")
    assert getattr(importlib.import_module(module), last) if last[0].isupper() else importlib.import_module(name)
    page, heading = TOPICS[name]
    assert (f"# {heading}\n" if heading else "# ") in (resources.MANUAL / page).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("keys", "page"),
    [
        (["F2"], "corrections.md"),
        (["Ctrl+Shift+B"], "backups.md"),
        (["Ctrl+4", "Ctrl+G"], "house-rules.md"),  # Qt's own file dialog
        (["Ctrl+Shift+P"], "printing.md"),
    ],
)
def test_it_opens_the_page_that_fits_and_leaves_the_dialog_open(gm, keys, page):
    gm.take_up(duel_of(JON_FIRST))
    gm.press(*keys)
    dialog = gm.front
    gm.press("F1", "F1")
    (manual,) = manuals(gm)
    assert manual.reader.source().fileName() == page and QApplication.activeModalWidget() is dialog
    gm.press("Escape")
    assert not manuals(gm)


def test_the_manual_is_at_the_heading_and_takes_clicks_over_the_dialog(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("F1", "Ctrl+Shift+B", "F1")
    (manual,) = manuals(gm)
    assert manual.reader.cursorForPosition(QPoint(20, 8)).block().text() == "Make a backup"
    contents = next(each for each in manual.findChildren(type(manual.cancel_button)) if each.text() == "Contents")
    # To the window, which a modal dialog would block, and not straight to the widget.
    spot = contents.mapTo(manual, contents.rect().center())
    QTest.mouseClick(manual.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert manual.reader.source().fileName() == "README.md"
    gm.press("Escape")
