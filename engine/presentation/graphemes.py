"""Where a word may be split without parting a letter from its marks."""

import unicodedata

_HOLD_THE_NEXT = "\u200d\u094d\u0e40\u0e41\u0e42\u0e43\u0e44"  # the joiner, the virama, Thai vowels written first
_HOLD_THE_LAST = "\u200c\u200d\u0e30\u0e32\u0e33\u0e45"  # the joiners, and Thai vowels written last
_LONGEST = 16  # code points; a taller pile of accents is split, so that it fits a line


def graphemes(word: str) -> list[str]:
    if word.isascii():
        return list(word)
    found: list[str] = []
    for char in word:
        if found and len(found[-1]) < _LONGEST and _belongs_to(found[-1], char):
            found[-1] += char
        else:
            found.append(char)
    return found


def _belongs_to(before: str, char: str) -> bool:
    return (
        before[-1] in _HOLD_THE_NEXT
        or char in _HOLD_THE_LAST
        or unicodedata.category(char).startswith("M")
        or "\U0001f3fb" <= char <= "\U0001f3ff"  # skin tones
        or (len(before) == 1 and all("\U0001f1e6" <= each <= "\U0001f1ff" for each in (before, char)))  # a flag
    )
