"""Reading the results that have a stored duel behind them."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from engine.club.summary import Summary
from engine.club.tournaments.models import Entrant, MatchResult, Tournament
from engine.words import folded


def with_duel_results(
    tournament: Tournament, duels: Mapping[str, Summary], deleted: Collection[str] = ()
) -> Tournament:
    """The tournament with its winners written out, as the duels now have them.

    Where a duel was never in these records, what an imported file wrote for it stands.
    """
    entrants = _EntrantFinder(tournament.entrants)
    results = (_read(each, duels, deleted, entrants) if each.duel else each for each in tournament.results)
    return replace(tournament, results=tuple(results))


class _EntrantFinder:
    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self._by_character = {each.character: who for who, each in enumerate(entrants) if each.character}
        self._by_name: dict[str, list[int]] = {}
        self._entrants = entrants
        for who, entrant in enumerate(entrants):
            self._by_name.setdefault(folded(entrant.name), []).append(who)

    def pair_in(self, duel: Summary, entered: tuple[int, ...]) -> tuple[int, ...]:
        """A correction of its set-up may have swapped the fighters, or put another entrant in the place of one."""
        one, other = self._find(duel, 0), self._find(duel, 1)
        # One who is plainly no entrant, as after a change of spelling, is still who they were entered as.
        if one == other:
            return entered
        first, second = entered[::-1] if entered[1] == one or entered[0] == other else entered
        return first if one is None else one, second if other is None else other

    def _find(self, duel: Summary, side: int) -> int | None:
        """As in the ledger, an id outweighs a name."""
        for character in (duel.pinned[side], duel.fighter_ids[side]):
            if character in self._by_character:
                return self._by_character[character]
        named = self._by_name.get(folded(duel.names[side]), [])
        if len(named) > 1:
            named = [who for who in named if folded(self._entrants[who].player) == folded(duel.players[side])]
        return named[0] if len(named) == 1 else None


def _read(
    result: MatchResult, duels: Mapping[str, Summary], deleted: Collection[str], entrants: _EntrantFinder
) -> MatchResult:
    duel = duels.get(result.duel)
    if duel is None and not result.is_open and result.duel not in deleted:
        return result
    if duel is None or duel.void or len(duel.names) != len(result.pair):
        return MatchResult(result.match, result.pair, duel=result.duel, void=True)
    pair = entrants.pair_in(duel, result.pair)
    if duel.result is None:
        return MatchResult(result.match, pair, duel=result.duel)
    side = duel.result.winner
    return MatchResult(result.match, pair, None if side is None else pair[side], draw=side is None, duel=result.duel)
