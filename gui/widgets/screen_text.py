"""Makes a text that may hold anyone's name, in any script, fit for Qt to draw."""

import re
from functools import cache

from PySide6.QtGui import QFontDatabase

from engine.presentation.direction import isolated
from engine.words import one_line

_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")


def for_screen(text: str) -> str:
    if text.isascii():
        return text
    if _SKIN_TONE.search(text) and not _has_colour_emoji():
        text = _SKIN_TONE.sub("", text)  # in outline, it would be a shaded box
    return isolated(text)


def screen_line(text: str) -> str:
    return for_screen(one_line(text))


@cache
def _has_colour_emoji() -> bool:
    return any("Emoji" in family for family in QFontDatabase.families())
