"""Where a party fight stands."""

from msgspec import Struct

from engine.games.vega.state import Declaration, VegaState
from engine.rules.setup import PerFighter


class Exit(Struct, frozen=True, gc=False):
    """How and when a fighter left the fight."""

    how: str  # "fell", "fled", or a concession: "yield", "forfeit" or "flee"
    round: int


class PartyState(VegaState, frozen=True, kw_only=True):
    """`first` headed the order when the round began. `declared` is this round's, in the order made."""

    teams: PerFighter[int]  # each team is known by the place of its first member
    exits: PerFighter[Exit | None]
    last_declared: PerFighter[Declaration | None]
    order: tuple[int, ...] = ()  # those still in the fight; empty before initiative

    @property
    def in_fight(self) -> list[int]:
        return [who for who, left in enumerate(self.exits) if not left]

    @property
    def asked(self) -> int | None:
        """Who declares next; None once all have."""
        done = {declaration.who for declaration in self.declared}
        return next((who for who in self.order if who not in done), None)

    @property
    def standing_declarations(self) -> list[Declaration]:
        return [declaration for declaration in self.declared if not self.exits[declaration.who]]

    def enemies_of(self, who: int) -> tuple[int, ...]:
        return tuple([other for other in self.in_fight if self.teams[other] != self.teams[who]])

    def allies_of(self, who: int) -> tuple[int, ...]:
        """The fighter first, and then the rest of their team."""
        return who, *(other for other in self.in_fight if other != who and self.teams[other] == self.teams[who])
