"""The games. A new one is a folder and a name here."""

from typing import Any

from engine.errors import MalformedError
from engine.games.emote.bolsar import BOLSAR
from engine.games.emote.free_fight import FREE_FIGHT
from engine.games.vega.game import VEGA
from engine.rules.game import Game, GameType
from engine.rules.setup import Setup
from engine.words import listed, quoted

GAMES = {game.metadata.key: game for game in (VEGA, BOLSAR, FREE_FIGHT)}


def game_named(key: str) -> GameType:
    if key not in GAMES:
        raise MalformedError(f"the game must be {listed(GAMES, 'or')}, not {quoted(key)}")
    return GAMES[key]


def game_for(setup: Setup) -> Game[Any]:
    return game_named(setup.game)(setup)


def every_tactic() -> dict[str, str]:
    return {key: label for game in GAMES.values() for key, label in game.metadata.tactics.items()}
