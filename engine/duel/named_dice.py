"""Dice typed with their roller's name after them, as "14 8 Mia", for a party whose players call out in any order."""

import re
from collections.abc import Mapping

from engine.duel import pending_roll
from engine.duel.duel import Duel
from engine.duel.paste.names import FighterNames
from engine.errors import IllegalError
from engine.rules.setup import with_side
from engine.words import quoted

_NAME_START = re.compile(r"(?<=\s)(?!and\b)[^\W\d_]", re.IGNORECASE)  # "and" may stand between dice


def has_name(typed: str) -> bool:
    return _NAME_START.search(typed) is not None


def handed_to_roller(duel: Duel, typed_for: int, nicks: Mapping[str, str]) -> tuple[Duel, int]:
    """Moves what is typed on one fighter's line to the line of the fighter whom it names, and gives that fighter."""
    typed = duel.draft.typing[typed_for]
    start = _NAME_START.search(typed)
    if start is None:
        return duel, typed_for
    dice, name = typed[: start.start()].strip(), typed[start.start() :].strip()
    who = FighterNames(duel.fighters, nicks, {}).side_of(name)
    if who is None:
        raise IllegalError(f"{quoted(name)} is not the name of one fighter or player here")
    typing = with_side(duel.draft.typing, typed_for, "")
    if pending_roll.is_settled(duel, who):
        raise IllegalError(f"{duel.game.names[who]} has no dice to roll")
    if typing[who].strip() or duel.draft.held[who]:
        raise IllegalError(f"{duel.game.names[who]} has dice already; click their line to change them")
    return duel.with_draft(typing=with_side(typing, who, dice)), who
