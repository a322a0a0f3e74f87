"""Wherever a fighter is shown, their picture is; their notes never are."""

import pytest
from PIL import Image, ImageQt
from PySide6.QtWidgets import QApplication

from gui.duel.cards import CardView
from tests import quests
from tests.gui.tournament_steps import open_page
from tests.pictures import plain, portrayed
from tests.tournaments import tournament

VIOLET, LIME = (140, 0, 255), (130, 255, 0)  # no theme has them


@pytest.fixture
def gm(gm):
    gm.store.roster.save(portrayed(gm.store, quests.BRANNOC, plain(VIOLET, kind="PNG"), notes="Secretly a dragon"))
    gm.store.roster.monsters.save(portrayed(gm.store, quests.GOBLIN, plain(LIME, kind="PNG")))
    return gm


def pictures_in(image):
    pixels: Image.Image = ImageQt.fromqimage(image).convert("RGB")
    found = {colour for count, colour in pixels.getcolors(2**20) if count > 60}
    return found & {VIOLET, LIME}


def pictures_on(widget):
    return pictures_in(widget.grab().toImage())


def fight(goblins):
    return quests.fight([quests.character(quests.BRANNOC)], [quests.monsters(quests.GOBLIN, goblins)])


@pytest.mark.parametrize("goblins", [1, 3, 23])
def test_the_cards_and_the_players_screen_have_them(gm, goblins):
    gm.take_up(fight(goblins))
    gm.press("F5")
    gm.window.players_screen.resize(1920, 1080)
    cards = [each for each in gm.window.findChildren(CardView) if each.isVisible()] or [gm.window.play().board]
    assert set().union(*map(pictures_on, cards)) == pictures_on(gm.window.players_screen) == {VIOLET, LIME}
    assert "dragon" not in gm.window.players_screen.accessibleDescription() + gm.sees()
    gm.press("Ctrl+2")
    gm.store.roster.save(quests.BRANNOC)
    assert pictures_on(gm.window.players_screen) == {LIME}
    gm.press("Ctrl+1")
    assert pictures_on(gm.window) == {LIME}


def test_the_set_up_has_them(gm):
    gm.select("Fighter 1", "Brannoc")
    assert VIOLET in pictures_on(gm.window)


def test_an_old_duel_in_records_and_its_printed_record_have_them(gm, tmp_path):
    gm.take_up(quests.played_on(fight(1)))
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "record.pdf")
    assert (tmp_path / "record.pdf").read_bytes().count(b"/DCTDecode") == 2
    gm.press("Ctrl+3", "Down", "Enter")
    assert pictures_on(gm.window) == {VIOLET, LIME}


@pytest.mark.parametrize("system", ["knockout", "round_robin"])
def test_a_bracket_has_them_on_both_screens_and_as_a_picture(gm, system):
    gm.store.roster.save(portrayed(gm.store, quests.BRANNOC, plain(VIOLET, kind="PNG"), player=""))
    open_page(gm, tournament(4, system))
    gm.press("F5", "Alt+F12")
    shown = gm.find("Bracket"), gm.window.players_screen
    assert [*map(pictures_on, shown), pictures_in(QApplication.clipboard().image())] == [{VIOLET}] * 3
    gm.press("Ctrl+2")
    gm.store.roster.save(portrayed(gm.store, quests.BRANNOC, plain(LIME, kind="PNG"), player=""))
    gm.press("Ctrl+6")
    assert [*map(pictures_on, shown)] == [{LIME}] * 2
