"""No name of up to 30 characters is cut on the pages outside play, or in their dialogs."""

import pytest
from PySide6.QtWidgets import QComboBox

from tests.gui.cut_names import LONG, ORDINARY, cut_names
from tests.gui.every_page import IN_PLAY, pages, stock
from tests.gui.stored import bout, open_records

BRACKETS = ("round_robin", "knockout", "double_knockout")


def faults_on(gm, title, names):
    gm.window.banner.hide()
    if field := gm.front.focusWidget():  # one that is being typed in scrolls, and draws a selection twice
        field.clearFocus()
    faults = cut_names(gm.front, names)
    if field:
        field.setFocus()
    return [fault for fault in faults if not (title in BRACKETS and "clipped" in fault)]  # a bracket scrolls sideways


@pytest.mark.parametrize(
    ("size", "percent", "names"),
    [
        ((1366, 768), 100, (*ORDINARY, *LONG)),
        ((683, 1200), 100, (*LONG, *ORDINARY)),
        ((1366, 1600), 200, (*LONG, *ORDINARY)),
        ((700, 2400), 200, (*LONG, *ORDINARY)),
    ],
    ids=["laptop", "narrow", "large text", "narrow with large text"],
)
def test_no_name_is_cut(gm, size, percent, names):
    gm.session.change_settings(text_percent=percent)
    gm.window.resize(*size)
    found = {title: faults_on(gm, title, names) for title in pages(gm, names) if title != IN_PLAY}
    assert not {title: faults for title, faults in found.items() if faults}


def test_an_open_list_of_fighters_is_wide_enough_for_names_and_players(gm):
    gm.window.resize(683, 700)
    stock(gm, (*LONG, *ORDINARY))
    gm.settle()
    box = gm.find("Fighter 1", QComboBox)
    box.showPopup()
    faults = cut_names(box.view().window(), LONG)
    box.hidePopup()
    assert not faults


def test_only_the_rows_that_wrap_are_taller_and_the_last_can_be_reached(gm):
    gm.window.resize(683, 600)
    days = range(1, 29)
    open_records(gm, *(bout(*(LONG if day % 2 else ("Jon", "Pip")), started=f"2026-02-{day:02}T20:00") for day in days))
    gm.settle()
    grid = gm.find("Duels")
    assert grid.rowHeight(0) == grid.row_height < grid.rowHeight(1)
    gm.press("Down", "End")
    assert grid.viewport().rect().contains(grid.visualRect(grid.currentIndex())) and grid.currentIndex().row() == 27
