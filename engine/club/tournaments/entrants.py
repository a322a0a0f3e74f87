"""Gathering entrants, and putting them in seed order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from engine import limits
from engine.club.character import Character
from engine.club.matching import identity
from engine.club.standings import Standing
from engine.club.tournaments.models import MOST_ENTRANTS, Entrant
from engine.words import folded, one_line, quoted

_MARK = re.compile(r"\A(?:#?[0-9]{1,3}(?:[.):]\s|\t)|[-*•–]\s)?\s*@?")  # "1. ", "- " and a chat's "@"
_WITH_PLAYER = re.compile(r"(.*\S) \(([^()]+)\)")


@dataclass
class Joining:
    entrants: list[Entrant] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)  # a sentence for each name that is left out


def entrant_of(character: Character) -> Entrant:
    return Entrant(character.name, character.player, character.id)


def read_entrants(text: str, roster: Mapping[str, Character], entered: Sequence[Entrant]) -> Joining:
    """A name on each line, or three or more on one line with commas. A player may follow in brackets, or after a tab.

    A name that is on the roster is that character.
    """
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1 and lines[0].count(",") > 1:
        lines = lines[0].split(",")
    by_name: dict[str, list[Character]] = {}
    for character in roster.values():
        by_name.setdefault(folded(character.name), []).append(character)
    joining = Joining()
    for line in filter(None, (_MARK.sub("", line.strip()) for line in lines)):
        everyone = [*entered, *joining.entrants]
        if len(everyone) >= MOST_ENTRANTS:
            joining.refusals.append(f"The limit is {MOST_ENTRANTS} entrants, so the list stops before {quoted(line)}.")
            break
        name, player = (line, "") if folded(line) in by_name else _name_and_player(line)
        known = [each for each in by_name.get(folded(name), ()) if folded(player) in ("", folded(each.player))]
        entrant = entrant_of(known[0]) if len(known) == 1 else Entrant(name, player)
        if len(known) > 1:
            joining.refusals.append(f"The roster has several called {quoted(name)}. Add the player: {name} (Sam).")
        elif max(len(name), len(player)) > limits.NAME_LENGTH:
            joining.refusals.append(f"{quoted(line, 30)} is over the limit of {limits.NAME_LENGTH} characters.")
        elif any(is_same(entrant, other) for other in everyone):
            joining.refusals.append(f"{entrant.name} is already entered.")
        else:
            joining.entrants.append(entrant)
    return joining


def is_same(one: Entrant, other: Entrant) -> bool:
    if one.character and other.character:
        return one.character == other.character
    return identity(one.name, one.player) == identity(other.name, other.player)


def by_standings(entrants: Iterable[Entrant], standings: Sequence[Standing]) -> list[Entrant]:
    """Those who have no duels yet come last, in the order that they had."""
    places = {row.character_id or identity(row.name, row.player): place for place, row in enumerate(standings)}
    return sorted(
        entrants, key=lambda each: places.get(each.character or identity(each.name, each.player), len(places))
    )


def _name_and_player(line: str) -> tuple[str, str]:
    name, player, *_ = (*line.split("\t"), "")
    if not player and (bracketed := _WITH_PLAYER.fullmatch(name[:400])):
        name, player = bracketed[1], bracketed[2]
    return one_line(name).strip(), one_line(player).strip()
