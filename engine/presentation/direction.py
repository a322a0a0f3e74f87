"""Which stretches of a text read from right to left.

Left to Unicode's rules, a Hebrew or Arabic name takes the figures and the names after it to its left, and turns a
sentence that it opens back to front. The app's sentences are English, so each such name is set apart. Only someone's
own words, such as a note, read from right to left as a whole.
"""

import re
from collections.abc import Iterator

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_PICTOGRAPHS = "\u2600-\u27bf\ufe0f\U0001f000-\U0001faff"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_LEFT_TO_RIGHT_WORD = re.compile(rf"[^\W\d_{_LETTERS}]+")
_LINK = "['\"’._-]"
_NAME = re.compile(
    f"[{_LETTERS}](?:[{_LETTERS}0-9\u200b-\u200d]|{_LINK}(?=[0-9])|(?:{_LINK}|[ {_PICTOGRAPHS}]+)(?=[{_LETTERS}]))*"
)
_SECTION = re.compile(r"(?:(?! [·→] |   )[^\n\t“”])+")  # what lies between the app's own separators
_OWN_WORDS_START = re.compile(rf"""(?:^ *|: +)((?:[*"'(\[«]|(?![★☐])[{_PICTOGRAPHS}] ?)*[{_LETTERS}])""")
_FIGURE = re.compile("[0-9]+")
_MOST_WORDS_IN_NAMES = 10

_LEFT_TO_RIGHT_MARK, _ISOLATE, _END_ISOLATE = "\u200e", "\u2067", "\u2069"
_NO_MARKS = dict.fromkeys(map(ord, (_LEFT_TO_RIGHT_MARK, _ISOLATE, _END_ISOLATE)))


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def isolated(text: str) -> str:
    """The text with unseen marks, by which Qt keeps its right-to-left stretches apart from the rest."""
    if not has_right_to_left(text):
        return text
    text, marked, done = text.translate(_NO_MARKS), "", 0
    for start, end in right_to_left_stretches(text):
        marked += text[done:start] + _ISOLATE + text[start:end] + _END_ISOLATE
        done = end
    return "\n".join(_LEFT_TO_RIGHT_MARK * (_ISOLATE in line) + line for line in (marked + text[done:]).split("\n"))


def right_to_left_stretches(text: str) -> Iterator[tuple[int, int]]:
    """The start and the end of each."""
    for section in _SECTION.finditer(text):
        start, end = section.span()
        if text.startswith(("· ", "→ "), start):
            start += 2
        own = _own_words(text[start:end], alone=(start, end) == (0, len(text)))
        yield from (name.span() for name in _NAME.finditer(text, start, start + own[0] if own else end))
        if own:
            yield start + own[0], start + own[1]


def _own_words(section: str, *, alone: bool) -> tuple[int, int] | None:
    """What reads from right to left as a whole, from the section's start or a label's colon to its end."""
    for opening in _OWN_WORDS_START.finditer(section):
        start = opening.start(1)
        words = section[start:].rstrip(" :;,")
        if start and len(words.split()) < 3:  # a name, at the end of a sentence of the app's
            words = words.rstrip(".?")
        if _is_prose(words) or (alone and not start and _is_numbered_name(words)):
            return start, start + len(words)
    return None


def _is_prose(words: str) -> bool:
    own, others = sum(map(has_right_to_left, words.split())), _LEFT_TO_RIGHT_WORD.findall(words)
    if own > _MOST_WORDS_IN_NAMES and own > 3 * (len(others) + len(_FIGURE.findall(words))):
        return True
    last = re.search(r"(\w)\W*$", words)
    return bool(last and has_right_to_left(last[1])) and all(word[0].isupper() for word in others)


def _is_numbered_name(words: str) -> bool:
    name = _NAME.match(words)
    return bool(name and re.fullmatch(r" ?(?:[0-9]+|\([0-9]+\))?", words[name.end() :]))
