"""Who won, lost and earned what in some of the duels, and how they rank."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from engine.club.duel_filter import EVERY_DUEL, DuelFilter
from engine.club.history import FighterKey, Streak, histories, name_and_player, outcome_of, streaks_in, tally_of
from engine.club.ledger import Ledger, Part
from engine.club.matching import identity

RANKING = (
    "Fighters are ranked by most wins, then by fewest losses. Fighters who tie on both share a rank. Tournament "
    "prizes and results entered by hand are not counted."
)


class Standing(Struct, frozen=True):
    name: str
    player: str
    duels: int  # wins, losses and draws together
    wins: int
    losses: int
    draws: int
    yields: int  # the losses by a yield or a forfeit
    deaths: int  # revived or not
    exp: int  # from these duels alone
    money: int
    streak: Streak  # the run that their last duel belongs to
    character_id: str = ""  # empty for a fighter who is not on the roster
    rank: int = 0

    @property
    def fighter(self) -> FighterKey:
        return self.character_id or identity(self.name, self.player)

    @property
    def win_share(self) -> float:
        return self.wins / self.duels

    @property
    def win_percent(self) -> int:
        """Only one who has won every duel has 100, and only one who has won none has 0."""
        nearest = (200 * self.wins + self.duels) // (2 * self.duels)
        return min(max(nearest, 1), 99) if 0 < self.wins < self.duels else nearest


def standings(ledger: Ledger, wanted: DuelFilter = EVERY_DUEL) -> list[Standing]:
    """By rank. Two who share the first are followed by the third."""
    rows = [_standing(ledger, fighter, parts) for fighter, parts in histories(ledger, wanted).items()]
    rows.sort(key=lambda row: (-row.wins, row.losses, -row.exp, identity(row.name, row.player)))
    ranked: list[Standing] = []
    for _, level in groupby(rows, key=lambda row: (row.wins, row.losses)):
        ranked += [replace(row, rank=len(ranked) + 1) for row in level]
    return ranked


def _standing(ledger: Ledger, fighter: FighterKey, parts: Sequence[Part]) -> Standing:
    return Standing(
        *name_and_player(ledger, fighter, parts),
        len(parts),
        *tally_of(parts),
        yields=sum(
            part.duel.way_out(part.who) in ("yield", "forfeit") and outcome_of(part) == "Lost" for part in parts
        ),
        deaths=sum(part.duel.died[part.who] for part in parts),
        exp=sum(part.pay[0] for part in parts),
        money=sum(part.pay[1] for part in parts),
        streak=streaks_in(parts)[-1],
        character_id=fighter if isinstance(fighter, str) else "",
    )
