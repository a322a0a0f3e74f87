"""A match, as the results leave it."""

from typing import Literal

from msgspec import Struct

from engine.club.tournaments.pairing import Fixture

MatchState = Literal["waiting", "ready", "played", "bye"]


class Match(Struct, gc=False):
    """Only `bracket_of` changes one."""

    fixture: Fixture
    state: MatchState = "waiting"
    pair: tuple[int | None, int | None] = (None, None)
    vacant: tuple[bool, bool] = (False, False)  # nobody will ever come to that side
    winner: int | None = None
    wins: tuple[int, int] = (0, 0)  # duels, by side
    drawn: bool = False
    absent: tuple[int, ...] = ()  # those who did not come, or had withdrawn
    results: tuple[int, ...] = ()  # the places in the tournament's results of its entries, but for those set aside
    open_duel: str = ""  # the id of the duel that is being fought for it

    @property
    def id(self) -> str:
        return self.fixture.id

    @property
    def entrants(self) -> tuple[int, ...]:
        """Those of the pair who are known."""
        one, other = self.pair  # spelt out, as a bracket of 128 asks this a thousand times
        if one is None:
            return () if other is None else (other,)
        return (one,) if other is None else (one, other)

    @property
    def decided(self) -> bool:
        return self.state in ("played", "bye")

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(who for who in self.entrants if who != self.winner) if self.decided and not self.drawn else ()
