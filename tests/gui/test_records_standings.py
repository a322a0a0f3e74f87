import csv

import pytest
from pypdf import PdfReader

from gui.session import now
from tests.gui.stored import bout, cells, open_records


@pytest.fixture
def standings(gm):
    old = [bout("Jon", "Sally", started=f"2020-05-0{day}T20:00:00") for day in (1, 2)]
    open_records(gm, *old, bout("=1+1", "Jon", started=now().isoformat()), bout("Pip", "Wren", finished=False))
    gm.press("Ctrl+L")


def test_standings_without_duels_say_so(gm):
    gm.press("Ctrl+L")
    assert "No finished duels yet" in gm.sees()
    gm.press("Esc")
    assert "No duels yet" in gm.sees()


def test_standings_follow_the_chosen_period(gm, standings):
    assert cells(gm, "Standings", 1) == ["Jon", "=1+1", "Sally"]
    assert cells(gm, "Standings", 2) == ["2", "1", "0"]
    for period in ("This month", "This year"):
        gm.select("Period", period)
        assert cells(gm, "Standings", 1) == ["=1+1", "Jon"]
    gm.select("Period", "Between two dates")
    gm.fill("From", "2020-05-02")
    gm.fill("To", "2020-05-02")
    assert cells(gm, "Standings", 1) == ["Jon", "Sally"]
    assert cells(gm, "Standings", 2) == ["1", "0"]


def test_the_csv_holds_the_period_on_screen_with_names_as_text(gm, standings, tmp_path):
    gm.select("Period", "This year")
    gm.click("Save CSV…")
    gm.choose_file(tmp_path / "table.csv")
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["name"], row["wins"], row["yields"]) for row in rows] == [("'=1+1", "1", "0"), ("Jon", "0", "1")]


def test_the_printed_standings_name_their_period(gm, standings, tmp_path):
    gm.select("Period", "This year")
    gm.click("Save PDF…")
    gm.choose_file(tmp_path / "table.pdf")
    printed = PdfReader(tmp_path / "table.pdf").pages[0].extract_text()
    assert f"{now().year}-01-01 to {now().year}-12-31" in printed
    assert "Jon" in printed
    assert "Sally" not in printed
