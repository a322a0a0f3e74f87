"""The bracket: what a tournament's results, taken in order, make of its matches. It is never stored."""

from dataclasses import dataclass
from functools import cached_property

from engine.club.tournaments.match import Match
from engine.club.tournaments.models import MatchResult, Tournament
from engine.club.tournaments.pairing import GRAND_FINAL, SECOND_FINAL, fixtures_of
from engine.club.tournaments.places import Places, TableRow, knockout_places, table_places, table_rows


@dataclass(frozen=True, eq=False)
class Bracket:
    tournament: Tournament
    matches: dict[str, Match]  # by id, in the order of play
    set_aside: tuple[int, ...]  # places in the tournament's results
    withdrawn: frozenset[int]

    @cached_property
    def ready(self) -> list[Match]:
        """The next to be fought first. A match that has been begun comes before one that has not."""
        ready = (match for match in self.matches.values() if match.state == "ready")
        return sorted(ready, key=lambda match: (not match.open_duel, not match.results))

    @property
    def is_over(self) -> bool:
        return not self.ready

    @cached_property
    def table(self) -> list[TableRow]:
        """Each entrant's figures so far, in seed order."""
        return table_rows(len(self.tournament.entrants), self.matches.values())

    @cached_property
    def places(self) -> Places | None:
        """None until it is over."""
        if not self.is_over:
            return None
        return table_places(self.table) if self.tournament.system == "round_robin" else knockout_places(self.matches)

    @property
    def champion(self) -> int | None:
        """None too if the first place is shared."""
        return self.places[0][0] if self.places and len(self.places[0]) == 1 else None

    def match_of_duel(self, duel_id: str) -> Match | None:
        """Even if its result is set aside."""
        result = next((result for result in self.tournament.results if result.duel == duel_id), None)
        return self.matches.get(result.match) if result and duel_id else None


def bracket_of(tournament: Tournament) -> Bracket:
    """The winners must be written out. `with_duel_results` does that for a stored tournament."""
    play = _Play(tournament)
    set_aside = tuple(place for place, result in enumerate(tournament.results) if not play.enter(place, result))
    return Bracket(tournament, play.matches, set_aside, frozenset(play.withdrawn))


class _Play:
    def __init__(self, tournament: Tournament) -> None:
        self.matches: dict[str, Match] = {}
        self.withdrawn: set[int] = set()
        self._wins_needed = tournament.best_of // 2 + 1
        self._draws_count = tournament.draws_count
        self._onward: dict[tuple[str, str], tuple[Match, int]] = {}  # where a match's winner or loser goes
        for fixture in fixtures_of(tournament):
            one, other = fixture.sources
            match = self.matches[fixture.id] = Match(fixture)
            if one.kind == other.kind == "entrant":
                match.state, match.pair = "ready", (one.entrant, other.entrant)
            elif one.match and fixture.id != SECOND_FINAL:
                self._onward[one.match, one.kind], self._onward[other.match, other.kind] = (match, 0), (match, 1)
        for match in self.matches.values():
            if match.state == "waiting" and not match.fixture.sources[0].match:
                for side, source in enumerate(match.fixture.sources):
                    self._arrive(match, side, source.entrant if source.kind == "entrant" else None)

    def enter(self, place: int, result: MatchResult) -> bool:
        """False if the result is set aside."""
        if result.withdraw is not None:
            self._withdraw(result.withdraw)
            return True
        match = self.matches.get(result.match)
        if match is None or match.state != "ready" or match.pair not in (result.pair, result.pair[::-1]):
            return result.void
        match.results += (place,)
        if result.absent:
            self._forfeit(match, result.absent)
        elif result.winner is not None:
            one, other = match.wins
            match.wins = (one + 1, other) if result.winner == match.pair[0] else (one, other + 1)
            if max(match.wins) == self._wins_needed:
                self._decide(match, result.winner)
        elif result.draw and self._draws_count:
            match.drawn = True
            self._decide(match, None)
        elif result.is_open:
            match.open_duel = result.duel
        return True

    def _withdraw(self, who: int) -> None:
        self.withdrawn.add(who)
        for match in self.matches.values():
            if match.state == "ready" and who in match.pair:
                self._forfeit(match, (who,))

    def _forfeit(self, match: Match, absent: tuple[int, ...]) -> None:
        match.absent = absent
        self._decide(match, next((who for who in match.entrants if who not in absent), None))

    def _decide(self, match: Match, winner: int | None) -> None:
        match.state, match.winner, match.open_duel = "played" if match.results else "bye", winner, ""
        if match.id == GRAND_FINAL:
            self._settle_second_final(match)
        elif match.fixture.section != "table":
            self._send(match, "winner", winner)
            self._send(match, "loser", None if winner is None else match.pair[match.pair[0] == winner])

    def _settle_second_final(self, final: Match) -> None:
        again = final.winner is not None and final.winner == final.pair[1]
        for side, who in enumerate(final.pair):
            self._arrive(self.matches[SECOND_FINAL], side, who if again and not any(final.vacant) else None)

    def _send(self, match: Match, kind: str, who: int | None) -> None:
        if onward := self._onward.pop((match.id, kind), None):
            self._arrive(*onward, who)

    def _arrive(self, match: Match, side: int, who: int | None) -> None:
        """None for nobody."""
        match.pair = (match.pair[0], who) if side else (who, match.pair[1])
        match.vacant = (match.vacant[0], who is None) if side else (who is None, match.vacant[1])
        if len(match.entrants) + sum(match.vacant) < 2:
            if who is None:  # whoever comes will have a bye, so nobody need wait for this match's loser
                match.state = "bye"
                self._send(match, "loser", None)
        elif any(match.vacant) or not self.withdrawn.isdisjoint(match.entrants):
            self._forfeit(match, tuple(each for each in match.entrants if each in self.withdrawn))
        else:
            match.state = "ready"
