"""Reading the results that have a stored duel behind them."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from engine.club.summary import Summary
from engine.club.tournaments.models import MatchResult, Tournament


def with_duel_results(
    tournament: Tournament, duels: Mapping[str, Summary], deleted: Collection[str] = ()
) -> Tournament:
    """The tournament with its winners written out, as the duels now have them.

    Where a duel was never in these records, what an imported file wrote for it stands.
    """
    return replace(
        tournament, results=tuple(_read(each, duels, deleted) if each.duel else each for each in tournament.results)
    )


def _read(result: MatchResult, duels: Mapping[str, Summary], deleted: Collection[str]) -> MatchResult:
    duel, bare = duels.get(result.duel), MatchResult(result.match, result.pair, duel=result.duel)
    if duel is None:
        return replace(bare, void=True) if result.is_open or result.duel in deleted else result
    if duel.void or len(duel.names) != len(result.pair):
        return replace(bare, void=True)
    if duel.result is None:
        return bare
    winner = duel.result.winner
    return replace(bare, draw=True) if winner is None else replace(bare, winner=result.pair[winner])
