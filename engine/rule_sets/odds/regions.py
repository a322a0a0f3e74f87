"""Sets of rolls, described by ranges, so that no die is gone through face by face.

A box holds the least and the most of each of its figures in turn. A region is a box of three: the attack roll, the
defence roll, and the first less the second. Every condition of a row is a range of one of those.
"""

from collections.abc import Callable, Iterator, Sequence

from engine.rule_sets.exchange import lead_of, reading_of, reads_the_table
from engine.rules.rule_set import Outcome, Range, RuleSet

Box = tuple[int, ...]
Limit = tuple[int, int, int]  # where a figure starts in a box, its least and its most
Tighten = Callable[[Box], Box | None]

ROLL, DEFENCE_ROLL, DIFFERENCE = 0, 2, 4
FAR = 10**18  # beyond any figure


def tightened(region: Box) -> Box | None:
    """With every bound reached by some pair of rolls, or None if no pair is in it."""
    roll, top_roll, defence, top_defence, least, most = region
    # Written out, as min() and max() would take most of a small set's time.
    least = least if least > roll - top_defence else roll - top_defence
    most = most if most < top_roll - defence else top_roll - defence
    if least > most or roll > top_roll or defence > top_defence:
        return None
    return (
        roll if roll > defence + least else defence + least,
        top_roll if top_roll < top_defence + most else top_defence + most,
        defence if defence > roll - most else roll - most,
        top_defence if top_defence < top_roll - least else top_roll - least,
        least,
        most,
    )


def within(box: Box, limits: Sequence[Limit], tighten: Tighten = tightened) -> Box | None:
    bounds = list(box)
    for at, least, most in limits:
        if least > bounds[at + 1] or most < bounds[at]:
            return None
        if least > bounds[at]:
            bounds[at] = least
        if most < bounds[at + 1]:
            bounds[at + 1] = most
    return tighten(tuple(bounds))


def outside(box: Box, limits: Sequence[Limit], tighten: Tighten = tightened) -> Iterator[Box]:
    """What `within` leaves, in parts that do not overlap. For limits that the box meets."""
    for done, (at, least, most) in enumerate(limits):
        if box[at] < least and (part := within(box, (*limits[:done], (at, -FAR, least - 1)), tighten)):
            yield part
        if box[at + 1] > most and (part := within(box, (*limits[:done], (at, most + 1, FAR)), tighten)):
            yield part


def some_rolls(region: Box) -> tuple[int, int]:
    """An attack roll and a defence roll that are in it."""
    return region[ROLL], max(region[DEFENCE_ROLL], region[ROLL] - region[DIFFERENCE + 1])


def bounds_of(limit: Range) -> tuple[int, int]:
    return -FAR if limit.min is None else limit.min, FAR if limit.max is None else limit.max


class Contest:
    """An exchange at given bonuses: turns conditions on its reading into limits on its rolls."""

    def __init__(self, rules: RuleSet, sides: int, bonus: int, defence_bonus: int) -> None:
        self.rules = rules
        self._at_zero, self._sign = reading_of(rules, 0, bonus, 0, defence_bonus), lead_of(rules, 1, 0)
        self.level = -self._sign * self._at_zero.margin  # the difference of the rolls that makes a tie
        least, most = rules.dice * rules.lowest, rules.dice * sides
        defence = (0, 0) if rules.contest == "solo" else (least, most)
        self.every_roll: Box = (least, most, *defence, least - defence[1], most - defence[0])

    def margins(self, least: int, most: int) -> Limit:
        if self._sign > 0:
            return DIFFERENCE, self.level + least, self.level + most
        return DIFFERENCE, self.level - most, self.level - least

    def limits(self, outcome: Outcome) -> list[Limit]:
        limits = []
        for key, limit in outcome.conditions.items():
            least, most = bounds_of(limit)
            if key == "margin":
                limits.append(self.margins(least, most))
            else:
                added = getattr(self._at_zero, key)
                limits.append((DEFENCE_ROLL if key == "defence_roll" else ROLL, least - added, most - added))
        return limits

    def read_regions(self) -> list[Box]:
        """The rolls that are read on the table with this fighter as the attacker."""
        if reads_the_table(self.rules, 0):
            return [self.every_roll]
        margins = read_margins(self.rules)
        return [part for ends in margins if (part := within(self.every_roll, (self.margins(*ends),)))]


def read_margins(rules: RuleSet) -> list[tuple[int, int]]:
    """The margins with which an attacker comes to the table. Whoever is behind in a clash is not the attacker."""
    if reads_the_table(rules, 0):
        return [(-FAR, FAR)]
    return [(1, FAR)] if rules.contest == "clash" else [(1, FAR), (-FAR, -1)]
