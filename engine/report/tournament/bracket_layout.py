"""Where a knockout's boxes, lines and round names go. Lengths are in the caller's unit, and y runs downward."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.club.tournaments.models import Tournament
from engine.club.tournaments.names import NamedMatch, Round, Schedule, schedule_of

Point = tuple[float, float]


@dataclass(frozen=True)
class BoxSizes:
    """A box is a caption, with the match's name and state, over a row for each side."""

    width: float = 200
    caption: float = 16
    row: float = 22
    gap_across: float = 32
    gap_down: float = 12
    heading: float = 30

    @property
    def height(self) -> float:
        return self.caption + 2 * self.row


@dataclass(frozen=True)
class Box:
    match: NamedMatch
    x: float
    y: float
    column: int
    in_losers: bool


@dataclass(frozen=True)
class Heading:
    """As wide as a box, and `BoxSizes.heading` high."""

    text: str
    x: float
    y: float
    column: int
    in_losers: bool


@dataclass(frozen=True)
class Connector:
    """The way of a match's winner to their next match."""

    source: str
    target: str
    points: tuple[Point, ...]


@dataclass(frozen=True, eq=False)
class BracketLayout:
    sizes: BoxSizes
    width: float
    height: float
    headings: tuple[Heading, ...]
    boxes: dict[str, Box]  # by match id
    connectors: tuple[Connector, ...]


def bracket_layout(tournament: Tournament, sizes: BoxSizes) -> BracketLayout:
    """It follows from the set-up alone. A bye has no box, and the losers' bracket lies below the winners'."""
    return _layout(schedule_of(tournament), sizes)


@lru_cache(maxsize=8)
def _layout(schedule: Schedule, sizes: BoxSizes) -> BracketLayout:
    upper = [each for each in schedule.rounds if each.section in ("winners", "final")]
    lower = [each for each in schedule.rounds if each.section == "losers"]
    headings: list[Heading] = []
    boxes: dict[str, Box] = {}
    connectors: list[Connector] = []
    top = 0.0
    for rounds in filter(None, (upper, lower)):
        step, in_losers = sizes.width + sizes.gap_across, rounds is lower
        headings += [Heading(each.name, column * step, top, column, in_losers) for column, each in enumerate(rounds)]
        tree = Tree(rounds, [rounds[-1].matches[0].id], sizes, top + sizes.heading, in_losers)
        boxes |= tree.boxes
        connectors += tree.connectors
        top = tree.next_y + sizes.heading / 2
    for third in (each.matches[0] for each in schedule.rounds if each.section == "third"):
        final = boxes[upper[-1].matches[0].id]
        boxes[third.id] = Box(third, final.x, final.y + sizes.height + 3 * sizes.gap_down, final.column, False)
    width = max(box.x for box in boxes.values()) + sizes.width
    height = max(box.y for box in boxes.values()) + sizes.height
    return BracketLayout(sizes, width, height, tuple(headings), boxes, tuple(connectors))


class Tree:
    """Matches that nothing feeds take a line each, from the top. Any other is level with the middle of its feeders."""

    def __init__(
        self, rounds: Sequence[Round], roots: Sequence[str], sizes: BoxSizes, top: float = 0, in_losers: bool = False
    ) -> None:
        """It holds the matches `roots`, and all in these rounds that lead to them."""
        self.boxes: dict[str, Box] = {}
        self.connectors: list[Connector] = []
        self.next_y = top
        self._sizes, self._in_losers = sizes, in_losers
        self._matches = {match.id: (match, column) for column, each in enumerate(rounds) for match in each.matches}
        for root in roots:
            self._place(root)

    def _place(self, match_id: str) -> Box:
        (match, column), sizes = self._matches[match_id], self._sizes
        fed_by = (each.match for each in match.sources if each.kind == "winner" and each.match in self._matches)
        feeders = [self._place(each) for each in fed_by]
        if feeders:
            y = sum(feeder.y for feeder in feeders) / len(feeders)
        else:
            y, self.next_y = self.next_y, self.next_y + sizes.height + sizes.gap_down
        box = self.boxes[match_id] = Box(match, column * (sizes.width + sizes.gap_across), y, column, self._in_losers)
        middle, bend = sizes.caption + sizes.row, box.x - sizes.gap_across / 2
        for feeder in feeders:
            start, end = feeder.y + middle, y + middle
            points = (feeder.x + sizes.width, start), (bend, start), (bend, end), (box.x, end)
            self.connectors.append(Connector(feeder.match.id, match_id, points))
        return box
