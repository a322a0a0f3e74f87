"""Matches pasted dice to the fighters."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from engine.dice.chat.pasted import Pasted
from engine.words import counted

IGNORE = -1  # the GM's answer for someone who is not fighting


@dataclass(frozen=True, slots=True)
class Shares:
    """Each side's dice, the names that the GM must be asked about, and what is wrong with each side's count."""

    dice: tuple[tuple[int, ...], ...]
    strangers: tuple[str, ...]
    problems: tuple[str | None, ...]


def share_out(
    pasted: Pasted,
    aliases: Sequence[Collection[str]],
    owed: Sequence[int],
    focus: int,
    assigned: Mapping[str, int] = MappingProxyType({}),
) -> Shares:
    """Give each die to the side that its roller's name fits, and nameless dice to the side in focus.

    `assigned` holds the GM's answers (a side or IGNORE), and wins over `aliases`. No die is dropped to fit a count.
    """
    answers = [(_folded(name), side) for name, side in assigned.items()]
    known = [(_folded(alias), side) for side, names in enumerate(aliases) for alias in names]
    side_of: dict[str | None, int] = {None: focus}
    strangers: dict[str, str] = {}
    for name in dict.fromkeys(die.name for die in pasted.dice if die.name is not None):
        folded = _folded(name)
        # A name in full is the better clue: an answer about Korrin-Draenor says nothing of a fighter called Korrin.
        sides = (
            _same(folded, answers)
            or _same(folded, known)
            or _same_but_for_realm(folded, answers)
            or _same_but_for_realm(folded, known)
        )
        if len(sides) == 1:
            side_of[name] = sides.pop()
        else:
            strangers.setdefault(folded, name)
    dice = tuple(
        tuple(die.natural for die in pasted.dice if side_of.get(die.name) == side) for side in range(len(owed))
    )
    problems = tuple(map(_problem, map(len, dice), owed))
    return Shares(dice, tuple(strangers.values()), problems)


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _same(name: str, known: list[tuple[str, int]]) -> set[int]:
    return {side for alias, side in known if alias == name}


def _same_but_for_realm(name: str, known: list[tuple[str, int]]) -> set[int]:
    # Only one of the two may lose its ending, or Jean-Luc would pass for Jean-Paul.
    return {side for alias, side in known if alias and (name.startswith(alias + "-") or alias.startswith(name + "-"))}


def _problem(found: int, owed: int) -> str | None:
    if found in (0, owed):
        return None
    has = f"The paste has {counted(found, 'die', 'dice')} for this fighter"
    if owed == 0:
        return f"{has}, who has nothing to roll now."
    if found > owed:
        return f"Too many dice. {has}, who needs only {owed}. Copy only the rolls that count."
    return f"Too few dice. {has}, who needs {owed}. Ask for {owed - found} more."
