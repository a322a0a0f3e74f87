"""A tournament's prize, as the ledger holds it."""

from datetime import datetime

from msgspec import Struct

PRIZE_SOURCE = "prize:"


class Prize(Struct, frozen=True, gc=False):
    tournament: str  # its id
    at: datetime | None
    text: str
    pay: tuple[int, int]  # Exp and money
    name: str  # as entered in the tournament
    player: str
    owner: str  # the character's id, even if they are deleted; empty for a guest
    entrant: int  # their place in `entrants`
    entrants: tuple[tuple[str, str], ...]  # the name and player of each


def prize_source(tournament_id: str) -> str:
    """What stands for a tournament where a duel's id would: in a payment, and in a character's claim."""
    return PRIZE_SOURCE + tournament_id
