"""The games. A new one is a module and a line here."""

from typing import Any

from engine.errors import MalformedError
from engine.games.emote.bolsar import Bolsar
from engine.games.emote.free_fight import FreeFight
from engine.games.vega.game import Vega
from engine.rules.game import Game
from engine.rules.setup import Setup
from engine.words import listed, quoted

_REGISTERED: tuple[type[Game[Any]], ...] = (Vega, Bolsar, FreeFight)
GAMES = {game.metadata.key: game for game in _REGISTERED}


def game_named(key: str) -> type[Game[Any]]:
    if key not in GAMES:
        raise MalformedError(f"the game must be {listed(GAMES, 'or')}, not {quoted(key)}")
    return GAMES[key]


def game_for(setup: Setup) -> Game[Any]:
    return game_named(setup.game)(setup)


def every_tactic() -> dict[str, str]:
    return {key: label for game in GAMES.values() for key, label in game.metadata.tactics.items()}
