"""What of a text leaves a mark on paper."""

import re
import unicodedata
from functools import lru_cache

JOINERS = "\u200c\u200d"

# Joiners change the shapes of Arabic and Devanagari letters. An emoji made of several prints as its parts.
_IDLE_JOINER = re.compile(f"(?<![\u0600-\u06ff\u0750-\u077f\u0900-\u097f])[{JOINERS}]")
# An outline has no colour, skin or hair: variation selectors, the keycap, skin tones and kinds of hair.
_EMOJI_DETAIL = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef\u20e3\U0001f3fb-\U0001f3ff\U0001f9b0-\U0001f9b3]")
_FLAG_LETTERS = {0x1F1E6 + place: ord("A") + place for place in range(26)}


def visible(text: str) -> str:
    """The text on one line, with accents joined to their letters, and without what leaves no mark."""
    if text.isascii() and text.isprintable():
        return text
    shown = "".join(map(_shown, _EMOJI_DETAIL.sub("", text).translate(_FLAG_LETTERS)))
    return unicodedata.normalize("NFC", _IDLE_JOINER.sub("", shown))


@lru_cache(maxsize=4096)
def _shown(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf":
        return char if char in JOINERS else ""
    return " " if category in ("Cc", "Zl", "Zp") else char
