"""Where a duel under a rule set stands."""

from typing import Literal

from msgspec import Struct

from engine.rule_sets.exchange import Reading
from engine.rules.game import State

Phase = Literal["opening", "move", "roll", "damage", "backlash"]


class Blow(Struct, frozen=True, gc=False):
    """An exchange whose dice have been read."""

    attacker: int
    reading: Reading
    row: int | None  # None for a miss, a tie that is rolled again, and a level clash
    damage_roll: int = 0  # the sum of the dice that the row's amount asked for
    backlash_roll: int = 0


class FightState(State, frozen=True):
    """Tuples hold fighter 0's, then fighter 1's."""

    phase: Phase
    sides: int  # of the die for the next exchange
    uses: tuple[tuple[int, ...], ...]  # left, of each move
    taken: tuple[int, ...] = (0, 0)
    first: int | None = None  # None before the opening roll, and in a clash
    attacker: int = 0  # in a clash, fighter 0 until the dice say
    asked: int = 0  # for a move
    declared: tuple[int | None, ...] = (None, None)  # each one's move in this exchange, by its place
    repeats: int = 0  # the exchanges that came before this one in the same turn
    ties: int = 0  # how often this roll has been tied
    blow: Blow | None = None  # the latest
    last_rolls: tuple[int, ...] = (0, 0)
    last_loss: tuple[int, ...] = (0, 0)
