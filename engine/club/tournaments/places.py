"""The order in which entrants finish."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.club.tournaments.match import Match
from engine.club.tournaments.pairing import GRAND_FINAL, Fixture

Places = tuple[tuple[int, ...], ...]  # the best first; those in one tuple share a place


@dataclass
class TableRow:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    half_points: dict[int, int] = field(default_factory=dict)  # by opponent; whole numbers, so that ties are exact

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2


def table_rows(entrants: int, matches: Iterable[Match]) -> list[TableRow]:
    """A bye is no win."""
    rows = [TableRow() for _ in range(entrants)]
    for match in matches:
        one, other = match.pair
        if match.decided and one is not None and other is not None:
            for who, opponent in ((one, other), (other, one)):
                row, won = rows[who], who == match.winner
                row.won += won
                row.drawn += match.drawn
                row.lost += not (won or match.drawn)
                row.half_points[opponent] = 2 * won + match.drawn
    return rows


def table_places(rows: list[TableRow]) -> Places:
    """By points, and then by the points won among those tied. It serves for the order so far too."""
    places: list[tuple[int, ...]] = []
    for tied in _ranked({who: row.points for who, row in enumerate(rows)}):
        places += _ranked({who: sum(rows[who].half_points.get(other, 0) for other in tied) for who in tied})
    return tuple(places)


def knockout_places(matches: Mapping[str, Match]) -> Places:
    """By the last match that each entrant came to, and whether they won it."""
    double = GRAND_FINAL in matches
    reached: dict[int, tuple[float, bool]] = {}
    for match in matches.values():
        for who in match.entrants:
            reached[who] = _depth(match.fixture, double), who == match.winner
    return _ranked(reached)


def numbered(places: Places) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each place with its number. After two who share the third comes the fifth."""
    number = 1
    for sharing in places:
        yield number, sharing
        number += len(sharing)


def _depth(fixture: Fixture, double: bool) -> float:
    if fixture.section == "third":
        return fixture.round - 0.5
    if not double or fixture.section == "losers":
        return fixture.round
    # Two who both miss a winners' match go out in the losers' round that they would have dropped to.
    return max(1, 2 * fixture.round - 2) if fixture.section == "winners" else 2 * fixture.round


def _ranked(scores: Mapping[int, Any]) -> Places:
    best_first = sorted(set(scores.values()), reverse=True)
    return tuple(tuple(sorted(who for who, score in scores.items() if score == each)) for each in best_first)
