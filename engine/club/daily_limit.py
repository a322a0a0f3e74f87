"""A player gets two duels a day with the same GM, unless a house rule says otherwise."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Protocol

from engine.club.summary import Summary, is_registered
from engine.rules.setup import Fighter
from engine.words import counted, folded

PUBLISHED_LIMIT = 2
HIGHEST_LIMIT = 99
NO_LIMIT = 0


def limit_text(limit: int) -> str:
    return "no limit" if limit == NO_LIMIT else f"{counted(limit, 'duel')} a day"


class _Tournament(Protocol):
    @property
    def counts_daily(self) -> bool: ...


def counting(records: Iterable[Summary], day: date, tournaments: Mapping[str, _Tournament]) -> list[Summary]:
    """That day's duels, but for those of a tournament that is not set to count (ruling). `tournaments` is by duel."""
    that_day = (duel for duel in records if duel.day == day)
    return [duel for duel in that_day if duel.id not in tournaments or tournaments[duel.id].counts_daily]


def duels_today(records: Iterable[Summary], fighter: Fighter, gm: str, day: date) -> int | None:
    """How many duels this fighter's player has had with this GM on this day. None if they are not counted."""
    if not folded(fighter.player) and not is_registered(fighter):
        return None
    return sum(
        any(_same_player(duel, who, fighter) for who in range(len(duel.names)))
        for duel in records
        if duel.day == day and duel.limited_daily and not duel.void and folded(duel.gm) == folded(gm)
    )


def _same_player(duel: Summary, who: int, fighter: Fighter) -> bool:
    if folded(fighter.player) or folded(duel.players[who]):
        return folded(fighter.player) == folded(duel.players[who])
    # With no player's name a character is their own player. Two may share a name, so ids decide where both have one.
    if not duel.registered[who]:
        return False
    character = duel.pinned[who] or duel.fighter_ids[who]
    return character == fighter.id if character and fighter.id else folded(duel.names[who]) == folded(fighter.name)
