"""A knockout's bracket cut into parts that each fit a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from engine.club.tournaments.names import Round, Schedule
from engine.report.tournament.bracket_layout import BoxSizes, Tree

_DOUBLE_TITLES = {"winners": "Winners' bracket", "losers": "Losers' bracket", "final": "The finals"}
_UNIT = BoxSizes(caption=1, row=0, gap_down=0)  # with these sizes a tree's height is its number of lines


@dataclass(frozen=True)
class Part:
    title: str
    rounds: tuple[Round, ...]  # a column each
    roots: tuple[str, ...]  # its matches whose winners go on to another part, or to none
    lines: int  # how many boxes high it is


def bracket_parts(schedule: Schedule, columns: int, lines: int) -> list[Part]:
    """The earliest rounds first, and then from the top. `lines` is at least 2 to the power of `columns` − 1.

    The match for third place is in none.
    """
    double = any(each.section == "final" for each in schedule.rounds)
    parts: list[Part] = []
    for section, title in _DOUBLE_TITLES.items():
        rounds = [each for each in schedule.rounds if each.section == section]
        cut = list(_cut(rounds, columns, lines)) if rounds else []
        for number, piece in enumerate(cut, 1):
            which = f", part {number} of {len(cut)}" * (len(cut) > 1)
            parts.append(Part((title if double else "The bracket") + which, *piece))
    return parts


def _cut(rounds: Sequence[Round], columns: int, lines: int) -> Iterator[tuple[tuple[Round, ...], tuple[str, ...], int]]:
    whole = Tree(rounds, [rounds[-1].matches[0].id], _UNIT)
    onward = {line.source: line.target for line in whole.connectors}
    for start in range(0, len(rounds), columns):
        band = tuple(rounds[start : start + columns])
        inside = {match.id for each in band for match in each.matches}
        roots = sorted((key for key in inside if onward.get(key) not in inside), key=lambda key: whole.boxes[key].y)
        heights = [round(Tree(band, [root], _UNIT).next_y) for root in roots]
        even = sum(heights) / ceil(sum(heights) / lines)
        while roots:
            sums = list(accumulate(heights))
            count = max(1, sum(total <= lines and total - own < even for total, own in zip(sums, heights, strict=True)))
            yield band, tuple(roots[:count]), sums[count - 1]
            roots, heights = roots[count:], heights[count:]
