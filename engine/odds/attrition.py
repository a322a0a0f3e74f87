"""Who falls first, when two fighters each roll the same attack over and over.

Nobody heals, so a fighter is still standing exactly if all the damage so far is less than their HP. That damage comes
from two independent runs of dice, tied together only by Self Hits. So instead of a table of every pair of HP, each
fighter has a table of their own, and the chance that both stand is a sum over how often each has hit themselves:

    P(both stand) = Σ over a, b of  P(0 has a Self Hits, and has dealt less than 1's HP after b Self Hits)
                                  × P(1 has b Self Hits, and has dealt less than 0's HP after a Self Hits)
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, pairwise
from operator import mul

from msgspec import Struct

from engine.odds.budget import NEGLIGIBLE
from engine.rules.forecast import Budget, Outcomes
from engine.rules.setup import PerFighter

_AS_GOOD_AS_OVER = 1e-13
_ROUNDING = 5e-15  # a difference below this share is float error; counting it would make the impossible possible
_STEPS_A_BEAT = 400  # the upkeep, measured against a step of the tables


class AttackOdds(Struct, frozen=True):
    """One attack roll, counted in ways out of `ways`."""

    hits: dict[int, int]  # by the damage done, which may be 0
    self_hits: int
    self_damage: int
    ways: int = 1

    @property
    def hit_chance(self) -> Fraction:
        return Fraction(sum(self.hits.values()), self.ways)

    @property
    def expected_damage(self) -> Fraction:
        return Fraction(sum(damage * ways for damage, ways in self.hits.items()), self.ways)


class Clash(Struct, frozen=True):
    """A beat in which somebody attacks."""

    attacking: PerFighter[bool]
    winner_if_both_fall: int | None


class Attacker:
    """The damage that a fighter's attack adds up to, over rolls that are not Self Hits."""

    def __init__(self, swing: AttackOdds, hp: int, victim_hp: int, budget: Budget) -> None:
        self.hp, self._victim_hp, self._budget = hp, victim_hp, budget
        self_hits = swing.self_hits if swing.self_damage else 0
        self.self_hit_chance, self.self_damage = self_hits / swing.ways, swing.self_damage if self_hits else 0
        hits = {damage: ways for damage, ways in swing.hits.items() if damage}
        self.hurts = bool(hits)
        self.harmless = not hits and not self_hits
        rolls = hits | {0: swing.ways - self_hits - sum(hits.values())}
        self._roll = {damage: ways / (swing.ways - self_hits) for damage, ways in rolls.items()}
        self._latest = {0: 1.0}
        # After each number of rolls: the totals that leave the victim standing, and the chance of less than each.
        self._tables = [(array("i", [0]), array("d", [0.0, 1.0]))]
        self._spared: dict[int, list[float]] = defaultdict(list)

    def spares(self, rolls: int, victim: "Attacker", count: int) -> list[float]:
        """The chance that so many rolls leave the victim standing, after 0, 1, … Self Hits (`count` or more)."""
        spared = self._spared[rolls]
        if len(spared) < count:
            while len(self._tables) <= rolls:
                self._roll_again()
            totals, below = self._tables[rolls]
            hp_left = (victim.hp - hits * victim.self_damage for hits in range(len(spared), count))
            spared += (below[bisect_left(totals, hp)] for hp in hp_left)
        return spared

    def _roll_again(self) -> None:
        sums: dict[int, float] = defaultdict(float)
        for damage, damage_chance in self._roll.items():
            self._budget.spend(len(self._latest))
            for total, chance in self._latest.items():
                sums[total + damage] += chance * damage_chance
        self._budget.spend(3 * len(sums))
        self._latest = {t: sums[t] for t in sorted(sums) if t < self._victim_hp and sums[t] > NEGLIGIBLE}
        self._tables.append((array("i", self._latest), array("d", accumulate(self._latest.values(), initial=0.0))))


class _Run:
    """One fighter's rolls so far."""

    def __init__(self, attacker: Attacker, victim: Attacker) -> None:
        self._attacker, self._victim = attacker, victim
        self._rolls = 0
        self.self_hits = [1.0]  # the chance of each number of them, short of the number that fells

    def table(self, columns: int, *, own: bool, dealt: bool) -> list[list[float]]:
        """One factor of the sum: a row for each number of own Self Hits, a column for each of the victim's.

        The coming roll counts against its roller only with `own`, and against the victim only with `dealt`.
        """
        slip = self._attacker.self_hit_chance
        rows = [[0.0] * columns]
        for hits, chance in enumerate(self.self_hits):
            before = self._attacker.spares(self._rolls - hits, self._victim, columns)
            after = self._attacker.spares(self._rolls - hits + dealt, self._victim, columns)
            slipped, true = chance * slip, chance * (1 - slip)
            here, below = (0.0, slipped) if own else (slipped, 0.0)
            rows[-1] = [sofar + true * a + here * b for sofar, a, b in zip(rows[-1], after, before, strict=False)]
            rows.append([below * b for b in before[:columns]])
        return rows

    def roll(self) -> None:
        attacker, slip = self._attacker, self._attacker.self_hit_chance
        self._rolls += 1
        chances = [same * (1 - slip) + fewer * slip for fewer, same in pairwise([0.0, *self.self_hits, 0.0])]
        unlikely = chances[-1] < NEGLIGIBLE and chances[-1] < chances[-2]
        self.self_hits = (
            chances[:-1] if unlikely or (len(chances) - 1) * attacker.self_damage >= attacker.hp else chances
        )


def fight_out(attackers: PerFighter[Attacker], clashes: Iterable[Clash], budget: Budget) -> Outcomes:
    """`clashes` goes on for ever, and somebody can be hurt."""
    runs = (_Run(*attackers), _Run(*reversed(attackers)))
    outcomes: Outcomes = defaultdict(float)
    going_on = 1.0
    for clash in clashes:
        budget.spend(_STEPS_A_BEAT + 16 * (len(runs[0].self_hits) + 3) * (len(runs[1].self_hits) + 3))
        both_stand = _standing(runs, clash, (True, True))
        wins = [_standing(runs, clash, (who == 0, who == 1)) - both_stand for who in (0, 1)]
        for who in (0, 1):
            outcomes[who] += wins[who] if wins[who] > _ROUNDING * going_on else 0.0
            if clash.attacking[who]:
                runs[who].roll()
        if (both_fall := going_on - both_stand - sum(wins)) > _ROUNDING * going_on:
            outcomes[clash.winner_if_both_fall] += both_fall
        going_on = both_stand
        if going_on < _AS_GOOD_AS_OVER:
            break
    return outcomes


def _standing(runs: PerFighter[_Run], clash: Clash, counted: PerFighter[bool]) -> float:
    """The chance that both stood before the beat, and that those `counted` stand after it too."""
    first, second = (
        runs[who].table(
            len(runs[1 - who].self_hits) + 1,
            own=clash.attacking[who] and counted[who],
            dealt=clash.attacking[who] and counted[1 - who],
        )
        for who in (0, 1)
    )
    return float(sum(sum(map(mul, row, column)) for row, column in zip(first, zip(*second, strict=True), strict=True)))
