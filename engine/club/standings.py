"""Who won, lost and earned what over a period."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from engine.club.ledger import Ledger, Part
from engine.club.matching import Identity, identity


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
    character_id: str = ""  # empty for a fighter who is not on the roster


def standings(ledger: Ledger, since: date | None = None, until: date | None = None) -> list[Standing]:
    """Most wins first. Both days are included; a duel with no date counts only when neither is given."""
    rows = []
    guests: dict[Identity, list[Part]] = {}
    for key, every_part in ledger.parts.items():
        parts = [part for part in every_part if _within(part.duel.day, since, until)]
        if not key:
            for part in sorted(parts, key=lambda part: -part.duel.order):
                guests.setdefault(identity(*_as_named(part)), []).append(part)
        elif parts:
            rows.append(_standing(ledger.roster[key].name, ledger.roster[key].player, parts, key))
    rows += [_standing(*_as_named(parts[0]), parts) for parts in guests.values()]
    return sorted(rows, key=lambda row: (-row.wins, row.losses, -row.exp, identity(row.name, row.player)))


def _within(day: date | None, since: date | None, until: date | None) -> bool:
    return (since or day) <= day <= (until or day) if day else not (since or until)


def _as_named(part: Part) -> tuple[str, str]:
    return part.duel.names[part.who], part.duel.players[part.who]


def _standing(name: str, player: str, parts: Sequence[Part], character_id: str = "") -> Standing:
    lost = [part for part in parts if part.result.winner not in (None, part.who)]
    wins = sum(part.result.winner == part.who for part in parts)
    return Standing(
        name,
        player,
        duels=len(parts),
        wins=wins,
        losses=len(lost),
        draws=len(parts) - wins - len(lost),
        yields=sum(part.result.ending in ("yield", "forfeit") for part in lost),
        deaths=sum(part.duel.died[part.who] for part in parts),
        exp=sum(part.pay[0] for part in parts),
        money=sum(part.pay[1] for part in parts),
        character_id=character_id,
    )
