"""The order of right-to-left text on a line, by the rules of Unicode's Annex 9 that text without controls can meet.

A character's level is 0 in the English around, 1 in a right-to-left stretch, and 2 in a number or a Latin word in that.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from engine.presentation.direction import right_to_left_stretches

T = TypeVar("T")

# One letter for each of Unicode's classes, so that its rules can be patterns. Any other is neutral: "-".
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "e", "AN": "a", "ES": "s", "CS": "c", "ET": "t"}
_BRACKETS = dict.fromkeys("([{", "(") | dict.fromkeys(")]}", ")")
_MIRRORED = str.maketrans("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤")


def levels_of(text: str) -> list[int]:
    levels = [0] * len(text)
    for start, end in right_to_left_stretches(text):
        levels[start:end] = (2 if kind in "Lea" else 1 for kind in _resolved(_classes(text[start:end])))
    return levels


def _classes(text: str) -> str:
    kinds = ["R"]
    for char in text:
        name = unicodedata.bidirectional(char)
        kinds.append(kinds[-1] if name in ("NSM", "BN") else _BRACKETS.get(char) or _CLASSES.get(name, "-"))
    return "".join(kinds[1:])


def _resolved(kinds: str) -> str:
    kinds = re.sub("A[^LR]*", lambda run: run[0].replace("e", "a").replace("A", "R"), kinds)  # W2, W3
    kinds = re.sub("(?<=e)[sc](?=e)", "e", re.sub("(?<=a)c(?=a)", "a", kinds))  # W4: 1,200
    kinds = re.sub("[te]+", lambda run: "e" * len(run[0]) if "e" in run[0] else run[0], kinds)  # W5: 50%
    kinds = re.sub("L[^R]*", lambda run: run[0].replace("e", "L"), kinds)  # W7: Sword 2
    kinds = re.sub(r"L[-sct]*\([-sct]*L[-sctL]*\)", lambda run: "L" * len(run[0]), kinds)  # N0: Sword (old)
    return re.sub("(?<=L)[-sct]+(?=L)", lambda run: "L" * len(run[0]), kinds)  # N1


def in_visual_order(items: Sequence[T], levels: Sequence[int]) -> list[T]:
    """From left to right. The inside of an item is left to whatever draws it."""
    placed = list(zip(levels, items, strict=True))
    for turned in ({2}, {1, 2}):
        placed = _reversed_where(placed, turned)
    return [item for _, item in placed]


def _reversed_where(placed: list[tuple[int, T]], levels: set[int]) -> list[tuple[int, T]]:
    runs = groupby(placed, lambda each: each[0] in levels)
    return [each for turned, run in runs for each in (reversed(list(run)) if turned else run)]


def reversed_text(text: str) -> str:
    return text[::-1].translate(_MIRRORED)
