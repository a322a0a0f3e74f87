"""What the roster and the records say before a duel: who is dead, who is due a level, and the daily limit."""

from dataclasses import dataclass
from datetime import date

from engine.club.daily_limit import DAILY_LIMIT, duels_today
from engine.club.ledger import Account
from engine.club.summary import Summary
from engine.rules.setup import Fighter


@dataclass(frozen=True)
class Admission:
    remarks: tuple[str, ...] = ()
    warning: str = ""
    over_limit: str = ""  # why the GM must override, if they must


def admission(
    fighter: Fighter, account: Account | None, records: list[Summary] | None, gm: str, day: date
) -> Admission:
    """`records` is None for a duel that the daily limit does not count."""
    count = None if records is None else duels_today(records, fighter, gm, day)
    so_far = f"{fighter.player or fighter.name} has had {count} of {DAILY_LIMIT} today with this GM"
    remarks = [f"{so_far}."] if count is not None and count < DAILY_LIMIT else []
    remarks += [f"Level {account.level_due} is due."] if account and account.level_due else []
    dead = f"{fighter.name} stayed dead after an earlier duel. The Roster page can resurrect them."
    return Admission(
        tuple(remarks),
        dead if account and account.deaths_unresolved else "",
        f"{so_far}: another is past the limit." if count is not None and count >= DAILY_LIMIT else "",
    )
