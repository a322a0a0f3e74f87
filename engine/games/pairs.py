"""For the games that have exactly two fighters."""

from typing import TypeVar

from engine.rules import outcome
from engine.rules.outcome import Decision

T = TypeVar("T")
Pair = tuple[T, ...]  # fighter 0's, then fighter 1's
SIDES = (0, 1)


def ordered(who: int, own: T, other: T) -> Pair[T]:
    return (own, other) if who == 0 else (other, own)


def won_by(winner: int, ending: str, loser_role: str = "lose", *, finished: bool = True) -> Decision:
    return outcome.won_by(winner, len(SIDES), ending, loser_role, finished=finished)
