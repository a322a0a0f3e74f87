"""Dice that the app rolls. The random source is handed in."""

import re
from dataclasses import dataclass
from random import Random

from engine.dice.kinds import DieKind
from engine.errors import MalformedError
from engine.limits import check_number
from engine.words import figure, quoted, signed

MOST_FREE_DICE = 100
_NOTATION = re.compile(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?")


def roll_dice(die: DieKind, count: int, source: Random) -> tuple[int, ...]:
    return tuple(source.randint(die.lowest, die.sides) for _ in range(count))


@dataclass(frozen=True)
class FreeRoll:
    sides: int
    bonus: int
    naturals: tuple[int, ...]

    def __str__(self) -> str:
        totals = [natural + self.bonus for natural in self.naturals]
        text = f"{len(totals)}d{self.sides}{signed(self.bonus) if self.bonus else ''}: "
        text += ", ".join(map(str, self.naturals))
        if self.bonus:
            text += f" → {', '.join(map(figure, totals))}"
        return text + (f" (sum {figure(sum(totals))})" if len(totals) > 1 else "")


def roll_freely(notation: str, source: Random) -> FreeRoll:
    """Rolls `d20`, `2d6` or `4d20+6`. As in a Vega duel, the bonus goes on each die."""
    found = _NOTATION.fullmatch(re.sub(r"\s*([d+-])\s*", r"\1", notation.strip().lower().replace("−", "-")[:200]))
    if not found:
        raise MalformedError(f"{quoted(notation, 20)} is not a roll; try d20, 2d6 or 4d20+6")
    count, sides, bonus = int(found[1] or 1), int(found[2]), int(found[3] or 0)
    check_number(count, "the number of dice", 1, MOST_FREE_DICE)
    check_number(sides, "the number of sides", 2, 1000)
    check_number(bonus, "the bonus", -1000, 1000)
    return FreeRoll(sides, bonus, roll_dice(DieKind(sides), count, source))
