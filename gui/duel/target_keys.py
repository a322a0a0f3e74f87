"""The key that aims at each fighter."""

from typing import Any

from engine.rules.game import Game

_KEYS = "1234567890BCDFGHJKPQUVXYZ"  # without the letters that declare, or that sort the lines of a paste


def target_keys(game: Game[Any], targets: tuple[int, ...]) -> list[str]:
    """In a party fight each keeps one key throughout. The monsters come first, so that Goblin 2 is the key 2."""
    if not game.is_party:
        return [str(place + 1) if place < 9 else "" for place in range(len(targets))]
    started = len(game.setup.fighters)
    ranked = sorted(game.sides, key=lambda who: (who >= started, who < started and not game.monsters[who]))
    keys = dict(zip(ranked, _KEYS, strict=False))
    return [keys[who] for who in targets]
