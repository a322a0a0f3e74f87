"""The Page menu: an entry for each button of the page in sight, so that no button can be left without one."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QMenu, QWidget

from gui.shell.page_bar import PageBar
from gui.widgets.tabbing import widgets_in
from gui.widgets.text import caption_text

_MOST_IN_A_MENU = 24


def fill_page_menu(menu: QMenu, window: QWidget) -> None:
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    bar = window.findChild(PageBar)  # the View menu has its tabs
    shown = (each for each in widgets_in(window) if isinstance(each, QAbstractButton) and each.accessibleName())
    buttons = [each for each in shown if not isinstance(each, QCheckBox) and not (bar and bar.isAncestorOf(each))]
    letters: set[str] = set()
    for number, button in enumerate(buttons):
        if number and number % _MOST_IN_A_MENU == 0:
            menu.addSeparator()
            menu, letters = menu.addMenu("&More"), set()
        letters |= {"m"} if len(buttons) > _MOST_IN_A_MENU else set()
        action = menu.addAction(_with_mnemonic(button.accessibleName(), letters))
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS may move it by its name
        action.setEnabled(button.isEnabled())
        action.setCheckable(button.isCheckable())
        action.setChecked(button.isChecked())
        action.triggered.connect(button.click)
    if not buttons:
        menu.addAction("This page has no buttons").setEnabled(False)


def _with_mnemonic(text: str, taken: set[str]) -> str:
    """Its first letter that is not yet `taken` becomes its key in the menu."""
    text = caption_text(text)
    for place, letter in enumerate(text):
        if letter.isascii() and letter.isalnum() and letter.lower() not in taken and text[place - 1 : place] != "&":
            taken.add(letter.lower())
            return f"{text[:place]}&{text[place:]}"
    return text
