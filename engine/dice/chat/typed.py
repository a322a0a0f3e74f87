"""Numbers typed by hand."""

import re

from engine.dice.chat.pasted import too_large

_SEPARATORS = ("and", ",", "/", ";", "，", "、", "\ufeff")
_NUMBER = re.compile(r"[-+]?\d{1,600}")  # Python may refuse to convert more than 640 digits


def bare_numbers(text: str) -> tuple[int, ...] | None:
    """The numbers, of any size or sign, if the text is nothing but a typed list of them."""
    if too_large(text):
        return None
    text = text.strip().removesuffix(".").lower().replace("−", "-")
    for separator in _SEPARATORS:
        text = text.replace(separator, " ")
    words = text.split()
    if not words or not all(map(_NUMBER.fullmatch, set(words))):
        return None
    return tuple(map(int, words))
