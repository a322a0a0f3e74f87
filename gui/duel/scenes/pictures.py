"""The parts of a scene that are not words: dice, portraits and bars."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from engine.presentation.models import Card, Die, Finding
from engine.words import figure, signed
from gui.duel.scenes.blocks import Block, TextLine
from gui.duel.scenes.cast import Member
from gui.duel.score_bar import paint_score_bar
from gui.widgets import theme
from gui.widgets.drawing import CENTRE, TextStyle, die_face, rounded, write
from gui.widgets.portrait import paint_portrait
from gui.widgets.theme import px

_LEAVES = 8  # pairs, on each branch of the wreath


class ShownDie(NamedTuple):
    die: Die | None  # None while it is owed
    finding: Finding | None = None
    counts: bool = True


def finding_style(finding: Finding, size: int) -> TextStyle:
    return TextStyle(size, "text" if finding.tone == "plain" else finding.tone, bold=True)


@dataclass(frozen=True)
class Dice(Block):
    """One fighter's, in a row. `lines` below them hold each one's sum, and then what came of it."""

    throws: Sequence[ShownDie]
    sides: int
    colour: str
    lines: int = 0
    slots: int = 1  # they are sized as if there were so many, to match another fighter's
    largest: int = 120
    least: int = 40  # with 0, they are left out where there is no room to read them

    def _pitch(self, width: float) -> float:
        return min(px(self.largest), width / max(self.slots, len(self.throws)))

    def height(self, width: float) -> float:
        return min(px(self.least), self._pitch(width)) + px(16) * self.lines

    def growth(self, width: float) -> float:
        return max(0, self._pitch(width) - px(self.least))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        size = min(self._pitch(box.width()), box.height() - px(16) * self.lines)
        if not self.least and size < px(24):
            return
        pitch = min(box.width() / max(self.slots, len(self.throws)), max(size * 1.1, px(90) * bool(self.lines)))
        for place, (die, finding, counts) in enumerate(self.throws):
            middle = box.center().x() + (place - (len(self.throws) - 1) / 2) * pitch
            face, solid = (str(die.natural), die.good and counts) if die else ("?", False)
            centre, sides = QPointF(middle, box.top() + size / 2), die.sides or self.sides if die else self.sides
            die_face(painter, centre, size, sides, face, self.colour if counts else "edge", solid)
            line = QRectF(middle - pitch / 2 + 2, box.top() + size, pitch - 4, px(16))
            if self.lines and die and counts and (working := _working(die)):
                write(painter, line, working, TextStyle(12, "muted"), CENTRE)
            if self.lines > 1 and finding and counts:
                write(painter, line.translated(0, px(16)), finding.text, finding_style(finding, 14), CENTRE)

    def spoken(self) -> Iterator[str]:
        yield ", ".join(str(throw.die) for throw in self.throws if throw.die)


def _working(die: Die) -> str:
    return f"{signed(die.bonus)} = {figure(die.total)}" if die.bonus else ""


@dataclass(frozen=True)
class FighterPortrait(Block):
    """A fighter's portrait."""

    member: Member
    least: int = 40
    most: int = 40
    wreath: bool = False  # for a winner
    faded: bool = False

    def height(self, width: float) -> float:
        return min(width, px(self.least))

    def growth(self, width: float) -> float:
        return min(width, px(self.most)) - self.height(width)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        size = min(box.width(), box.height())
        radius = size * (0.34 if self.wreath else 0.5)
        disc = QRectF(box.center() - QPointF(radius, radius), box.center() + QPointF(radius, radius))
        if self.wreath:
            _paint_wreath(painter, box.center(), size)
        paint_portrait(painter, disc, self.member.portrait, self.member.colour, faded=self.faded)


@dataclass(frozen=True)
class FighterTile(Block):
    """A portrait beside a few lines. It is one block, as a party has 24 of them to draw at a key."""

    member: Member
    lines: Sequence[TextLine]
    fill: str
    edge: str = ""
    faded: bool = False

    def height(self, width: float) -> float:
        return sum(line.height(width) for line in self.lines) + px(6)

    def growth(self, width: float) -> float:
        return px(24)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        rounded(painter, box, px(8), self.fill, self.edge, 1.2)
        pad = px(5)
        size = min(box.height() - 2 * pad, box.width() / 4)
        disc = QRectF(box.left() + pad, box.center().y() - size / 2, size, size)
        paint_portrait(painter, disc, self.member.portrait, self.member.colour, faded=self.faded)
        left, heights = disc.right() + px(8), [line.height(0) for line in self.lines]
        top, width = box.center().y() - sum(heights) / 2, box.right() - pad - left
        for line, height in zip(self.lines, heights, strict=True):
            line.paint(painter, QRectF(left, top, width, height))
            top += height

    def spoken(self) -> Iterator[str]:
        return (line.text for line in self.lines)


def _paint_wreath(painter: QPainter, centre: QPointF, size: float) -> None:
    leaf = QPainterPath()
    leaf.quadTo(5, -3.6, 11.5, 0)
    leaf.quadTo(5, 3.6, 0, 0)
    painter.save()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("accent"))
    painter.translate(centre)
    painter.scale(size / 100, size / 100)
    for _ in ("right", "left"):
        for pair in range(_LEAVES):
            angle = 86 - 17 * pair
            for lean in (-58, -118):
                painter.save()
                painter.translate(42 * math.cos(math.radians(angle)), 42 * math.sin(math.radians(angle)))
                painter.rotate(angle + lean)
                painter.drawPath(leaf)
                painter.restore()
        painter.scale(-1, 1)
    painter.restore()


@dataclass(frozen=True)
class Bar(Block):
    card: Card | None  # None leaves its place empty
    colour: str
    thickness: int = 7

    def height(self, width: float) -> float:
        return px(self.thickness)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        if self.card:
            paint_score_bar(painter, box, self.card, self.colour)
