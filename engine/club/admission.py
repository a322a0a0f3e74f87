"""What the books have to say before a duel: who is dead, who is due a level, and the daily limit."""

from dataclasses import dataclass
from datetime import date

from engine.club.daily_limit import DAILY_LIMIT, duels_today
from engine.club.ledger import Account
from engine.club.summary import Summary
from engine.duel.setup import Fighter


@dataclass(frozen=True)
class Admission:
    remarks: tuple[str, ...] = ()
    over_limit: str = ""  # why the GM must override, if they must


def admission(
    fighter: Fighter, account: Account | None, records: list[Summary] | None, gm: str, day: date
) -> Admission:
    """`records` is None for a duel that the daily limit does not count."""
    remarks = []
    count = None if records is None else duels_today(records, fighter, gm, day)
    whose = fighter.player or fighter.name
    if count is not None and count < DAILY_LIMIT:
        remarks.append(f"{whose} has had {count} of {DAILY_LIMIT} today with this GM.")
    if account and account.deaths_unresolved:
        remarks.append(f"{fighter.name} stayed dead after an earlier duel. The Roster page can resurrect them.")
    if account and account.level_due:
        remarks.append(f"Level {account.level_due} is due.")
    if count is not None and count >= DAILY_LIMIT:
        return Admission(
            tuple(remarks), f"{whose} has had {count} of {DAILY_LIMIT} today with this GM: that is the limit."
        )
    return Admission(tuple(remarks))
