"""What trial fights show, in words."""

from math import ceil
from typing import Any, NamedTuple

from engine.odds.trials import MOST_ROUNDS, Trials
from engine.rules.game import Game
from engine.words import counted

_MOST_TEAMS = 3


class Estimate(NamedTuple):
    chances: str
    details: str
    basis: str


def estimate_of(game: Game[Any], trials: Trials) -> Estimate:
    characters = [who for who in game.sides if not game.monsters[who]]
    teams = list(dict.fromkeys(game.teams[who] for who in characters or game.sides))
    teams = sorted(teams, key=lambda team: -trials.wins[team])[:_MOST_TEAMS]
    chances = " · ".join(f"{game.team_names[team]} {_share(trials, trials.wins[team])}" for team in teams)
    stated = (*(trials.wins[team] for team in teams), trials.with_a_fall, *(trials.falls[who] for who in characters))
    margin = ceil(100 * max(map(trials.margin, (*stated, trials.unfinished))))
    details = (_falls(game, trials, characters), _rounds(trials))
    basis = (
        f"Based on {trials.count:,} simulated fights. The margin of error is ±{counted(margin, 'point')} (95% "
        "confidence)."
    )
    return Estimate(
        f"Estimated chance to win: {chances}", " ".join(filter(None, details)), f"{basis} {game.trial_tactics}"
    )


def _share(trials: Trials, times: int) -> str:
    """Trials never prove a certainty."""
    percent = round(100 * times / trials.count)
    return "over 99%" if percent > 99 else "under 1%" if percent < 1 else f"{percent}%"


def _falls(game: Game[Any], trials: Trials, characters: list[int]) -> str:
    if not characters:
        return ""
    falls = "dies" if game.setup.deadly else "falls"
    if not trials.with_a_fall:
        return f"No character {'died' if game.setup.deadly else 'fell'} in any simulated fight."
    likeliest = max(characters, key=trials.falls.__getitem__)
    if len(characters) == 1:
        return f"{game.names[likeliest]} {falls} in {_share(trials, trials.with_a_fall)} of fights."
    average = sum(trials.falls[who] for who in characters) / trials.count
    return (
        f"At least one character {falls} in {_share(trials, trials.with_a_fall)} of fights: "
        f"{f'{average:.1f}' if average >= 0.05 else 'under 0.1'} of {len(characters)} on average, and most often "
        f"{game.names[likeliest]} ({_share(trials, trials.falls[likeliest])})."
    )


def _rounds(trials: Trials) -> str:
    short, usual, long = map(trials.rounds_at, (0.1, 0.5, 0.9))
    spread = f" (mostly {short} to {long})" if short != long else ""
    lasts = f"It lasts about {counted(usual, 'round')}{spread}." if usual < MOST_ROUNDS else ""
    if not trials.unfinished:
        return lasts
    return (
        f"{lasts} In {_share(trials, trials.unfinished)} of fights nobody has won after {MOST_ROUNDS} rounds.".strip()
    )
