"""What a game's odds model is given, and what it gives back."""

from typing import Protocol

from msgspec import Struct

Outcomes = dict[int | None, float]  # the chance of each winner; None is a draw


class Budget(Protocol):
    def spend(self, steps: int) -> None:
        """Call it before taking the steps. It raises an error if they are too many, or are not wanted any more."""


class Forecast(Struct, frozen=True):
    win: tuple[float, ...]
    draw: float
    assumes: str
    remark: str = ""

    @classmethod
    def of(cls, fighters: int, outcomes: Outcomes, assumes: str, remark: str = "") -> "Forecast":
        """Scaled to add up to 1, so that what is certain does not show as 0.9999999999999."""
        *wins, draw = (max(0.0, outcomes.get(winner, 0.0)) for winner in (*range(fighters), None))
        whole = sum(wins) + draw
        return cls(tuple(win / whole for win in wins), draw / whole, assumes, remark)
