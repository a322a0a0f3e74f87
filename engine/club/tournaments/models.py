"""A tournament as it is stored: its set-up and its results."""

from datetime import datetime
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from engine import limits
from engine.errors import MalformedError
from engine.games import GAMES
from engine.rules.setup import Setup
from engine.words import listed

System = Literal["knockout", "double_knockout", "round_robin"]
SYSTEMS: dict[System, str] = {
    "knockout": "Knockout",
    "double_knockout": "Double knockout",
    "round_robin": "Round robin",
}
BEST_OF = (1, 3, 5, 7)
FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 128
MOST_RESULTS = 60_000  # a full round robin of 128 has 8,128 matches, of up to 7 duels each
DEFAULT_TERMS = Setup(next(iter(GAMES)), ())


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: str
    player: str = ""
    character: str = ""  # their id on the roster; empty for a guest
    seed: int = 0  # only for a latecomer who took another bye's place than the next in order


class MatchResult(Struct, frozen=True, omit_defaults=True, gc=False):
    """An entry of `results`. Entrants are named by their place in the list of entrants, from 0."""

    match: str = ""
    pair: tuple[int, ...] = ()  # in the order of the duel's fighters, if there is a duel
    winner: int | None = None
    draw: bool = False
    absent: tuple[int, ...] = ()
    withdraw: int | None = None
    duel: str = ""  # the id of the duel behind it
    void: bool = False  # that duel is void or deleted, so the entry counts for nothing

    @property
    def is_open(self) -> bool:
        """Whether its duel is still being fought."""
        return bool(self.duel) and self.winner is None and not (self.draw or self.void)


class Tournament(Struct, frozen=True, omit_defaults=True):
    name: str
    system: System
    entrants: tuple[Entrant, ...]  # in seed order
    results: tuple[MatchResult, ...] = ()
    best_of: int = 1
    third_place: bool = False
    id: str = ""
    started: datetime | None = None
    terms: Setup = DEFAULT_TERMS  # the set-up of each of its duels, without fighters
    prizes: tuple[tuple[int, int], ...] = ()  # Exp and money for each place, the first first
    counts_daily: bool = False  # whether its duels count towards the daily limit

    @property
    def seeds(self) -> tuple[int, ...]:
        """Each entrant's, from 1."""
        return tuple([entrant.seed or number for number, entrant in enumerate(self.entrants, 1)])

    @property
    def field_size(self) -> int:
        return field_size(self.system, len(self.entrants))

    @property
    def draws_count(self) -> bool:
        """Where they do not, the pair fight again."""
        return self.system == "round_robin" and self.best_of == 1

    @property
    def duel_ids(self) -> list[str]:
        return [result.duel for result in self.results if result.duel]


def field_size(system: System, entrants: int) -> int:
    """With its byes."""
    return entrants + entrants % 2 if system == "round_robin" else 1 << (entrants - 1).bit_length()


def check_tournament(tournament: Tournament) -> None:
    """Refuses one that no bracket can be made from. The message names the place as a file has it."""
    limits.check_text(tournament.name, "the tournament's name", required=True)
    limits.check_text(tournament.id, "the tournament's id")
    if tournament.best_of not in BEST_OF:
        raise MalformedError(f"“best_of” must be {listed(BEST_OF, 'or')}")
    if tournament.third_place and tournament.system != "knockout":
        raise MalformedError("“third_place” is only for a knockout")
    _check_entrants(tournament.entrants, tournament.seeds, tournament.field_size)
    limits.check_number(len(tournament.prizes), "the number of “prizes”", 0, MOST_ENTRANTS)
    for place, prize in enumerate(tournament.prizes, 1):
        for what, amount in zip(("Exp", "money"), prize, strict=True):
            limits.check_number(amount, f"“prizes” {place}: the {what}")
    limits.check_number(len(tournament.results), "the number of “results”", 0, MOST_RESULTS)
    duels: set[str] = set()
    for number, result in enumerate(tournament.results, 1):
        fault = _fault_in(result, len(tournament.entrants))
        if not fault and result.duel in duels:
            fault = "its duel is already used for an earlier result"
        if fault:
            raise MalformedError(f"“results” {number}: {fault}")
        if result.duel:
            duels.add(result.duel)


@lru_cache(maxsize=1)  # each result saves the same entrants again
def _check_entrants(entrants: tuple[Entrant, ...], seeds: tuple[int, ...], size: int) -> None:
    limits.check_number(len(entrants), "the number of “entrants”", FEWEST_ENTRANTS, MOST_ENTRANTS)
    characters = [entrant.character for entrant in entrants]
    for place, entrant in enumerate(entrants):
        where = f"“entrants” {place + 1}:"
        limits.check_text(entrant.name, f"{where} the name", required=True)
        limits.check_text(entrant.player, f"{where} the player's name")
        limits.check_text(entrant.character, f"{where} the character's id")
        limits.check_number(seeds[place], f"{where} the seed", 1, size)
        if seeds[place] in seeds[:place]:
            raise MalformedError(f"{where} an earlier entrant has seed {seeds[place]} too")
        if entrant.character and entrant.character in characters[:place]:
            raise MalformedError(f"{where} an earlier entrant is the same character")


def _fault_in(result: MatchResult, entrants: int) -> str:
    known = f"by their place in “entrants”, from 0 to {entrants - 1}"
    if result.withdraw is not None:
        if result != MatchResult(withdraw=result.withdraw):
            return "“withdraw” cannot be given together with a match"
        return "" if 0 <= result.withdraw < entrants else f"“withdraw” must name an entrant {known}"
    pair = result.pair
    if not result.match:
        return "it needs a “match”, or else “withdraw”"
    if len(pair) != 2 or pair[0] == pair[1] or min(pair) < 0 or max(pair) >= entrants:
        return f"“pair” must name two different entrants {known}"
    if result.winner is not None and result.winner not in pair:
        return f"“winner” must be one of the pair, {pair[0]} or {pair[1]}"
    if result.absent and (len(set(result.absent)) < len(result.absent) or not set(result.absent) <= set(pair)):
        return f"“absent” must list one or both of the pair, {pair[0]} and {pair[1]}"
    outcomes = (result.winner is not None) + result.draw + bool(result.absent) + result.void
    if outcomes > 1 or not (outcomes or result.duel):
        return "it must have exactly one of “winner”, “draw” and “absent”"
    if result.duel and result.absent:
        return "a match that someone missed has no “duel”"
    return f"“duel” is over the limit of {limits.NAME_LENGTH} characters" * (len(result.duel) > limits.NAME_LENGTH)
