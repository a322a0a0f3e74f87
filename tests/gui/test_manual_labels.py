"""Every menu path, label and key that the manual names is in the window. In the manual, bold marks a label."""

import ast
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTableView, QWidget

import resources
from gui.shell import keys_dialog
from gui.widgets.key_names import KEYS_IN_TEXT, key_sequence
from tests import parties
from tests.duels import sample_duel
from tests.gui import every_page
from tests.gui.cut_names import LONG, ORDINARY

GM_PAGES = sorted(resources.MANUAL.glob("*.md"))
QTS_OWN_KEYS = {"Ctrl+A"}
# The walk meets none of these, as each needs a rare turn of events. They are looked for in the window's code.
RARELY_SHOWN = {"Add to the records", "Move it up"}


def text_of(page):
    return " ".join(page.read_text(encoding="utf-8").split())


def bold_in(page):
    """Each with the keys in brackets after it, if any."""
    found = re.findall(r"\*\*(.+?)\*\*(?: \((\S+)\))?", text_of(page))
    return [(label, keys if re.fullmatch(r"F\d+|\w+\+.+", keys) else "") for label, keys in found]


def plain(caption):
    return re.sub("&(.)", r"\1", caption).replace("\u200b", "").partition("\t")[0]


def menu_entries(gm):
    """By their paths, each with its keys."""
    entries = {}
    for title in gm.window.menuBar().actions():
        for action in title.menu().actions():
            inner = action.menu().actions() if action.menu() else ()
            keys = [keys for each in (action, *inner) for keys in each.shortcuts()]
            entries[f"{plain(title.text())} › {plain(action.text())}"] = keys
    return entries


def labels_on(window):
    for widget in window.findChildren(QWidget):
        if isinstance(widget, QAbstractButton | QLabel):
            yield plain(widget.text())
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTableView):
            model = widget.model()
            yield from (model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount()))


def walk(gm):
    yield from every_page.pages(gm, (*ORDINARY, *LONG))
    for duel in (sample_duel(), parties.party_of(fighters=parties.line_up(2, 2))):
        gm.take_up(duel)
        yield
    for keys in ("F1", "Ctrl+Shift+B", "Ctrl+Shift+I"):
        gm.press(keys)
        yield
        gm.dialogs()[0].reject()
        gm.settle()
    spreadsheet = gm.folder.parent / "roster.csv"
    spreadsheet.write_text("name,hp\nWren,80\n", encoding="utf-8")
    gm.press("Ctrl+I")
    gm.choose_file(spreadsheet)
    yield
    gm.press("Escape", "Ctrl+4")
    gm.click("Bonus tables")
    yield
    for keys in ("Ctrl+E", "Ctrl+Shift+D"):
        gm.press(keys)
        yield


def strings_in_code():
    trees = (ast.parse(path.read_bytes()) for path in (resources.FOLDER.parent / "gui").rglob("*.py"))
    return {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}


def test_every_menu_path_is_in_the_menus_with_the_key_that_is_given(gm):
    entries = menu_entries(gm)
    named = [(path, keys) for page in GM_PAGES for path, keys in bold_in(page) if "›" in path]
    assert len(named) > 20
    assert [path for path, _ in named if path not in entries] == []
    assert [(path, keys) for path, keys in named if keys and key_sequence(keys) not in entries[path]] == []


@pytest.mark.parametrize("page", sorted(resources.MANUAL.rglob("*.md")), ids=lambda page: page.name)
def test_no_menu_path_escapes_that_check(page):
    unchecked = re.sub(r"\*\*.+?\*\*", "", text_of(page)) if page in GM_PAGES else text_of(page)
    assert not re.findall(r"\w+ › \w+", unchecked)


def test_every_label_and_key_is_in_the_window(gm):
    entries = menu_entries(gm)
    labels = {part for path in entries for part in path.split(" › ")}
    keys = [*map(key_sequence, QTS_OWN_KEYS), *(each for some in entries.values() for each in some)]
    for _ in walk(gm):
        labels.update(labels_on(gm.window))
        keys += [each for shortcut in gm.window.findChildren(QShortcut) for each in shortcut.keys()]  # noqa: SIM118
    listed = (rows for name, rows in vars(keys_dialog).items() if name.endswith("_KEYS"))
    labels.update(letter for rows in listed for key, _ in rows for letter in re.findall(r"\b[A-Z]\b", key))
    labels |= RARELY_SHOWN & strings_in_code()

    named = {(page.name, label) for page in GM_PAGES for label, _ in bold_in(page) if "›" not in label}
    assert len(named) > 100 and {label for _, label in named} >= RARELY_SHOWN
    missing = sorted(each for each in named if each[1] not in labels)
    assert not missing, str(missing)
    any_keys = re.compile(rf"{KEYS_IN_TEXT.pattern}|\bF\d+\b")
    named = {(page.name, found) for page in GM_PAGES for found in any_keys.findall(text_of(page))}
    missing = sorted(each for each in named if key_sequence(each[1]) not in keys)
    assert not missing, str(missing)
