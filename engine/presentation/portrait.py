"""What stands for someone in a view or on paper: their picture, or else their initials."""

import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.presentation.graphemes import extends_the_last, graphemes
from engine.words import first_name

_VOWELS_WRITTEN_FIRST = "เแโใไເແໂໃໄ"  # in Thai and Lao; the consonant after them is the first sound
_VOWELS_WRITTEN_LAST = "ะาำๅ"
_ARABIC_ARTICLE = "ال"
_MOST_DIGITS = 2


class Portrait(NamedTuple):
    name: str
    file: Path | None = None  # of the stored picture, which may be missing or damaged

    def picture(self) -> bytes | None:
        """None where the initials must stand in."""
        try:
            content = self.file.read_bytes() if self.file else None
        except OSError:
            return None
        return content if content and self.file and picture_name(content) == self.file.name else None


def picture_name(content: bytes) -> str:
    """A stored picture is named after its content, so it never changes, and damage to it shows."""
    import hashlib  # a start can do without it

    return hashlib.blake2b(content, digest_size=16).hexdigest() + (".png" if content.startswith(b"\x89PNG") else ".jpg")


@lru_cache(maxsize=1024)
def initials(name: str) -> str:
    """BI for "Brannoc Ironjaw of the Ninefold", and G12 for "Goblin 12". A script with no capitals gives one letter."""
    words = unicodedata.normalize("NFC", name).split()
    lettered = [word for word in map(_from_first_letter, words) if word]
    if not lettered:  # only digits, emoji or signs
        shown = "".join(char for char in "".join(words[:1]) if char.isprintable() or extends_the_last(char))
        return shown if shown.isdecimal() and len(shown) <= _MOST_DIGITS else _first_cluster(shown) or "?"
    called = first_name(" ".join(lettered))  # the whole name, if it is all titles: "The King"
    first, *rest = lettered[lettered.index(called) :] if called in lettered else lettered
    if len(words[-1]) <= _MOST_DIGITS and words[-1].isdecimal():
        return _initial(first) + words[-1]
    second = next((word for word in rest if word[0].istitle()), rest[0] if rest else "")
    return _initial(first) + (_initial(second) if _has_capitals(first) and _has_capitals(second) else "")


def _from_first_letter(word: str) -> str:
    return next((word[place:] for place, char in enumerate(word) if char.isalpha()), "")


def _has_capitals(word: str) -> bool:
    return word[:1].title() != word[:1].lower()


def _initial(word: str) -> str:
    if len(word) > 3:
        word = word.removeprefix(_ARABIC_ARTICLE)
    letter = _first_cluster(word.lstrip(_VOWELS_WRITTEN_FIRST) or word)
    return letter[0].title()[0] + letter[1:]


def _first_cluster(text: str) -> str:
    """What a reader takes for one character: a letter with its marks, a flag, or an emoji with all its parts."""
    cluster = "".join(graphemes(text)[:1])
    return cluster.rstrip(_VOWELS_WRITTEN_LAST) or cluster[:1]
