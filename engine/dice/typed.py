"""Dice typed in from the table."""

import re
from collections.abc import Sequence

from engine.dice.kinds import DieKind
from engine.errors import MalformedError
from engine.words import counted, figure, quoted, signed


def read_typed(
    text: str, die: DieKind, bonuses: Sequence[int], *, totals: bool = False, partly: bool = False
) -> tuple[int, ...]:
    """The naturals in `text`, one for each bonus. With `partly`, too few are let through: the GM is still typing."""
    words = [word for word in re.split(r"[\s,;/]+", text.replace("−", "-")) if word and word.lower() != "and"]
    for word in words:
        if not re.fullmatch(r"-?\d{1,9}", word):
            raise MalformedError(f"{quoted(word, 12)} is not a number")
    pairs = zip(words, bonuses, strict=False)
    naturals = tuple(_natural(int(word), die, bonus if totals else 0) for word, bonus in pairs)
    if len(words) > len(bonuses) or (len(words) < len(bonuses) and not partly):
        raise MalformedError(f"{counted(len(bonuses), 'die is', 'dice are')} needed, but you typed {len(words)}")
    return naturals


def _natural(number: int, die: DieKind, bonus: int) -> int:
    if number - bonus in die.faces:
        return number - bonus
    if bonus:
        totals = f"{figure(die.lowest + bonus)} to {figure(die.sides + bonus)}"
        raise MalformedError(f"with a bonus of {signed(bonus)}, the total must be {totals}, not {figure(number)}")
    raise MalformedError(f"a {die} shows {die.lowest} to {die.sides:,}, not {figure(number)}")
