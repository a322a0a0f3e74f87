"""Which font draws each character, and what no font of ours draws properly. reportlab has no fallback of its own."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from engine.words import quoted
from resources import FONTS

SANS, BOLD, SERIF = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif-Bold.ttf"
_CJK = "wqy-microhei.ttc"
_FALLBACKS = {SANS: (SANS, _CJK), BOLD: (BOLD, SANS, _CJK), SERIF: (SERIF, BOLD, SANS, _CJK)}
_STAND_IN = "\N{REPLACEMENT CHARACTER}"
_MOST_WARNINGS = 10


@cache
def _font(file: str) -> TTFont:
    font = TTFont(f"DuelSheet-{file.partition('.')[0]}", str(FONTS / file), asciiReadable=False)
    registerFont(font)
    return font


def _font_with(char: str, face: str) -> TTFont | None:
    return next((font for file in _FALLBACKS[face] if (font := _font(file)).face.charToGlyph.get(ord(char))), None)


@lru_cache(maxsize=8192)
def pieces(word: str, face: str) -> tuple[tuple[str, str, float], ...]:
    """The word in stretches of one font each: the text, the font's name, and the width at a size of 1."""
    found = []
    for font, chars in groupby(word, lambda char: _font_with(char, face)):
        text = "".join(char if font else _STAND_IN for char in chars)
        font = font or _font(SANS)
        found.append((text, font.fontName, font.stringWidth(text, 1)))
    return tuple(found)


def visible(text: str) -> str:
    """The text on one line, with accents joined to their letters, and without what leaves no mark."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_shown, unicodedata.normalize("NFC", text)))


@lru_cache(maxsize=4096)
def _shown(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return ""
    return " " if category in ("Cc", "Zl", "Zp") else char


@lru_cache(maxsize=4096)
def _fault(char: str) -> str:
    if _font_with(char, SANS) is None:
        return f"the fonts lack some of its characters, which print as {_STAND_IN}"
    if unicodedata.bidirectional(char) in ("R", "AL"):
        return "its letters print from left to right, and are not joined"
    placed_by_shaping = unicodedata.category(char).startswith("M") and char > "\u036f"
    return "its letters and marks are not fitted together" if placed_by_shaping or "\u1100" <= char <= "\u11ff" else ""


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
