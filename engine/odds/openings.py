"""Every way that a roll can fall, and the chance that each fighter opens."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from engine.rules.entries import Dice
from engine.rules.game import Game, State
from engine.rules.prompts import RollPrompt


def every_roll(prompt: RollPrompt) -> Iterator[Dice]:
    return product(*(product(prompt.die.faces, repeat=count) for count in prompt.counts))


def openers(game: Game[Any], state: State, field: str) -> dict[int, float]:
    """The chance that each fighter goes first. The state's `field` names them once the opening roll is won."""
    if (known := getattr(state, field)) is not None:
        return {known: 1.0}
    prompt = game.prompt(state)
    assert isinstance(prompt, RollPrompt)
    won = Counter(getattr(game.roll(state, dice), field) for dice in every_roll(prompt))
    del won[None]  # a tie is rolled again
    return {who: count / won.total() for who, count in won.items()}
