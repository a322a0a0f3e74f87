from itertools import pairwise

import pytest

from engine.club.tournaments.bracket import bracket_of
from engine.club.tournaments.models import MatchResult
from engine.club.tournaments.names import schedule_of
from engine.report.tournament import wording
from engine.report.tournament.bracket_layout import BoxSizes, bracket_layout
from engine.report.tournament.cross_table import CrossTable
from tests.tournaments import tournament

SIZES = BoxSizes()


@pytest.mark.parametrize(("system", "third"), [("knockout", True), ("double_knockout", False)])
def test_every_match_has_a_box_and_no_two_overlap(system, third):
    for size in range(2, 129):
        cup = tournament(size, system, third_place=third)
        layout = bracket_layout(cup, SIZES)
        assert layout.boxes.keys() == schedule_of(cup).matches.keys()
        for one, other in pairwise(sorted((box.x, box.y) for box in layout.boxes.values())):
            assert one[0] + SIZES.width < other[0] or one[1] + SIZES.height < other[1]
        assert all(line.points[0][0] < line.points[-1][0] for line in layout.connectors)


def test_rounds_and_the_sides_to_come_are_named_without_the_byes():
    assert [each.name for each in schedule_of(tournament(11, third_place=True)).rounds] == [
        "Round 1",
        "Quarter-finals",
        "Semi-finals",
        "Third-place match",
        "Final",
    ]
    bracket = bracket_of(tournament(5, "double_knockout"))
    assert wording.match_name(bracket.tournament, "L2-1") == "Losers' round 1"
    assert wording.pair_text(bracket, bracket.matches["L2-1"]) == (
        "Loser of winners' round 2, match 2 v Loser of winners' round 1"
    )


def test_a_cross_table_shows_each_match_from_both_sides():
    results = (MatchResult("R1-1", (0, 3), 3), MatchResult("R1-2", (1, 2), draw=True), MatchResult(withdraw=2))
    table = CrossTable(bracket_of(tournament(4, "round_robin", results=results)))
    cells = [[cell and cell.text for cell in (table.cell(who, other) for other in range(4))] for who in range(4)]
    assert cells == [[None, "", "+", "0"], ["", None, "½", ""], ["−", "½", None, "−"], ["1", "", "+", None]]
    assert table.totals(3) == ("2", "0", "0", "2", "1st")
