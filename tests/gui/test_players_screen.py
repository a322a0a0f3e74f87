from PySide6.QtWidgets import QWidget

from tests.duels import JON_FIRST, duel_of
from tests.gui.play import type_dice


def test_it_has_no_controls_and_follows_entries_and_undo_without_the_focus(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("F5", "A", "W")
    screen = gm.window.players_screen
    type_dice(gm, "20 2 2 2")
    assert "Jon hits for 20." in screen.accessibleDescription()
    gm.press("Ctrl+Z")
    assert "hits" not in screen.accessibleDescription()
    assert not screen.isActiveWindow() and not screen.findChildren(QWidget)


def test_hidden_scores_change_the_picture_and_are_in_none_of_its_words(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("F5", "A", "W")
    type_dice(gm, "20 2 2 2")
    screen = gm.window.players_screen
    exact = screen.grab().toImage()
    gm.press("Shift+F5")
    assert screen.grab().toImage() != exact
    for _ in range(3):
        assert "80" not in screen.accessibleDescription()
        gm.press("Enter")


def test_it_goes_full_screen_on_request(gm):
    gm.press("F11")
    assert gm.window.players_screen.isFullScreen()


def test_the_rounds_keys_work_from_it(gm):
    gm.take_up(duel_of(JON_FIRST))
    gm.press("F5")
    gm.qtbot.keyClick(gm.window.players_screen, "w")
    assert gm.duel.log[-1].action == "wait"
