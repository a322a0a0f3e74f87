"""Dice typed in from the table."""

import re
from collections.abc import Sequence

from engine.dice.rolling import D20
from engine.errors import MalformedError
from engine.words import counted, figure, quoted, signed


def read_typed(text: str, bonuses: Sequence[int], *, totals: bool = False, partly: bool = False) -> tuple[int, ...]:
    """The naturals in `text`, one for each bonus. With `partly`, too few are let through: the GM is still typing."""
    words = [word for word in re.split(r"[\s,;/]+", text.replace("−", "-")) if word and word.lower() != "and"]
    for word in words:
        if not re.fullmatch(r"-?\d{1,9}", word):
            raise MalformedError(f"{quoted(word, 12)} is not a number")
    pairs = zip(words, bonuses, strict=False)
    naturals = tuple(_natural(int(word), bonus if totals else 0) for word, bonus in pairs)
    if len(words) > len(bonuses) or (len(words) < len(bonuses) and not partly):
        raise MalformedError(f"{counted(len(bonuses), 'die is', 'dice are')} owed, not {len(words)}")
    return naturals


def _natural(number: int, bonus: int) -> int:
    if 1 <= number - bonus <= D20:
        return number - bonus
    if bonus:
        raise MalformedError(
            f"a total at {signed(bonus)} is {figure(1 + bonus)} to {figure(D20 + bonus)}, not {figure(number)}"
        )
    raise MalformedError(f"a d20 shows 1 to 20, not {figure(number)}")
