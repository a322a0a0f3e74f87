"""Tournaments for tests, and ways to play them."""

from msgspec.structs import replace

from engine.club.tournaments.bracket import bracket_of
from engine.club.tournaments.models import Entrant, MatchResult, Tournament

NAMES = (
    "Brannoc Ironjaw of the Ninefold",
    "Ysolde Thornwood",
    "Sally",
    "Jon",
    "Pip Underbough",
    "Mirelle of the Ashen Coast",
    "Dagna Stonehelm",
    "Corvin Blackfeather",
    "Wren",
    "Old Tam Hollowell",
    "Kestrel Vane",
)


def tournament(size, system="knockout", **more):
    names = [NAMES[n] if n < len(NAMES) else f"{NAMES[n % len(NAMES)].split()[0]} {n + 1}" for n in range(size)]
    return Tournament(more.pop("name", "Midwinter cup"), system, tuple(map(Entrant, names)), **more)


def with_results(cup, *results):
    return replace(cup, results=(*cup.results, *results))


def won(match, winner=None):
    """By the better seed, unless another is named."""
    return MatchResult(match.id, match.pair, min(match.pair) if winner is None else winner)


def played(cup, result_for=won, waves=10_000):
    """In each wave, every match that is ready gets one result."""
    for _ in range(waves):
        ready = bracket_of(cup).ready
        if not ready:
            break
        cup = with_results(cup, *map(result_for, ready))
    return cup
