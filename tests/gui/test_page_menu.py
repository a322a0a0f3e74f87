"""Every button on every page has a menu entry."""

from PySide6.QtWidgets import QMenu, QPushButton

from tests.gui.cut_names import LONG, ORDINARY
from tests.gui.every_page import pages


def entries(menu):
    menu.aboutToShow.emit()
    found = {}
    for action in menu.actions():
        found |= entries(action.menu()) if action.menu() else {plain(action.text()): action}
    return found


def plain(text):
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&")


def menu_entries(gm):
    menus = [each for each in gm.window.menuBar().children() if isinstance(each, QMenu) and each.title()]
    return {text: action for menu in menus for text, action in entries(menu).items()}


def test_no_button_of_any_page_lacks_a_menu_entry(gm):
    lacking, seen = [], set()
    for title in pages(gm, (*ORDINARY, *LONG)):
        if not gm.dialogs():
            offered = menu_entries(gm)
            buttons = [each for each in gm.window.centralWidget().findChildren(QPushButton) if each.isVisible()]
            seen |= {each.accessibleName() for each in buttons}
            names = [each.accessibleName().removesuffix(" page") for each in buttons]
            lacking += [(title, name) for name in names if name not in offered]
    assert not lacking and {"Duplicate", "Restore defaults…", "Save as PDFs…"} <= seen


def test_an_entry_presses_its_button_and_shows_its_state(gm):
    menu_entries(gm)["Advanced"].trigger()
    offered = menu_entries(gm)
    assert gm.find("Self Hit").isChecked() and offered["Advanced"].isChecked() and not offered["Simple"].isChecked()
    gm.press("Ctrl+5")
    assert not gm.find("Redo").isEnabled() and not menu_entries(gm)["Redo"].isEnabled()
