"""What the roster and the records say before a duel: who is dead, who is due a level, and the daily limit."""

from dataclasses import dataclass
from datetime import date

from engine.club.daily_limit import PUBLISHED_LIMIT, duels_today
from engine.club.ledger import Account
from engine.club.summary import Summary
from engine.rules.setup import Fighter
from engine.words import counted


@dataclass(frozen=True)
class Admission:
    remarks: tuple[str, ...] = ()
    warning: str = ""
    over_limit: str = ""  # why the GM must override, if they must


def admission(
    fighter: Fighter,
    account: Account | None,
    records: list[Summary] | None,
    gm: str,
    day: date,
    limit: int = PUBLISHED_LIMIT,
) -> Admission:
    """`records` is None for a duel that the daily limit does not count."""
    count = duels_today(records, fighter, gm, day) if records is not None and limit else None
    who, house_rule = fighter.player or fighter.name, "" if limit == PUBLISHED_LIMIT else " (house rule)"
    remarks, over_limit = [], ""
    if count is not None and count < limit:
        remarks.append(f"{who}: {count} of {counted(limit, 'duel')} today with this GM{house_rule}.")
    elif count is not None:
        over_limit = f"{who} has had {counted(count, 'duel')} today with this GM. The limit is {limit}{house_rule}."
    remarks += [f"Has enough Exp for level {account.level_due}."] if account and account.level_due else []
    dead = f"{fighter.name} died in an earlier duel. You can resurrect them on the Roster page."
    return Admission(tuple(remarks), dead if account and account.deaths_unresolved else "", over_limit)
