"""A change of theme or text size restyles what is in sight at once, and all else as it is shown."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from tests.duels import JON_FIRST, duel_of
from tests.gui.styling import wrongly_styled

PAGES = [f"Ctrl+{number}" for number in range(1, 7)]


class Restyled(QObject):
    def __init__(self, parent):
        super().__init__(parent)
        self.count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.StyleChange
        return False


@pytest.mark.parametrize("change", [{"theme": "light"}, {"text_percent": 150}])
def test_pages_that_are_out_of_sight_add_nothing_to_a_change(gm, change):
    def restyled_by_the_change():
        gm.session.change_settings(theme="dark", text_percent=100)
        gm.settle()
        counter = Restyled(gm.window)
        QApplication.instance().installEventFilter(counter)
        gm.session.change_settings(**change)
        QApplication.instance().removeEventFilter(counter)
        return counter.count

    gm.take_up(duel_of(JON_FIRST))
    alone = restyled_by_the_change()
    gm.press(*reversed(PAGES))
    assert 0 < restyled_by_the_change() <= alone


def test_each_page_looks_as_if_the_app_had_started_in_the_new_look(gm):
    def pictures(player):
        for page in PAGES:
            player.press(page)
            player.window.setFocus()  # no blinking cursor
            player.settle()
            assert not wrongly_styled()
            yield player.window.grab().toImage()

    gm.session.change_settings(theme="dark", text_percent=200)
    gm.press(*PAGES)
    gm.session.change_settings(theme="light", text_percent=100)
    changed = list(pictures(gm))
    gm.restart()
    assert [page for page, one, other in zip(PAGES, changed, pictures(gm), strict=True) if one != other] == []


def test_a_dialog_that_is_open_follows_the_change(gm):
    gm.press("F1")
    gm.session.change_settings(theme="light", text_percent=130)
    assert gm.dialogs() and not wrongly_styled()
    gm.dialogs()[0].reject()
