"""The keys work on any layout. tests/packaging/test_real_keyboards.py presses real ones."""

from functools import partial

import pytest
from PySide6.QtGui import QGuiApplication

from engine.rules.entries import Choose
from gui.widgets.keyboard_layouts import key_name, standard_character
from tests.duels import JON_FIRST, duel_of, fighter, swings
from tests.gui.keyboards import LAYOUTS, NOT_LATIN, PLATFORMS, QWERTY, key_event, press_places
from tests.gui.play import start, step
from tests.gui.tournament_steps import bracket, open_page
from tests.parties import IN_ORDER, attack, party_of
from tests.tournaments import tournament


@pytest.fixture(params=PLATFORMS)
def platform(request, monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: request.param)
    return request.param


@pytest.fixture
def press(gm, platform):
    return partial(press_places, gm, platform)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_latin_layout_goes_by_its_letters_and_any_other_by_place(platform, layout):
    wanted = (QWERTY if layout in NOT_LATIN else QWERTY[:10] + LAYOUTS[layout][10:]).upper()
    assert "".join(key_name(key_event(platform, layout, place)) for place in QWERTY) == wanted
    assert "".join(standard_character(key_event(platform, layout, place, ctrl=True)) for place in QWERTY) == wanted


def test_a_round_is_declared_and_undone_and_the_pages_turn(gm, press):
    gm.take_up(duel_of(JON_FIRST))
    for layout, place in {"ru": "a", "gr": "a", "il": "a", "fr": "q"}.items():
        press(layout, place)
        assert gm.duel.log[1:] and isinstance(gm.duel.log[-1], Choose)
        press(layout, "w" if layout == "fr" else "z", ctrl=True)
        assert len(gm.duel.log) == 1
    press("fr", "a")  # it is printed Q
    assert len(gm.duel.log) == 1
    press("fr", "2", ctrl=True)
    assert gm.find("Roster").isChecked()


def test_dice_are_typed_on_azerty_without_shift_and_a_name_keeps_its_accent(gm, press):
    fighters = [fighter("Jon"), fighter("Sally")]
    gm.take_up(duel_of(JON_FIRST, swings(0), Choose(1, "defend"), fighters=fighters))
    press("fr", "16")
    gm.type(" ")
    press("fr", "20")
    gm.type(" )1 Ren")
    press("fr", "2")
    assert gm.find("Jon's dice").text() == "16 20 -1 René"


def test_a_free_roll_is_typed_on_any_layout(gm, press):
    gm.take_up(duel_of(JON_FIRST))
    press("ru", "d", ctrl=True)
    press("ru", "2d")
    press("fr", "661")
    assert gm.find("Free roll").text() == "2d6-1"


def test_words_are_typed_as_they_are_and_can_be_selected(gm, press):
    start(gm, "Bolsar duel")
    gm.press("Ctrl+T")
    press("ru", "lf")
    press("fr", "2")
    field = gm.window.focusWidget()
    press("ru", "a", ctrl=True)
    assert field.selectedText() == "даé"


def test_a_party_declares_aims_and_has_the_monsters_roll(gm, press):
    gm.take_up(party_of(IN_ORDER))
    press("fr", "2")
    assert gm.duel.log[-1].target == attack(0, 3).target
    while step(gm) < 4:
        gm.press("3" if gm.duel.game.monsters[gm.duel.prompt.who] else "1")
    press("fr", "1")
    press("ru", "m")
    assert gm.window.play().tray.field.text() == "1"
    assert all(gm.duel.draft.held[2:])


def test_a_tournament_result_is_typed_and_an_entrant_looked_for(gm, press):
    open_page(gm, tournament(4))
    press("gr", "r")
    press("fr", "2")
    assert len(bracket(gm).ready) == 1
    press("il", "f")
    assert gm.window.focusWidget().accessibleName() == "Find an entrant"
