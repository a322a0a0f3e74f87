"""Pieces of a painted scene, and the rows and stacks that hold them. Sizes are at the normal text size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.presentation.graphemes import graphemes
from gui.widgets.drawing import CENTRE, WRAP, TextStyle, rounded, write, write_label
from gui.widgets.theme import px


class Block:
    def height(self, width: float) -> float:
        """The least that it needs."""
        raise NotImplementedError

    def growth(self, width: float) -> float:
        """How much more height it can make use of."""
        return 0

    def width(self, room: float) -> float:
        """How much of `room` it takes."""
        return room

    def paint(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError

    def spoken(self) -> Iterator[str]:
        """For a screen reader."""
        yield from ()


@dataclass(frozen=True)
class TextLine(Block):
    """Text that is made to fit one line. An empty one keeps its place."""

    text: str
    style: TextStyle
    align: int = CENTRE

    def height(self, width: float) -> float:
        return px(self.style.size * 1.25)

    def width(self, room: float) -> float:
        return min(room, self.style.width(self.text))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        if self.text:
            write_label(painter, box, self.text, self.style, self.align)

    def spoken(self) -> Iterator[str]:
        yield self.text


@dataclass(frozen=True)
class Paragraph(TextLine):
    """Text that wraps."""

    def height(self, width: float) -> float:
        return _wrapped(self.text, self.style, int(width), px(100))[1]

    def width(self, room: float) -> float:
        return min(self.style.width(self.text), _wrapped(self.text, self.style, int(room), px(100))[2])

    def paint(self, painter: QPainter, box: QRectF) -> None:
        if self.style.width(self.text) <= box.width() and self.text.isprintable():
            super().paint(painter, box)
            return
        text, _, width = _wrapped(self.text, self.style, int(box.width()), px(100))
        spare = (box.width() - width) / 2 if self.align == CENTRE else 0
        write(painter, QRectF(box.left() + spare, box.top(), width, box.height()), text, self.style, self.align | WRAP)


@lru_cache(maxsize=1024)
def _wrapped(text: str, style: TextStyle, width: int, _text_percent: int) -> tuple[str, int, int]:
    """The text with places to break any word that is too wide, its height, and a width that evens out its lines."""
    if style.width(text) <= width and text.isprintable():
        return text, style.metrics.height() if text else 0, width
    even = min(width, int(1.2 * style.width(text) / -(-style.width(text) // max(1, width))))
    even = max(even, *map(style.width, text.split(" ")))
    text = " ".join("\u200b".join(graphemes(word)) if style.width(word) > width else word for word in text.split(" "))
    height = style.height(text, width)
    return text, height, even if even < width and style.height(text, even) == height else width


@dataclass(frozen=True)
class _Group(Block):
    parts: Sequence[Block]
    gap: int

    def spoken(self) -> Iterator[str]:
        for part in self.parts:
            yield from part.spoken()


class Stack(_Group):
    """Spare height goes to the parts that can grow. The rest lies above and below, or with `from_top` only below."""

    def __init__(self, *parts: Block | None, gap: int = 4, from_top: bool = False) -> None:
        super().__init__([part for part in parts if part and not (isinstance(part, Paragraph) and not part.text)], gap)
        self._from_top = from_top

    def height(self, width: float) -> float:
        return sum(part.height(width) for part in self.parts) + px(self.gap) * max(0, len(self.parts) - 1)

    def growth(self, width: float) -> float:
        return sum(part.growth(width) for part in self.parts)

    def width(self, room: float) -> float:
        return max((part.width(room) for part in self.parts), default=0)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        width, gap = box.width(), px(self.gap)
        sizes = [(part.height(width), part.growth(width)) for part in self.parts]
        spare = max(0, box.height() + gap - sum(least + gap for least, _ in sizes))
        growth = sum(more for _, more in sizes)
        grown = min(spare, growth)
        top = box.top() + (0 if self._from_top else (spare - grown) / 2)
        for part, (least, more) in zip(self.parts, sizes, strict=True):
            height = least + (more and grown * more / growth)
            part.paint(painter, QRectF(box.left(), top, width, height))
            top += height + gap


class Columns(_Group):
    """Equal columns, no wider than `most` and no narrower than `least`. Parts that find no room start another row.

    Parts that are `alike` have one height, so only the first is measured.
    """

    def __init__(
        self, parts: Sequence[Block], least: int = 150, most: int = 10_000, gap: int = 8, *, alike: bool = False
    ) -> None:
        super().__init__(parts, gap)
        self._least, self._most = least, most
        self._measured = parts[:1] if alike else parts

    def _grid(self, width: float) -> tuple[int, int, float]:
        """The rows, the columns, and a column's width."""
        count, gap = max(1, len(self.parts)), px(self.gap)
        rows = -(-count // max(1, int((width + gap) // (px(self._least) + gap))))
        across = -(-count // rows)
        return rows, across, min(px(self._most), (width + gap) / across - gap)

    def _row_height(self, width: float) -> float:
        return max((part.height(width) for part in self._measured), default=0)

    def height(self, width: float) -> float:
        rows, _, each = self._grid(width)
        return rows * (self._row_height(each) + px(self.gap)) - px(self.gap)

    def growth(self, width: float) -> float:
        rows, _, each = self._grid(width)
        return rows * max((part.growth(each) for part in self._measured), default=0)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        (rows, across, width), gap = self._grid(box.width()), px(self.gap)
        height = (box.height() + gap) / rows - gap
        for place, part in enumerate(self.parts):
            line, column = divmod(place, across)
            in_line = min(across, len(self.parts) - line * across)
            left = box.center().x() + (column - in_line / 2) * (width + gap) + gap / 2
            part.paint(painter, QRectF(left, box.top() + line * (height + gap), width, height))


@dataclass(frozen=True)
class Beside(Block):
    """A square picture and words to its right: together in the middle, or with `fills` from edge to edge."""

    picture: Block
    words: Block
    fills: bool = False
    share: float = 0.27  # the most of the width that the picture takes

    def _sizes(self, width: float) -> tuple[float, float, float]:
        """The picture's greatest size, the gap, and the width that is left."""
        size = min(width * self.share, self.picture.height(width) + self.picture.growth(width))
        gap = px(4) + size / 8
        return size, gap, width - size - gap

    def height(self, width: float) -> float:
        size, _, rest = self._sizes(width)
        return max(min(size, self.picture.height(width)), self.words.height(rest))

    def growth(self, width: float) -> float:
        return max(0, self._sizes(width)[0] - self.height(width))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        size, gap, rest = self._sizes(box.width())
        size = min(size, box.height())
        rest = box.width() - size - gap if self.fills else min(rest, self.words.width(rest) + 1)
        left = box.center().x() - (size + gap + rest) / 2
        self.picture.paint(painter, QRectF(left, box.center().y() - size / 2, size, size))
        self.words.paint(painter, QRectF(left + size + gap, box.top(), rest, box.height()))

    def spoken(self) -> Iterator[str]:
        return self.words.spoken()


@dataclass(frozen=True)
class Tile(Block):
    inside: Block
    fill: str = "well"
    edge: str = ""
    pad: int = 7

    def _inner(self, width: float) -> float:
        return width - 2 * px(self.pad + 3)

    def height(self, width: float) -> float:
        return self.inside.height(self._inner(width)) + 2 * px(self.pad)

    def growth(self, width: float) -> float:
        return self.inside.growth(self._inner(width))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        rounded(painter, box, px(8), self.fill, self.edge, 1.2)
        self.inside.paint(painter, box.adjusted(px(self.pad + 3), px(self.pad), -px(self.pad + 3), -px(self.pad)))

    def spoken(self) -> Iterator[str]:
        return self.inside.spoken()
