"""The log entries by which a character or some monsters join a party fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.club.character import Character
from engine.club.fighters import fighter_in
from engine.club.names import numbered
from engine.duel.duel import Duel
from engine.errors import IllegalError
from engine.rules.entries import Join
from engine.rules.tables import Tables


def arrivals(
    duel: Duel,
    character: Character,
    tables: Tables,
    *,
    team: str,
    monsters: int = 0,
    on_roster: bool = False,
    brings: Sequence[str] | None = None,
) -> list[Join]:
    """With `monsters`, that many of the kind, numbered on from those in the fight."""
    room = limits.PARTY_FIGHTERS - len(duel.fighters)
    if monsters > room:
        raise IllegalError(f"there is room for only {room} more, as the limit is {limits.PARTY_FIGHTERS} fighters")
    fighter = fighter_in(character, duel.game.metadata, tables, brings)
    fighter = replace(fighter, team=team, monster=bool(monsters), id=fighter.id if on_roster else "")
    names = numbered(fighter.name, monsters, duel.game.names) if monsters else [fighter.name]
    return [Join.of(replace(fighter, name=name)) for name in names]
