"""Nothing clipped, every control named, every command on a key, and text that can be read."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSpinBox, QApplication, QComboBox, QScrollArea, QWidget

from engine.rules.entries import Choose
from gui.shell.commands import MENUS
from gui.shell.page_bar import PageBar
from gui.widgets import theme
from tests.duels import JON_FIRST, duel_of, fighter, sample_duel, swings
from tests.gui.play import type_dice

LONG = "<b>AT&T " + "W" * 72


def scrolling(gm):
    areas = [area for area in gm.front.findChildren(QScrollArea) if area.isVisible()]
    return [(area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) for area in areas]


@pytest.mark.parametrize("width", [1366, 700])
def test_a_six_beat_round_fits_a_laptop_without_scrolling(gm, width):
    gm.window.resize(width, 700)
    gm.take_up(sample_duel().cut_to(1).declaring())
    for keys, dice in ((["A", "S", "2", "3", "Enter"], []), ([], ["12 14 5 17", "17 14"]), (["Enter"], [])):
        gm.press(*keys)
        type_dice(gm, *dice)
        assert set(scrolling(gm)) == {(0, 0)}
        assert gm.window.size().toTuple() == (width, 700)


@pytest.mark.parametrize(("width", "percent"), [(700, 100), (1366, 150)])
def test_long_names_and_large_text_never_push_the_window_wider(gm, width, percent):
    gm.session.change_settings(text_percent=percent, gm=LONG)
    gm.window.resize(width, 700)
    attacks = [{"name": LONG, "damage": 20}]
    fighters = [fighter(LONG, player=LONG, attacks=attacks), fighter(LONG[::-1], hp=1, attacks=attacks)]
    gm.take_up(duel_of(JON_FIRST, fighters=fighters))
    for key in ("A", "A", "2", "0", *" 2 2 2", "Enter", "Space", "Enter", "Y", "Ctrl+Shift+R"):
        gm.type(key) if len(key) == 1 else gm.press(key)
        assert gm.window.width() == width and not any(sideways for sideways, _ in scrolling(gm))
    assert gm.duel is None


@pytest.mark.parametrize(
    ("width", "percent", "lines"), [(1366, 100, 1), (683, 100, 1), (520, 100, 1), (700, 150, 1), (683, 200, 2)]
)
def test_the_page_tabs_close_up_or_wrap_and_are_never_cut(gm, width, percent, lines):
    gm.session.change_settings(text_percent=percent, gm=LONG)
    gm.window.resize(width, 384)
    gm.settle()
    bar = gm.window.findChild(PageBar)
    assert gm.window.size().toTuple() == (width, 384) and len({tab.y() for tab in bar.tabs.values()}) == lines
    for tab in bar.tabs.values():
        assert tab.width() >= tab.sizeHint().width() and tab.visibleRegion().boundingRect() == tab.rect()
    gm.window.resize(1800, 700)
    gm.settle()
    assert not any(tab.styleSheet() for tab in bar.tabs.values()) and gm.window.status.isVisible()


def unnamed(gm):
    def stands_alone(widget):
        return not isinstance(widget.parent(), QAbstractScrollArea | QAbstractSpinBox | QComboBox)

    controls = (widget for widget in gm.front.findChildren(QWidget) if widget.isVisible() and stands_alone(widget))
    takes_tab = Qt.FocusPolicy.TabFocus.value
    return [widget for widget in controls if widget.focusPolicy().value & takes_tab and not widget.accessibleName()]


def test_every_control_has_an_accessible_name(gm):
    gm.click("Use sample characters")
    assert not unnamed(gm)
    gm.take_up(duel_of(JON_FIRST, swings(0), Choose(1, "defend")))
    for key in ("F2", "Shift+F2", "F3", "F4", "Ctrl+J", "Ctrl+B", "Ctrl+R", "Ctrl+Shift+P", "Ctrl+F1", "Shift+F1"):
        gm.press(key)
        assert gm.dialogs() and not unnamed(gm), key
        gm.press("Escape")
    for key in ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4"):
        gm.press(key)
        assert not unnamed(gm), key


def test_tab_goes_through_the_set_up_from_top_to_bottom(gm):
    gm.find("Fighter 1", QComboBox).setFocus()
    visited = []
    for _ in range(6):
        gm.press("Tab")
        visited.append(QApplication.focusWidget().accessibleName())
    assert visited == [
        "Fighter 1's name", "Fighter 1's player", "Fighter 2", "Fighter 2's name", "Fighter 2's player", "Lethal",
    ]  # fmt: skip


def test_every_command_has_keys_of_its_own_and_is_listed_in_help(gm):
    items = [item for menu in MENUS.values() for item in menu if item]
    keys = Counter(QKeySequence(each).toString() for item in items for each in item.keys.split("|"))
    assert "" not in keys and max(keys.values()) == 1
    gm.press("Shift+F1")
    assert all(item.text.rstrip("…") in gm.sees() for item in items)
    gm.press("Escape")


def test_the_round_menu_offers_what_the_wizard_does(gm):
    gm.take_up(duel_of(JON_FIRST))
    menu = next(action for action in gm.window.menuBar().actions() if action.text() == "&Round").menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "Wait\tW").trigger()
    assert gm.duel.log[-1] == Choose(0, "wait")


def luminance(code):
    colour = QColor(code)
    parts = (colour.redF(), colour.greenF(), colour.blueF())
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colours", [theme.DARK, theme.LIGHT], ids=lambda colours: colours.name)
def test_all_text_has_a_contrast_of_four_and_a_half(colours):
    styles = ("text", "muted", "accent", "side0", "side1", "side2", "side3", "harm", "help", "special")
    grounds = ("window", "panel", "well", "chip", "harm_wash", "special_wash")
    pairs = [(style, ground) for style in styles for ground in grounds]
    for style, ground in [*pairs, *(("on_fill", fill) for fill in ("accent", "side0", "side1", "side2", "side3"))]:
        darker, lighter = sorted(luminance(getattr(colours, name)) for name in (style, ground))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (style, ground)


def test_the_theme_and_the_text_size_change_by_key_and_are_remembered(gm):
    small = gm.find("Start the duel").width()
    gm.press("Ctrl+Shift+T", "Ctrl+=", "Ctrl+=")
    gm.restart()
    assert gm.window.grab().toImage().pixelColor(2, 300) == QColor(theme.LIGHT.window)
    assert gm.find("Start the duel").width() > small


def test_the_window_remembers_its_size(gm):
    gm.window.resize(720, 560)
    gm.size = None
    gm.restart()
    assert gm.window.size().toTuple() == (720, 560)


def test_about_gives_the_version_the_folder_and_the_authors(gm):
    gm.press("Ctrl+F1")
    assert all(words in gm.sees() for words in ("Duel Sheet 1.", str(gm.folder), "Joe Pombo", "High Executor Bolsar"))
    gm.click("Licences…")
    assert "Bitstream" in gm.find("Licence text").toPlainText()
    gm.press("Escape", "Escape")
