"""What the drawings of a knockout and of a round robin share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.presentation.portrait import Portrait
from gui.widgets.drawing import TextStyle
from gui.widgets.portrait import colour_for, paint_portrait

Spot = tuple[int, int]  # a column, and a place down it: where a match can be picked
NAME = TextStyle(12)
WINNERS_NAME = TextStyle(12, bold=True)
_UNCUT_LENGTH = 36  # a longer name may be cut short


class Drawing(ABC):
    """Its top left corner is at (0, 0). It paints no background of its own; "panel" suits it."""

    size: QSizeF

    def __init__(self, bracket: Bracket, portraits: Sequence[Portrait]) -> None:
        self.bracket, self.portraits = bracket, portraits
        self.next_match = bracket.ready[0] if bracket.ready else None

    @abstractmethod
    def paint(self, painter: QPainter, visible: QRectF | None = None, picked: Spot | None = None) -> None:
        """Only what is `visible` is drawn, and headings stay at its edges. Without it, the whole is drawn."""

    @abstractmethod
    def spot_of(self, match_id: str) -> Spot | None: ...

    @abstractmethod
    def match_at(self, spot: Spot) -> Match: ...

    @abstractmethod
    def rect_of(self, spot: Spot) -> QRectF: ...

    @abstractmethod
    def spot_at(self, point: QPointF, visible: QRectF) -> Spot | None: ...

    @abstractmethod
    def moved(self, spot: Spot, across: int, down: int) -> Spot:
        """The spot so many steps away, or the last before the edge."""

    @abstractmethod
    def covered(self, visible: QRectF) -> QSizeF:
        """How much of the left and the top of what is visible lies under headings."""

    def paint_entrant(self, painter: QPainter, box: QRectF, who: int, *, faded: bool = False) -> None:
        """Their portrait, in the colour that they have on the roster."""
        entrant = self.bracket.tournament.entrants[who]
        paint_portrait(painter, box, self.portraits[who], colour_for(entrant.character or entrant.name), faded=faded)

    def _widest_name(self, style: TextStyle) -> int:
        return max(style.width(entrant.name[:_UNCUT_LENGTH]) for entrant in self.bracket.tournament.entrants)


def clamped(number: int, count: int) -> int:
    return max(0, min(count - 1, number))
