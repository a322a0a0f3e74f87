"""Text broken into lines. It is never read as markup, and a word too long for its line is split."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine.report.pdf.fonts import misdrawn, pieces, visible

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
    font: str
    style: Style


@dataclass
class TextLine:
    size: float
    height: float
    runs: list[Run] = field(default_factory=list)
    width: float = 0.0
    misdrawn: tuple[str, ...] = ()

    def add(self, word: str, style: Style) -> None:
        for text, font, width in pieces(word, style.face):
            if self.runs and self.runs[-1][1:] == (font, style):
                text = self.runs.pop().text + text
            self.runs.append(Run(text, font, style))
            self.width += width * style.size


def width_of(text: str, style: Style) -> float:
    return style.size * sum(width for _, _, width in pieces(text, style.face))


def wrapped(spans: Sequence[Span], width: float) -> tuple[TextLine, ...]:
    """At least one line. The spans follow one another as they are, so each brings its own spaces."""
    return _wrapped(tuple(spans), width)


@lru_cache(maxsize=1024)  # most cells of a long table have been seen before
def _wrapped(spans: Sequence[Span], width: float) -> tuple[TextLine, ...]:
    largest = max((style for _, style in spans), key=lambda style: style.size)
    spans = [(visible(text), style) for text, style in spans]
    lines = [
        TextLine(largest.size, largest.leading, misdrawn=tuple(bad for text, _ in spans for bad in misdrawn(text)))
    ]
    for space, word, style in _words(spans, width):
        if lines[-1].runs and lines[-1].width + width_of(space + word, style) > width:
            lines.append(TextLine(largest.size, largest.leading))
        lines[-1].add(space + word if lines[-1].runs else word, style)
    return tuple(lines)


def shortened(text: str, style: Style, width: float) -> str:
    """As much of the text as fits one line."""
    text = visible(text)
    if width_of(text, style) <= width:
        return text
    room, kept = width - width_of("…", style), ""
    for char in text:
        room -= width_of(char, style)
        if room < 0:
            break
        kept += char
    return kept.rstrip() + "…"


def abridged(name: str, most: int = WHOLE_NAME + len(" (24)")) -> str:
    """For where there is no room for the longest names. Namesakes have a number after theirs."""
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"


def fitting(text: str, style: Style, width: float, most_lines: int, least: float) -> Style:
    """The style, made smaller until the text takes no more lines than that and no word is split."""
    words = visible(text).split()
    while style.size > least and (
        any(width_of(word, style) > width for word in words) or len(wrapped([(text, style)], width)) > most_lines
    ):
        style = style._replace(size=style.size - 0.5)
    return style


def _words(spans: Sequence[Span], width: float) -> Iterator[tuple[str, str, Style]]:
    for text, style in spans:
        for space, word in re.findall("( *)([^ ]+)", text):
            if width_of(word, style) <= width:
                yield space, word, style
            else:
                yield from ((space if place == 0 else "", char, style) for place, char in enumerate(word))
