"""What a page is built from: blocks of text and strokes, measured in points from their top left corner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from engine.report.pdf.text_layout import Span, Style, TextLine, shortened, wrapped

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]

_SHARE_OF_SLACK = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Stroke(NamedTuple):
    points: Sequence[Point]
    weight: float
    grey: float = 0.0
    dashed: bool = False


class Box(NamedTuple):
    width: float
    height: float
    weight: float = 0.0  # of its outline
    fill: float | None = None
    radius: float = 0.0


class Picture(NamedTuple):
    """A square JPEG, drawn round."""

    jpeg: bytes
    size: float


Shape = TextLine | Stroke | Box | Picture


@dataclass
class Block:
    """It is never split between pages."""

    height: float = 0.0
    parts: list[tuple[float, float, "Block | Shape"]] = field(default_factory=list)
    gap: float = 0.0  # above it, unless it opens a page
    with_next: bool = False
    header: "Block | None" = None  # goes above it when it opens a page

    def put(self, part: "Block | Shape", x: float = 0.0, y: float = 0.0) -> Self:
        self.parts.append((x, y, part))
        return self

    def add(self, block: "Block", x: float = 0.0, gap: float = 0.0) -> Self:
        """Puts a block below what is there, and grows to hold it."""
        top = self.height + gap + block.gap
        self.height = top + block.height
        return self.put(block, x, top)

    def rule(self, left: float, right: float, y: float, weight: float = 0.5, grey: float = 0.0) -> Self:
        return self.put(Stroke(((left, y), (right, y)), weight, grey))


def stacked(blocks: Iterable[Block], gap: float = 0.0) -> Block:
    stack = Block(gap=gap)
    for block in blocks:
        stack.add(block)
    return stack


def side_by_side(placed: Iterable[tuple[float, Block]], gap: float = 0.0) -> Block:
    row = Block(gap=gap)
    for x, block in placed:
        row.put(block, x)
        row.height = max(row.height, block.height)
    return row


def unsplit_if_short(blocks: list[Block], tallest: float) -> list[Block]:
    """Keeps them on one page, unless together they are taller than that."""
    if sum(block.height for block in blocks) <= tallest:
        for block in blocks[:-1]:
            block.with_next = True
    return blocks


def flagged(blocks: list[Block]) -> list[Block]:
    """With a bar down their left edge."""
    return [block.put(Box(2, block.height, fill=0)) for block in blocks]


def of_lines(lines: Iterable[TextLine], width: float, align: Align = "left") -> Block:
    block = Block()
    for line in lines:
        share = _SHARE_OF_SLACK["right" if line.flush_right and align == "left" else align]
        block.put(line, (width - line.width) * share, block.height)
        block.height += line.height
    return block


def rich(spans: Sequence[Span], width: float, align: Align = "left") -> Block:
    return of_lines(wrapped(spans, width), width, align)


def text(words: str, style: Style, width: float, align: Align = "left") -> Block:
    return rich([(words, style)], width, align)


def label(words: str, style: Style, width: float, align: Align = "left") -> Block:
    """One line, cut short if need be."""
    return of_lines(wrapped([(shortened(words, style, width), style)], width + 1), width, align)
