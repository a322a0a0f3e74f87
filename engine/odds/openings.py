"""A forecast, and what every game's is put together from."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec import Struct

from engine.dice.rolling import D20
from engine.rules.entries import Dice
from engine.rules.game import Game, State
from engine.rules.prompts import RollPrompt

FACES = range(1, D20 + 1)

Outcomes = dict[int | None, float]  # the chance of each winner; None is a draw


class Forecast(Struct, frozen=True):
    win: tuple[float, float]
    draw: float
    assumes: str
    remark: str = ""

    @classmethod
    def of(cls, outcomes: Outcomes, assumes: str, remark: str = "") -> "Forecast":
        """Scaled to add up to 1, so that what is certain does not show as 0.9999999999999."""
        first, second, draw = (max(0.0, outcomes.get(winner, 0.0)) for winner in (0, 1, None))
        whole = first + second + draw
        return cls((first / whole, second / whole), draw / whole, assumes, remark)


def every_roll(prompt: RollPrompt) -> Iterator[Dice]:
    first, second = (product(FACES, repeat=count) for count in prompt.counts)
    return product(first, second)


def openers(game: Game[Any], state: State, field: str) -> dict[int, float]:
    """The chance that each fighter goes first. The state's `field` names them once the opening roll is won."""
    if (known := getattr(state, field)) is not None:
        return {known: 1.0}
    prompt = game.prompt(state)
    assert isinstance(prompt, RollPrompt)
    won = Counter(getattr(game.roll(state, dice), field) for dice in every_roll(prompt))
    del won[None]  # a tie is rolled again
    return {who: count / won.total() for who, count in won.items()}
