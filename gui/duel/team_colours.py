"""The colour that stands for each fighter."""

from typing import Any

from engine.rules.game import Game
from gui.widgets import theme


def team_colours(game: Game[Any]) -> list[str]:
    """For each fighter, that of their team. In a duel each is a team of their own."""
    places = {team: place for place, team in enumerate(dict.fromkeys(game.teams))}
    return [theme.side(places[team]) for team in game.teams]
