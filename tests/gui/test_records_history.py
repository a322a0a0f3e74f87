"""Sorted and filtered standings, a fighter's history, and head-to-head."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.duel.amendments import Amendment
from engine.rules.entries import Adjust, Concede
from tests.duels import JON_FIRST, custom_duel, duel_of
from tests.gui.forms import faults_of_fit, unnamed_controls
from tests.gui.stored import bout, cells, open_records
from tests.pdfs import pdf_text
from tests.rule_sets import plain_set


@pytest.fixture
def season(gm):
    results = [("Jon", "Sally", "Mira"), ("Sally", "Jon", "Mira"), ("Jon", "Sally", "Odo"), ("Jon", "Pip", "odo")]
    duels = [bout(*pair, gm=by, started=f"2026-03-0{day}T20:00") for day, (*pair, by) in enumerate(results, 1)]
    open_records(gm, *duels, bout("Wren", "Pip", game="bolsar", gm="Mira", started="2026-04-01T20:00"))


def click_heading(gm, column):
    header = gm.find("Standings").horizontalHeader()
    at = QPoint(header.sectionViewportPosition(column) + 20, 10)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)


def test_sorting_keeps_each_fighters_rank(gm, season):
    gm.press("Ctrl+L")
    rows = [cells(gm, "Standings", column) for column in (0, 1, 4, 5)]
    assert list(map(" ".join, zip(*rows, strict=True))) == [
        "1 Jon 75% Won 2",
        "2 Wren 100% Won 1",
        "3 Sally 33% Lost 1",
        "4 Pip 0% Lost 2",
    ]
    click_heading(gm, 4)
    assert cells(gm, "Standings", 0) == ["2", "1", "3", "4"]
    click_heading(gm, 4)
    assert cells(gm, "Standings", 0) == ["4", "3", "1", "2"]
    gm.select("Sort by", "By fighter")
    assert cells(gm, "Standings", 1) == ["Jon", "Pip", "Sally", "Wren"]


def test_the_list_and_the_standings_share_their_filters_and_the_pdf_names_them(gm, season, tmp_path):
    gm.select("GM", "GM odo")
    gm.select("Game", "Vega")
    assert len(cells(gm)) == 2
    gm.press("Ctrl+L")
    assert cells(gm, "Standings", 1) == ["Jon", "Pip", "Sally"]
    gm.click("Save PDF…")
    gm.choose_file(tmp_path / "table.pdf")
    assert "Vega duel · All time · GM odo" in pdf_text((tmp_path / "table.pdf").read_bytes())
    gm.select("Game", "Bolsar")
    gm.click("Count all duels")
    gm.select("Period", "Between two dates")
    gm.fill("From", "2026-04-01")
    gm.fill("To", "")
    gm.press("Esc")
    assert cells(gm) == ["Wren"] and gm.find("From").text() == "2026-04-01"


def test_each_rule_set_and_quest_fights_can_be_picked_out(gm, season):
    for name, loser in (("Deathroll", 0), ("First to three", 1)):
        gm.store.duels.save(custom_duel(plain_set(name=name), Concede(loser, "yield")))
    gm.store.duels.save(bout("Maelis", "Pip", stakes="quest"))
    gm.press("Ctrl+L")
    for game, first in (("Deathroll", "Bryn"), ("First to three", "Ash"), ("Quest fights", "Maelis")):
        gm.select("Game", game)
        assert cells(gm, "Standings", 1)[0] == first and f"{game} · All time · 2 fighters" in gm.sees()
    gm.select("Game", "All but quest fights")
    assert "Maelis" not in cells(gm, "Standings", 1)


def test_a_tournament_narrows_the_list_and_the_standings_until_it_is_deleted(gm, season):
    results = (MatchResult("W1-1", (0, 1), duel=gm.store.duels.records()[0].id),)
    cup = gm.store.tournaments.save(Tournament("Spring cup", "knockout", (Entrant("Wren"), Entrant("Pip")), results))
    gm.select("In tournament", "Spring cup")
    assert cells(gm) == ["Wren"]
    gm.press("Ctrl+L")
    assert "Spring cup · All time · 2 fighters" in gm.sees()
    gm.store.tournaments.delete(cup.id)
    assert len(cells(gm, "Standings")) == 4


def test_enter_on_a_fighter_shows_their_history_and_any_opponent(gm, season):
    gm.press("Ctrl+L", "Enter")
    assert "3 wins, 1 loss in 4 duels. Won the last 2 duels. The longest winning streak is 2 wins." in gm.sees()
    assert cells(gm, "History", 1) == ["Pip", "Sally", "Sally", "Sally"]
    gm.select("Against", "Sally: 2 wins, 1 loss")
    assert "Jon leads Sally 2–1." in gm.sees() and cells(gm, "History", 2) == ["Won", "Lost", "Won"]
    gm.select("GM", "GM Mira")
    assert "Jon and Sally are tied at 1–1." in gm.sees()
    gm.select("Fighter", "Wren")
    gm.select("Against", "Jon: not met")
    assert "Wren and Jon have not met" in gm.sees()


def test_back_returns_by_the_way_that_was_taken(gm, season):
    gm.press("Ctrl+L", "Down", "Enter")
    gm.click("Open the duel")
    assert "Wren v Pip" in gm.sees()
    for table in ("History", "Standings", "Duels"):
        gm.press("Esc")
        assert gm.find(table)


def test_records_tell_a_yield_from_a_knockout_and_mark_a_correction(gm):
    felled = duel_of(JON_FIRST, Adjust(1, "hp", -100, "a blow"), stakes="non_lethal", started="2026-03-02T20:00")
    open_records(gm, replace(felled, amendments=(Amendment("correction"),)), bout(started="2026-03-01T20:00"))
    model = gm.find("Duels").model()
    endings = [model.index(row, 5).data().split("\n")[1] for row in range(2)]
    assert endings == ["Knockout in round 1 · corrected", "Yield in round 1"]
    gm.select("Show", "Corrected")
    assert cells(gm, column=0) == ["2026-03-02"]
    gm.select("Show", "All duels")
    gm.fill("Search the records", "yield")
    assert cells(gm, column=0) == ["2026-03-01"]


def test_the_standings_and_a_history_fit_a_narrow_window_with_large_text(gm, season):
    gm.session.change_settings(text_percent=150)
    gm.window.resize(683, 700)
    for key in ("Ctrl+L", "Enter"):
        gm.press(key)
        assert not faults_of_fit(gm, 683)
    assert not unnamed_controls(gm)
