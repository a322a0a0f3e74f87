"""How much a row's damage or backlash comes to."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.rules.rule_set import Amount
from engine.words import signed

NAMED_AMOUNTS = ("margin", "roll", "weapon")
_DICE = re.compile(r"([0-9]{0,9})d([0-9]{1,9})(?: ?([+-]) ?([0-9]{1,9}))?", re.IGNORECASE)


class AmountDice(NamedTuple):
    number: int
    sides: int
    plus: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}{signed(self.plus) if self.plus else ''}"


@lru_cache(maxsize=256)
def dice_in(amount: Amount | None) -> AmountDice | None:
    """The dice that an amount such as "2d6+1" asks for, or None for any other."""
    found = _DICE.fullmatch(amount.strip().replace("−", "-")) if isinstance(amount, str) else None
    if not found:
        return None
    return AmountDice(int(found[1] or 1), int(found[2]), int(f"{found[3]}{found[4]}") if found[3] else 0)


def base_amount(amount: Amount, *, margin: int, roll: int, weapon: int, rolled: int = 0) -> int:
    """Before `times` and armor. `rolled` is the sum of the dice that it asks for."""
    if isinstance(amount, int):
        return amount
    if dice := dice_in(amount):
        return rolled + dice.plus
    return {"margin": abs(margin), "roll": roll, "weapon": weapon}[amount]


def amount_taken(base: int, times: int, armor: int) -> int:
    return max(0, base * times - armor)
