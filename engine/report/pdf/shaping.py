"""Joins letters and places their marks, with HarfBuzz. It is loaded only for a text that needs it."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple


class Glyph(NamedTuple):
    """Lengths are at a size of 1."""

    number: int
    text: str  # its share of the word, for copying and searching
    width: float  # as the font has it
    advance: float
    right: float
    up: float


@cache
def can_shape() -> bool:
    """There is no uharfbuzz for Windows on ARM."""
    try:
        import uharfbuzz  # type: ignore[import-untyped]  # noqa: F401
    except ImportError:
        return False
    return True


@cache
def _font(path: Path) -> Any:
    import uharfbuzz

    # From its bytes, as HarfBuzz may not open a path with accents on Windows.
    return uharfbuzz.Font(uharfbuzz.Face(path.read_bytes()))


def shaped(text: str, path: Path, *, right_to_left: bool) -> tuple[Glyph, ...]:
    """From left to right."""
    import uharfbuzz

    font, buffer = _font(path), uharfbuzz.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.language = "und"  # or the computer's own would choose among the letters' forms
    buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    step, em = -1 if right_to_left else 1, font.face.upem
    infos, positions = buffer.glyph_infos, buffer.glyph_positions or ()
    shares = list(_shares(text, [info.cluster for info in infos][::step]))[::step]
    return tuple(
        Glyph(
            info.codepoint,
            share,
            *(
                length / em
                for length in (font.get_glyph_h_advance(info.codepoint), at.x_advance, at.x_offset, at.y_offset)
            ),
        )
        for info, at, share in zip(infos, positions, shares, strict=True)
    )


def _shares(text: str, clusters: list[int]) -> Iterator[str]:
    """The glyphs of a cluster take its characters in turn, and the last takes the rest."""
    counts = {start: len(list(glyphs)) for start, glyphs in groupby(clusters)}
    for (start, count), end in zip(counts.items(), [*list(counts)[1:], len(text)], strict=False):
        own = text[start:end]
        yield from (own[place : place + 1] for place in range(count - 1))
        yield own[count - 1 :]
