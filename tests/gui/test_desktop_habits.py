"""What Windows and macOS do otherwise than Linux, brought about here."""

import ast

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFont, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QTextBrowser, QWidget

import resources
from gui.shell.commands import MENUS
from gui.widgets import key_names, theme
from gui.widgets.key_names import KEYS_IN_TEXT, ON_MACOS, key_sequence, with_key_names
from tests.duels import JON_FIRST, duel_of
from tests.gui.tabbing import missed_by_tab
from tests.gui.tournament_steps import bracket, open_page, type_result
from tests.tournaments import tournament

PAGES = [f"Ctrl+{number}" for number in range(1, 7)]


@pytest.fixture
def macos(monkeypatch):
    """Ask for it before `gm`. Qt writes the Mac's signs only on a Mac."""
    written = QKeySequence.toString
    monkeypatch.setattr(key_names, "is_macos", lambda: True)
    monkeypatch.setattr("gui.widgets.keys.is_macos", lambda: True)
    monkeypatch.setattr(
        QKeySequence, "toString", lambda keys, _format: written(keys).replace("Ctrl+", "⌘").replace("Alt+", "⌥")
    )


def test_no_hint_key_list_or_manual_page_says_ctrl_on_a_mac(macos, gm):
    gm.take_up(duel_of(JON_FIRST))
    seen = ""
    for keys in (*PAGES, "Ctrl+1", "Ctrl+N", "Shift+F1"):
        gm.press(keys)
        seen += gm.sees() + "".join(widget.toolTip() for widget in gm.window.findChildren(QWidget))
    gm.press("Escape", "F1")
    reader = gm.window.findChild(QTextBrowser)
    for page in resources.MANUAL.rglob("*.md"):
        reader.turn_to(page.relative_to(resources.MANUAL).as_posix())
        seen += reader.toPlainText()
    reader.window().reject()
    assert all(words in seen for words in ("⌘R", "Key: ⌘C", "⌘D", "⌘E", "⌘⌥F"))
    assert "Ctrl+" not in seen and "F11" not in seen


def test_every_sentence_in_the_code_takes_its_key_names_from_qt():
    """A bare "Ctrl+C" is a key to bind or to put on a button. The list of keys converts its own."""
    faults = []
    for path in (resources.FOLDER.parent / "gui").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if path.name == "keys_dialog.py" or not KEYS_IN_TEXT.search(source):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        converted = (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "with_key_names")
        excused = {inner for call in converted for inner in ast.walk(call)}
        excused |= {node.value for node in nodes if isinstance(node, ast.Expr)}  # docstrings
        texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in excused]
        faults += [(path.name, text) for text in texts if " " in text and KEYS_IN_TEXT.search(text)]
    assert faults == []


def test_no_command_has_a_key_that_macos_keeps_or_that_another_has(macos):
    keys = [each for items in MENUS.values() for item in items if item for each in item.keys.split("|") if each]
    bound = [key_sequence(each) for each in keys]
    kept = [*ON_MACOS, "Ctrl+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+Alt+H", "Ctrl+Alt+M", "Ctrl+Alt+D"]
    kept += [f"Ctrl+Shift+{key}" for key in "Q345"]
    assert [each for each in kept if QKeySequence(each) in bound] == []
    assert [each for each in keys if bound.count(key_sequence(each)) > 1] == []


def test_the_macs_own_keys_open_about_and_take_out_a_result(macos, gm):
    gm.press("Ctrl+Alt+A")
    assert "Built with" in gm.sees()
    gm.press("Escape")
    open_page(gm, tournament(4))
    type_result(gm, "1")
    gm.press("Up", "Backspace")
    assert len(bracket(gm).ready) == 2


def test_text_that_only_looks_like_keys_is_left_alone(macos):
    assert with_key_names("Ctrl++ or Ctrl+Enter, Shift+Alternate, F110") == "⌘+ or ⌘Return, Shift+Alternate, F110"


def test_no_menu_is_empty_and_macos_is_left_no_entry_to_guess_at(gm):
    menus = gm.window.menuBar().findChildren(QMenu)
    assert [menu.title() for menu in menus if menu.isEmpty() and menu.title()] == []
    gm.take_up(duel_of(JON_FIRST))
    for menu in menus:
        menu.aboutToShow.emit()
    actions = [action for menu in menus if menu.title() for action in menu.actions() if action.text()]
    roles = {action.text(): action.menuRole() for action in actions if action.menuRole() != QAction.MenuRole.NoRole}
    assert roles == {"Quit": QAction.MenuRole.QuitRole, "About Duel Sheet": QAction.MenuRole.AboutRole}


def test_tab_reaches_buttons_where_the_system_keeps_it_for_text(gm):
    hints = QGuiApplication.styleHints()
    before = hints.tabFocusBehavior()
    hints.setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    try:
        for keys in (*PAGES, "Ctrl+F1"):
            gm.press(keys)
            assert not missed_by_tab(gm.front)
        gm.press("Escape")
    finally:
        hints.setTabFocusBehavior(before)


def test_no_widget_takes_the_font_that_the_system_has_for_its_kind(gm):
    for kind in ("QMenu", "QMenuBar", "QAbstractItemView", "QHeaderView", "QPushButton", "QLabel", "QComboBox"):
        QApplication.setFont(QFont("System"), kind)
    try:
        gm.restart()
        gm.press(*PAGES)
        for widget in (widgets := gm.window.findChildren(QWidget)):
            widget.ensurePolished()
        assert {widget.font().family() for widget in widgets} == {theme.SANS, theme.SERIF}
    finally:
        QApplication.setFont(theme.font())  # which forgets the fonts by kind
