"""Where a word may be split without parting a letter from its marks."""

import unicodedata

_HOLD_THE_NEXT = "\u200d\u0e40\u0e41\u0e42\u0e43\u0e44"  # the joiner, and Thai vowels written first
_HOLD_THE_LAST = "\u200c\u0e30\u0e32\u0e33\u0e45"  # the non-joiner, and Thai vowels written last
_VIRAMA = 9  # the combining class of the sign that binds two Indic consonants into one letter
_SILENT_VIRAMAS = "\u0bcd\u0e3a"  # Tamil's and Thai's bind nothing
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


def extends_the_last(char: str) -> bool:
    is_skin_tone, is_flag_tag = "\U0001f3fb" <= char <= "\U0001f3ff", "\U000e0020" <= char <= "\U000e007f"
    return char == "\u200d" or is_skin_tone or is_flag_tag or unicodedata.category(char).startswith("M")


def _belongs_to(before: str, char: str) -> bool:
    return (
        before[-1] in _HOLD_THE_NEXT
        or (unicodedata.combining(before[-1]) == _VIRAMA and before[-1] not in _SILENT_VIRAMAS)
        or char in _HOLD_THE_LAST
        or extends_the_last(char)
        or (len(before) == 1 and all("\U0001f1e6" <= each <= "\U0001f1ff" for each in (before, char)))  # a flag
    )
