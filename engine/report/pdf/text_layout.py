"""Text broken into lines. It is never read as markup, and a word too long for its line is split."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.limits import NAME_LENGTH
from engine.presentation.direction import has_right_to_left
from engine.presentation.graphemes import graphemes
from engine.report.pdf.bidi import in_visual_order, levels_of
from engine.report.pdf.fonts import misdrawn, pieces
from engine.report.pdf.shaping import Glyph
from engine.report.pdf.truetype import GlyphFont
from engine.report.pdf.visible_text import visible

_MOST_IN_A_LINE = 400  # letters
WHOLE_NAME = 30  # a name of so many characters is never cut


class Style(NamedTuple):
    face: str
    size: float
    grey: float = 0.0  # 0 is black, 1 white

    @property
    def leading(self) -> float:
        return self.size * 1.36


Span = tuple[str, Style]


class Run(NamedTuple):
    text: str
    font: GlyphFont
    style: Style
    left: float  # from the start of its line
    glyphs: tuple[Glyph, ...] = ()  # if it is shaped


class _Word(NamedTuple):
    """With the spaces before it."""

    text: str
    style: Style
    levels: Sequence[int]  # of each character, if its span has any that read from right to left

    def part(self, start: int, end: int | None = None) -> "_Word":
        return _Word(self.text[start:end], self.style, self.levels[start:end])

    def stripped(self) -> "_Word":
        return self.part(len(self.text) - len(self.text.lstrip(" ")))


@dataclass
class TextLine:
    size: float
    height: float
    runs: list[Run] = field(default_factory=list)  # from left to right
    width: float = 0.0
    misdrawn: tuple[str, ...] = ()
    flush_right: bool = False  # it is part of a paragraph that reads from right to left

    def add(self, word: str, style: Style, right_to_left: bool = False) -> None:
        for text, font, width, glyphs, scale in pieces(word, style.face, right_to_left):
            own = style if scale == 1 else style._replace(size=style.size * scale)
            last = self.runs[-1] if self.runs else None
            if last and (last.font, last.style) == (font, own) and not (glyphs or last.glyphs):
                self.runs[-1] = Run(last.text + text, font, own, last.left)
            else:
                self.runs.append(Run(text, font, own, self.width, glyphs))
            self.width += width * style.size


def width_of(text: str, style: Style) -> float:
    return style.size * _width(text, style.face)


@lru_cache(maxsize=8192)
def _width(text: str, face: str) -> float:
    return sum(piece.width for piece in pieces(visible(text), face, False))


def wrapped(spans: Sequence[Span], width: float) -> tuple[TextLine, ...]:
    """At least one line. The spans follow one another as they are, so each brings its own spaces."""
    return _wrapped(tuple(spans), width)


@lru_cache(maxsize=1024)  # most cells of a long table have been seen before
def _wrapped(spans: Sequence[Span], width: float) -> tuple[TextLine, ...]:
    largest = max((style for _, style in spans), key=lambda style: style.size)
    spans = [(visible(text), style) for text, style in spans]
    rows = _rows([word for text, style in spans for word in _words(text, style)], width)
    lines = [_line(row, largest) for row in rows]
    lines[0].misdrawn = tuple(bad for text, _ in spans for bad in misdrawn(text))
    if len(rows) > 1 and sum(len(text) for text, _ in spans) > NAME_LENGTH and _is_right_to_left(rows[1:]):
        for line in lines:
            line.flush_right = True
    return tuple(lines)


def _words(text: str, style: Style) -> Iterator[_Word]:
    levels = levels_of(text) if has_right_to_left(text) else []
    return (_Word(word[0], style, levels[word.start() : word.end()]) for word in re.finditer(" *[^ ]+", text))


def _rows(words: Sequence[_Word], width: float) -> list[list[_Word]]:
    rows: list[list[_Word]] = [[]]
    room, waiting = width, list(reversed(words))
    while waiting:
        word = waiting.pop() if rows[-1] else waiting.pop().stripped()
        end = len(word.text)
        if end > _MOST_IN_A_LINE or width_of(word.text, word.style) > room:
            too_long = end > _MOST_IN_A_LINE or width_of(word.stripped().text, word.style) > width
            end = _break_in(word, room, must=not rows[-1]) if too_long else 0
        if end == len(word.text):
            rows[-1].append(word)
            room -= width_of(word.text, word.style)
        else:
            rows[-1] += [word.part(0, end)] if end else []
            waiting.append(word.part(end))
            rows.append([])
            room = width
    return rows


def _break_in(word: _Word, room: float, *, must: bool) -> int:
    """How much of the word goes on this line: up to a hyphen, or else all the letters that fit."""
    start = _start_that_fits(word.text, word.style, room)
    if not start.strip(" "):
        return len(graphemes(word.text[:_MOST_IN_A_LINE])[0]) if must else 0
    if not must and "-" not in start and "-" in word.text:
        return 0
    return start.rfind("-") + 1 or len(start)


def _start_that_fits(text: str, style: Style, room: float, then: str = "") -> str:
    letters = graphemes(text[:_MOST_IN_A_LINE])
    counts = range(1, len(letters) + 1)
    return "".join(letters[: bisect_right(counts, room, key=lambda n: width_of("".join(letters[:n]) + then, style))])


def _line(row: Sequence[_Word], largest: Style) -> TextLine:
    line = TextLine(largest.size, largest.leading)
    if not any(word.levels for word in row):
        for word in row:
            line.add(word.text, word.style)
        return line
    parts = [
        ("".join(char for _, char in chars), word.style, level)
        for word in row
        for level, chars in groupby(
            zip(word.levels or [0] * len(word.text), word.text, strict=True), lambda each: each[0]
        )
    ]
    for text, style, level in in_visual_order(parts, [level for *_, level in parts]):
        line.add(text, style, right_to_left=level == 1)
    return line


def _is_right_to_left(rows: Sequence[Sequence[_Word]]) -> bool:
    return all(word.levels and all(word.levels) for row in rows for word in row)


def shortened(text: str, style: Style, width: float) -> str:
    """As much of the text as fits one line."""
    text = visible(text)
    return text if width_of(text, style) <= width else _start_that_fits(text, style, width, "…").rstrip() + "…"


def abridged(name: str, most: int = WHOLE_NAME + len(" (24)")) -> str:
    """For where there is no room for the longest names. Namesakes have a number after theirs."""
    return name if len(name) <= most else "".join(graphemes(name[:most])[:-1]).rstrip() + "…"


def fitting(text: str, style: Style, width: float, most_lines: int, least: float) -> Style:
    """The style, made smaller until the text takes no more lines than that and no word is split."""
    words = visible(text).split()
    while style.size > least and (
        any(width_of(word, style) > width for word in words) or len(wrapped([(text, style)], width)) > most_lines
    ):
        style = style._replace(size=style.size - 0.5)
    return style
