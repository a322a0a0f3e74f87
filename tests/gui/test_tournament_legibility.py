"""Long names, narrow windows and the pointer, on the pages of a tournament night."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from engine.club.tournaments.models import Entrant
from gui.widgets.theme import px
from tests.characters import vega_character
from tests.gui.stored import bout, cells, open_records
from tests.gui.tournament_steps import give_up, open_page, type_result
from tests.tournaments import tournament

BRANNOC, WULFRIC = "Brannoc Ironjaw of the Ninefold", "Wulfric Hammerhand the Younger"


def test_a_cross_table_keeps_its_names_in_sight_in_a_narrow_window_and_has_a_key(gm):
    gm.window.resize(700, 700)
    entrants = tuple(Entrant(f"{WULFRIC} {number}") for number in range(8))
    open_page(gm, replace(tournament(8, "round_robin"), entrants=entrants))
    canvas = gm.find("Bracket")
    gm.press("Left", *["Right"] * 8)
    names = QRect(0, px(30), px(250), px(34) * 8)
    at_the_end = canvas.viewport().grab(names).toImage()
    bar = canvas.horizontalScrollBar()
    bar.setValue(bar.value() - 90)
    assert bar.value() > 10 and canvas.viewport().grab(names).toImage() == at_the_end
    assert "R3 means that they meet in round 3" in gm.sees()
    open_page(gm, tournament(4))
    assert "R3 means" not in gm.sees()


def test_a_click_on_a_name_or_its_box_ticks_it_once_and_a_long_row_wraps(gm):
    gm.store.roster.save(vega_character(BRANNOC, "b", "Dave"), vega_character("Pip", "p"))
    gm.window.resize(1280, 700)
    gm.press("Ctrl+E")
    roster, seeds = gm.find("Characters on the roster"), gm.find("Entrants in seed order")
    long, short = (roster.visualItemRect(roster.item(row)) for row in (0, 1))
    assert long.height() > short.height()
    for across, entered in ((120, 1), (120, 0), (16, 1), (16, 0)):
        QTest.mouseClick(roster.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(across, short.center().y()))
        assert seeds.count() == entered


def test_a_new_tournament_opens_from_a_text_field_and_has_the_last_ones_gm(gm):
    open_page(gm, tournament(4))
    gm.press("F", "Ctrl+E")
    assert gm.find("GM").text() == "Mira"
    gm.click("Guild duel")
    assert "For every duel of the tournament." in gm.sees()


def test_all_tournaments_never_leads_to_the_deleted_ones(gm):
    gm.press("Ctrl+6")
    gm.select("Which tournaments", "Deleted")
    open_page(gm, tournament(4))
    gm.click("All tournaments")
    assert cells(gm, "Tournaments", 0) == ["Midwinter cup"]


def test_records_names_only_the_winner_of_two(gm):
    open_records(gm, bout(BRANNOC, WULFRIC))
    assert cells(gm, column=5) == [f"{BRANNOC} wins"]


def test_a_record_names_its_match(gm):
    open_page(gm, tournament(2))
    gm.press("Enter")
    give_up(gm, 1)
    gm.press("Ctrl+3")
    gm.click("Open")
    assert "Midwinter cup · Final · " in gm.sees()


def test_a_correction_makes_room_for_the_results_that_it_sets_aside(gm):
    entrants = tuple(Entrant(f"{WULFRIC} {number}") for number in range(16))
    open_page(gm, replace(tournament(16, third_place=True), name="Midwinter Cup of the Ninefold", entrants=entrants))
    gm.press("Enter")
    give_up(gm, 1)
    gm.press("B")
    for _ in range(15):
        type_result(gm, "1")
    gm.press("Ctrl+1", "F2")
    gm.click("Remove this entry")
    assert "4 later results" in gm.sees()
    assert gm.find("What this changes").height() > px(150)
    assert not gm.find("What this changes").verticalScrollBar().maximum()
    gm.press("Escape")
