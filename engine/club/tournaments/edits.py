"""What a GM does to a tournament. Each edit takes its bracket, and gives the tournament as it would then be."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.club.tournaments.bracket import Bracket, bracket_of
from engine.club.tournaments.match import Match
from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.errors import IllegalError

_PLACES_TRIED = 40


def with_result(bracket: Bracket, result: MatchResult) -> Tournament:
    """For a match that is ready. It takes the place of a duel of that match that is not finished.

    It goes before results that are set aside, so that they count again if it brings back their pairs.
    """
    match = bracket.matches[result.match]
    if match.state != "ready" or set(result.pair) != set(match.pair):
        raise IllegalError("that match is no longer waiting for this result")
    results = bracket.tournament.results
    if match.open_duel:
        return with_entry_replaced(
            bracket, next(p for p in match.results if results[p].duel == match.open_duel), result
        )
    for place in [each for each in bracket.set_aside if each > max(match.results, default=-1)][:_PLACES_TRIED]:
        tried = replace(bracket.tournament, results=(*results[:place], result, *results[place:]))
        if not newly_set_aside(bracket, bracket_of(tried)):
            return tried
    return replace(bracket.tournament, results=(*results, result))


def with_entry_replaced(bracket: Bracket, place: int, *by: MatchResult) -> Tournament:
    """With nothing to replace it by, the entry is taken out."""
    results = bracket.tournament.results
    return replace(bracket.tournament, results=(*results[:place], *by, *results[place + 1 :]))


def last_entry(bracket: Bracket, match: Match) -> int | None:
    """The place of the last entry that counts for a match."""
    return next((place for place in reversed(match.results) if not bracket.tournament.results[place].void), None)


def with_withdrawal(bracket: Bracket, who: int) -> Tournament:
    """A duel that they have not finished leaves the tournament, or its end would overturn the walkover."""
    kept = (result for result in bracket.tournament.results if not (result.is_open and who in result.pair))
    return replace(bracket.tournament, results=(*kept, MatchResult(withdraw=who)))


def without_withdrawal(bracket: Bracket, who: int) -> Tournament:
    return replace(bracket.tournament, results=tuple(r for r in bracket.tournament.results if r.withdraw != who))


def free_seeds(bracket: Bracket) -> list[int]:
    """The seeds of the byes that a latecomer can still take, because no result depends on them."""
    tournament = bracket.tournament
    byes = sorted(set(range(1, tournament.field_size + 1)) - set(tournament.seeds)) if not bracket.is_over else []
    return [s for s in byes if not newly_set_aside(bracket, bracket_of(with_latecomer(bracket, Entrant("?"), s)))]


def with_latecomer(bracket: Bracket, entrant: Entrant, seed: int) -> Tournament:
    entrants = bracket.tournament.entrants
    latecomer = replace(entrant, seed=0 if seed == len(entrants) + 1 else seed)
    return replace(bracket.tournament, entrants=(*entrants, latecomer))


def newly_set_aside(before: Bracket, after: Bracket) -> list[MatchResult]:
    """What is set aside after a change, and was not before it."""
    earlier = Counter(result.duel or result for result in _set_aside(before))
    found = []
    for result in _set_aside(after):
        earlier[result.duel or result] -= 1
        if earlier[result.duel or result] < 0:
            found.append(result)
    return found


def _set_aside(bracket: Bracket) -> Sequence[MatchResult]:
    return [bracket.tournament.results[place] for place in bracket.set_aside]
