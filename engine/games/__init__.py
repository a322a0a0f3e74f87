"""The games. A new one is a folder and a name here."""

from typing import Any

from engine.errors import MalformedError
from engine.games.emote.bolsar import BOLSAR
from engine.games.emote.free_fight import FREE_FIGHT
from engine.games.vega.game import VEGA
from engine.rules.game import Game, GameType
from engine.rules.rule_set import CUSTOM, RuleSet
from engine.rules.setup import Setup
from engine.words import listed, quoted

GAMES = {game.metadata.key: game for game in (VEGA, BOLSAR, FREE_FIGHT)}


def game_named(key: str, rule_set: RuleSet | None = None) -> GameType:
    """The game "custom" is made from `rule_set`."""
    if key == CUSTOM and rule_set:
        from engine.games.custom.game import custom_game

        return custom_game(rule_set)
    if key not in GAMES:
        raise MalformedError(
            f"the game must be {listed((*GAMES, 'custom with a “rule_set”'), 'or')}, not {quoted(key)}"
        )
    return GAMES[key]


def game_type_of(setup: Setup) -> GameType:
    return game_named(setup.game, setup.rule_set)


def game_for(setup: Setup) -> Game[Any]:
    return game_type_of(setup)(setup)


def every_tactic() -> dict[str, str]:
    return {key: label for game in GAMES.values() for key, label in game.metadata.tactics.items()}
