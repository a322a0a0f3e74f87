import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from engine.club.tournaments.models import MatchResult
from engine.formats.tournament_file import encode_tournament
from tests.gui.tabbing import missed_by_tab
from tests.gui.tournament_steps import bracket, open_page, picked, type_result
from tests.stores import full_disk
from tests.tournaments import NAMES, played, tournament, with_results


def pick_is_in_sight(gm):
    canvas = gm.find("Bracket")
    spot = canvas.drawing.spot_of(canvas.match.id)
    boxes = [
        canvas.drawing.rect_of(each) for each in (spot, spot[::-1])[: 1 + (canvas.match.fixture.section == "table")]
    ]
    return any(canvas.visible_part().contains(box) for box in boxes)


def test_typed_results_are_undone_and_redone_and_after_a_restart_too(gm):
    open_page(gm, tournament(4))
    for key in "D125":
        type_result(gm, key)
    assert bracket(gm).places == ((0, 2), (1, 3))
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert picked(gm).id == "W1-2" and "Undone. Semi-final 2: Sally beat Ysolde Thornwood." in gm.sees()
    gm.press("Ctrl+Y")
    gm.restart()
    gm.press("Ctrl+6")
    assert picked(gm).pair == (0, 2)
    gm.press("Ctrl+Z")
    assert picked(gm).id == "W1-2"


def test_changing_a_typed_result_first_shows_what_it_sets_aside(gm):
    open_page(gm, played(tournament(4)))
    gm.press("Left", "Home")
    type_result(gm, "2")
    assert "• Final: Brannoc Ironjaw of the Ninefold beat Ysolde Thornwood." in gm.sees()
    gm.press("Enter")
    assert bracket(gm).ready[0].pair == (3, 1)
    gm.click("Show them…")
    assert "so they do not count" in gm.sees()
    gm.press("Escape", "Delete")
    assert [match.id for match in bracket(gm).ready] == ["W1-1"]
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert (bracket(gm).champion, bracket(gm).set_aside) == (0, ())


@pytest.mark.parametrize("system", ["double_knockout", "round_robin"])
def test_any_match_of_128_is_a_few_keys_away_and_stays_in_sight(gm, system):
    open_page(gm, tournament(128, system))
    seen = set()
    for key in ("End", "Right", "Right", "PgUp", "Home", "Down", "Left", "N", "N", *["Right"] * 12):
        gm.press(key)
        seen.add(picked(gm).id)
        assert pick_is_in_sight(gm), key
    assert len(seen) >= 10
    gm.press("F")
    gm.type("wren 97")
    gm.press("Enter")
    assert 96 in picked(gm).pair and pick_is_in_sight(gm) and gm.duel is None
    type_result(gm, "1")
    assert 96 in bracket(gm).tournament.results[0].pair


def test_a_click_picks_a_cell_of_the_cross_table_and_a_draw_is_half_a_point(gm):
    open_page(gm, tournament(5, "round_robin"))
    canvas = gm.find("Bracket")
    point = canvas.drawing.rect_of((3, 2)).center() - canvas.visible_part().topLeft()
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=point.toPoint())
    type_result(gm, "D")
    assert [row.points for row in bracket(gm).table] == [0, 0, 0.5, 0.5, 0]


def test_an_entrant_withdraws_is_renamed_and_a_latecomer_takes_a_bye(gm):
    open_page(gm, tournament(5, results=(MatchResult("W2-2", (1, 2), 1),)))
    gm.click("Entrants…")
    gm.click("Add a latecomer…")
    assert gm.find("Takes the place of").currentText() == f"The bye of {NAMES[0]}"
    gm.type("jon")
    gm.press("Enter")
    assert "Jon is already entered." in gm.sees().replace("jon", "Jon")
    gm.fill("Name", "Late Lucy (Lu)")
    gm.press("Enter")
    gm.click("Add a latecomer…")
    assert "everyone who had a bye has begun their next match" in gm.sees().lower()
    gm.click("Withdraw")
    assert bracket(gm).matches["W1-1"].winner == 5
    gm.click("Undo the withdrawal")
    gm.click("Rename…")
    gm.fill("Name", "<b>Bran")
    gm.press("Enter", "Escape", "Left", "Home")
    assert "<b>Bran v Late Lucy" in gm.sees()


def test_tournaments_are_listed_deleted_and_got_back(gm):
    open_page(gm, played(tournament(2, name="Autumn cup")))
    open_page(gm, tournament(4))
    gm.click("All tournaments")
    assert [row.tournament.name for row in gm.find("Tournaments").rows] == ["Midwinter cup", "Autumn cup"]
    gm.press("Down", "Delete", "Enter")
    assert list(gm.store.tournaments.names().values()) == ["Midwinter cup"]
    gm.select("Which tournaments", "Deleted")
    gm.click("Restore")
    gm.find("Tournaments").setFocus()
    gm.press("Home", *["Down"] * list(gm.store.tournaments.names().values()).index("Autumn cup"), "Enter")
    assert f"{NAMES[0]} wins" in gm.sees()


def open_file(gm, path, content):
    path.write_bytes(content)
    gm.press("Ctrl+O")
    gm.choose_file(path)


def test_an_import_asks_only_where_two_copies_conflict_and_a_bad_file_changes_nothing(gm, tmp_path):
    cup, path = tournament(4, id="cup"), tmp_path / "cup.json"
    open_file(gm, path, encode_tournament(with_results(cup, MatchResult("W1-1", (0, 3), 3))))
    assert picked(gm).id == "W1-2"
    open_file(gm, path, encode_tournament(with_results(cup, MatchResult("W1-1", (0, 3), 1))))
    assert "“results” 1: “winner” must be one of the pair" in gm.sees()
    open_file(gm, path, encode_tournament(played(cup)))
    assert f"Only in your copy: Semi-final 1: Jon beat {NAMES[0]}." in gm.sees()
    gm.click("Keep the file's copy")
    assert (bracket(gm).champion, len(gm.store.tournaments.deleted)) == (0, 1)


def test_a_damaged_file_is_explained_and_mended(gm):
    open_page(gm, played(tournament(2)))
    gm.quit()
    (gm.folder / "books" / "tournaments.json").write_text("")
    gm.launch()
    gm.press("Enter", "Ctrl+6")
    assert gm.duel and "The tournaments cannot be read" in gm.sees()
    gm.click(next(line for line in gm.sees().splitlines() if line.startswith("Use the copy from")))
    assert f"{NAMES[0]} wins" in gm.sees()


def test_a_result_that_cannot_be_saved_does_not_move_the_bracket(gm):
    open_page(gm, tournament(4))
    with full_disk():
        type_result(gm, "1")
    assert "the tournament is as it was" in gm.sees() and picked(gm).id == "W1-1"
    assert not gm.find("Undo").isEnabled()


@pytest.mark.parametrize(("width", "percent"), [(700, 100), (1366, 150)])
def test_the_set_up_and_the_bracket_fit_and_tab_reaches_everything(gm, width, percent):
    gm.session.change_settings(text_percent=percent)
    gm.window.resize(width, 700)
    open_page(gm, tournament(11, name="W" * 80))
    for key in ("N", "Ctrl+F2", "Ctrl+E", "Ctrl+F6"):
        gm.press(key)
        areas = [area for area in gm.window.findChildren(QScrollArea) if area.isVisible()]
        assert gm.window.width() == width and not any(area.horizontalScrollBar().maximum() for area in areas), key
        assert not missed_by_tab(gm.window), key
