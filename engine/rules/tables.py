"""The tables that turn a level and attributes into bonuses."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.errors import MalformedError
from engine.words import quoted

Steps = tuple[tuple[int, int], ...]  # (from this score, this bonus), rising

ATTRIBUTES = ("dexterity", "intelligence", "luck")
BONUS_TABLES = ("level", *ATTRIBUTES)
MOST_STEPS = 200
MOST_EXP = 1_000_000_000

# The only points of the attribute tables that the published text gives.
PUBLISHED_POINTS = {"dexterity": (51, 2), "intelligence": (51, 2), "luck": (22, 1)}

_LEVEL: Steps = ((1, 0), (2, 1), (4, 2), (6, 3), (8, 4), (10, 5), (12, 6), (14, 6), (16, 8), (18, 9), (20, 10))
_BY_QUARTERS: Steps = ((25, 1), (50, 2), (75, 3), (100, 4))
_LUCK: Steps = ((20, 1), (40, 2), (60, 3), (80, 4), (100, 5))
_HUNDREDS = (10, 20, 30, 45, 60, 75, 90, 110, 130, 150, 170, 200, 230, 260, 290, 320, 350, 380, 410)


class Tables(Struct, frozen=True):
    level: Steps = _LEVEL
    dexterity: Steps = _BY_QUARTERS
    intelligence: Steps = _BY_QUARTERS
    luck: Steps = _LUCK
    assumed: tuple[str, ...] = ATTRIBUTES  # the tables that the GM has not entered yet
    experience: tuple[int, ...] = tuple(100 * hundreds for hundreds in _HUNDREDS)  # for level 2 and up
    experience_step: int = 4000  # for each level past the chart

    def bonus(self, table: str, score: int) -> int:
        steps: Steps = getattr(self, table)
        return next((bonus for least, bonus in reversed(steps) if score >= least), 0)

    def is_assumed(self, table: str, score: int) -> bool:
        """Whether the bonus for this score is our guess. An attribute left at 0 has no figure to guess."""
        return table in self.assumed and score > 0 and (score, self.bonus(table, score)) != PUBLISHED_POINTS[table]

    def level_for(self, exp: int) -> int:
        charted = sum(exp >= needed for needed in self.experience)
        return 1 + charted + max(0, (exp - self.experience[-1]) // self.experience_step)

    def settled(self) -> "Tables":
        """A table whose figures are not our guess has been entered, whatever it was marked."""
        ours = Tables()
        still = (name for name in ATTRIBUTES if name in self.assumed and getattr(self, name) == getattr(ours, name))
        return replace(self, assumed=tuple(still))


def check_tables(tables: Tables) -> None:
    for name in BONUS_TABLES:
        steps: Steps = getattr(tables, name)
        what = f"the {name.title()} table"
        limits.check_number(len(steps), f"the number of rows in {what}", 0, MOST_STEPS)
        for row, (least, bonus) in enumerate(steps, 1):
            limits.check_number(least, f"the score in row {row} of {what}")
            limits.check_bonus(bonus, f"the bonus in row {row} of {what}")
        for row, ((lower, _), (least, _)) in enumerate(pairwise(steps), 2):
            if least <= lower:
                raise MalformedError(f"row {row} of {what} must start above {lower:,}, not from {least:,}")
    limits.check_number(len(tables.experience), "the number of levels in the experience chart", 1, MOST_STEPS)
    for level, (lower, needed) in enumerate(pairwise((0, *tables.experience)), 2):
        limits.check_number(needed, f"the Exp for level {level}", lower + 1, MOST_EXP)
    limits.check_number(tables.experience_step, "the Exp for each further level", 1, MOST_EXP)
    for name in tables.assumed:
        if name not in ATTRIBUTES:
            raise MalformedError(f"there is no attribute table named {quoted(name)}")
