"""Which font draws each part of a word, and what none draws properly. reportlab has no fallback of its own."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont

from engine.presentation.direction import has_right_to_left
from engine.report.pdf.bidi import reversed_text
from engine.report.pdf.shaping import Glyph, can_shape, shaped
from engine.report.pdf.truetype import GlyphFont
from engine.report.pdf.visible_text import JOINERS, visible
from engine.words import quoted
from resources import FONTS

SANS, BOLD, SERIF = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif-Bold.ttf"
_CJK, _SYMBOLS = "wqy-microhei.ttc", "Symbola.ttf"
_FACES = {SANS: (SANS,), BOLD: (BOLD, SANS), SERIF: (SERIF, BOLD, SANS)}
# A word in one of these scripts is all in one font, or its letters would not join. The fonts are plain, then bold.
_SCRIPTS = {
    "[\u0590-\u05ff\ufb1d-\ufb4f]": ((SANS, "NotoSansHebrew-Regular.ttf"), (BOLD, "NotoSansHebrew-Regular.ttf")),
    "[\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc]": (
        ("NotoNaskhArabic-Regular.ttf",),  # Noto Sans Arabic has the dots of the Persian P upside down
        ("NotoNaskhArabic-Bold.ttf",),
    ),
    "[\u0900-\u097f\ua8e0-\ua8ff]": (("NotoSansDevanagari-Regular.ttf",), ("NotoSansDevanagari-Bold.ttf",)),
    "[\u0e00-\u0e7f]": (("NotoSansThai-Regular.ttf",), ("NotoSansThai-Bold.ttf",)),
}
_SCALES = {"NotoNaskhArabic-Regular.ttf": 1.15, "NotoNaskhArabic-Bold.ttf": 1.15}  # or it looks small beside DejaVu
_STAND_IN = "\N{REPLACEMENT CHARACTER}"
_MOST_WARNINGS = 10


class Piece(NamedTuple):
    """A stretch of a word in one font."""

    text: str  # from left to right, unless it has glyphs
    font: GlyphFont
    width: float  # at a size of 1
    glyphs: tuple[Glyph, ...] = ()  # if it is shaped
    scale: float = 1.0  # of its size, against the text around it


@cache
def _font(file: str) -> GlyphFont:
    font = GlyphFont(FONTS / file)
    registerFont(font)
    return font


@lru_cache(maxsize=4096)
def _script(char: str) -> str:
    return next((script for script in _SCRIPTS if re.match(script, char)), "") if char >= "\u0590" else ""


def _files_for(char: str, face: str) -> tuple[str, ...]:
    """In the order in which to try them. Each is read only when its turn comes."""
    if script := _script(char):
        return _SCRIPTS[script][face != SANS]
    is_symbol = unicodedata.category(char).startswith("S")
    return (*_FACES[face], *((_SYMBOLS, _CJK) if is_symbol else (_CJK, _SYMBOLS)))


def _font_with(chars: str, face: str) -> GlyphFont | None:
    return next((font for file in _files_for(chars[0], face) if all(map((font := _font(file)).has, chars))), None)


def _fonts_of(word: str, face: str) -> Iterator[GlyphFont | None]:
    """One for each character. A mark or a joiner keeps to its letter's."""
    last = None
    for script, run in groupby(word, _script):
        chars = "".join(run)
        whole = _font_with(chars, face) if script else None
        for char in chars:
            if not (last and _is_attached(char) and not script and last.has(char)):
                last = whole or _font_with(char, face)
            yield last


def _is_attached(char: str) -> bool:
    return char >= "\u0300" and (char in JOINERS or unicodedata.category(char).startswith("M"))


@lru_cache(maxsize=4096)
def _needs_shaping(char: str) -> bool:
    """Hebrew letters without points need only be turned round."""
    return _is_attached(char) or unicodedata.bidirectional(char) == "AL" or (bool(_script(char)) and char > "\u08ff")


@lru_cache(maxsize=8192)
def pieces(word: str, face: str, right_to_left: bool = False) -> tuple[Piece, ...]:
    """From left to right."""
    found = []
    for font, run in groupby(zip(_fonts_of(word, face), word, strict=True), lambda each: each[0]):
        text = "".join(char if font else _STAND_IN for _, char in run)
        piece = _piece(text, font or _font(SANS), right_to_left)
        scale = _SCALES.get(piece.font.path.name)
        found.append(piece._replace(width=piece.width * scale, scale=scale) if scale else piece)
    return tuple(reversed(found) if right_to_left else found)


def _piece(text: str, font: GlyphFont, right_to_left: bool) -> Piece:
    if not text.isascii() and any(map(_needs_shaping, text)) and can_shape():
        # A word that is only being measured has no direction yet. Its digits run from left to right in any case.
        backward = right_to_left or (has_right_to_left(text) and not text.isdigit())
        glyphs = shaped(text, font.path, right_to_left=backward)
        return Piece(text if glyphs else "", font, sum(glyph.advance for glyph in glyphs), glyphs)
    text = text.translate(dict.fromkeys(map(ord, JOINERS)))
    return Piece(reversed_text(text) if right_to_left else text, font, font.stringWidth(text, 1))


@lru_cache(maxsize=4096)
def _fault(char: str) -> str:
    if _font_with(char, SANS) is None:
        return f"Duel Sheet's fonts lack some of its characters, which print as {_STAND_IN}"
    if "\u1100" <= char <= "\u11ff":
        return "its letters are not fitted together into syllables"
    if _needs_shaping(char) and not "\u0300" <= char <= "\u036f" and not can_shape():
        return (
            "its letters are not joined, nor its marks placed, because the library that does so (uharfbuzz) "
            "is missing. On Windows on ARM, use Duel Sheet's x64 installer, which includes it"
        )
    return ""


def misdrawn(text: str) -> tuple[str, ...]:
    """The stretches of visible text that will not look as they should."""
    if text.isascii():
        return ()
    faults = "".join("x" if _fault(char) else " " if char == " " else "." for char in text)
    return tuple(text[match.start() : match.end()] for match in re.finditer("x+(?: +x+)*", faults))


def warnings_about(stretches: Iterable[str], names: Iterable[str]) -> tuple[str, ...]:
    """One warning for each name that is misdrawn, and for each other stretch."""
    texts = [name for name in dict.fromkeys(map(visible, names)) if misdrawn(name)]
    texts += [stretch for stretch in dict.fromkeys(stretches) if not any(stretch in name for name in texts)]
    warnings = [
        f"{quoted(text)} cannot be drawn properly: {next(filter(None, map(_fault, text)))}."
        for text in texts[:_MOST_WARNINGS]
    ]
    if len(texts) > _MOST_WARNINGS:
        warnings.append(f"More text cannot be drawn properly, in {len(texts) - _MOST_WARNINGS:,} other places.")
    return tuple(warnings)
