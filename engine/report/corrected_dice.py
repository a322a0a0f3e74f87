"""Which dice of a duel the GM corrected, and what they showed before."""

import re

from msgspec.structs import asdict, replace

from engine.duel.duel import Duel, Move
from engine.duel.narration import describe
from engine.presentation.models import Beat, Die, Passage
from engine.rules.entries import Roll

_Faces = tuple[int, ...]


class CorrectedDie(Die, frozen=True, gc=False):
    was: _Faces = ()  # as first entered; several where the die is a sum


def marked_passages(duel: Duel) -> list[Passage]:
    """The passage of each move, with a CorrectedDie for each die that is not as it was first entered."""
    passages = [move.passage for move in duel.moves]
    for place, first in _first_entered(duel).items():
        passages[place] = replace(passages[place], beats=_marked(duel.moves[place], first))
    return passages


def _first_entered(duel: Duel) -> dict[int, Roll]:
    """By place in the log. Going back through the corrections finds a die that was corrected twice."""
    first: dict[int, Roll] = {}
    for amendment in reversed(duel.amendments):
        if amendment.kind != "correction" or len(amendment.before) != 1:
            continue
        if not isinstance(old := amendment.before[0], Roll):
            continue
        rolls = {
            place: first.get(place, move.entry)
            for place, move in enumerate(duel.moves)
            if move.before.round == amendment.round and isinstance(move.entry, Roll)
        }
        places = [place for place, new in rolls.items() if _tells_of(amendment.text, duel, old, new)]
        if len(places) == 1:  # of two rolls in a round that are just alike, to mark the wrong one would be worse
            first[places[0]] = old
    return first


def _tells_of(text: str, duel: Duel, old: Roll, new: Roll) -> bool:
    """An amendment keeps the new dice only in its text, which has everyone's or only those that differ."""
    if old.dice == new.dice or list(map(len, old.dice)) != list(map(len, new.dice)):
        return False
    pairs = list(zip(old.dice, new.dice, strict=True))
    for told in (pairs, [(was, now) if was != now else ((), ()) for was, now in pairs]):
        numbers = _numbers(" ".join(describe(duel.game, Roll(dice)) for dice in zip(*told, strict=True)))
        if _numbers(text)[: len(numbers)] == numbers:
            return True
    return False


def _numbers(text: str) -> list[str]:
    return re.findall("[0-9]+", text)


def _marked(move: Move, first: Roll) -> tuple[Beat, ...]:
    """The beats show each fighter's dice in the order in which they were rolled."""
    shown = dict.fromkeys(range(len(first.dice)), 0)

    def mark(who: int, die: Die | None) -> Die | None:
        if die is None or who not in shown:
            return die
        faces = die.summed or (die.natural,)
        was = first.dice[who][shown[who] : shown[who] + len(faces)]
        shown[who] += len(faces)
        return CorrectedDie(**asdict(die), was=was) if was and was != faces else die

    return tuple(
        replace(beat, dice=tuple(mark(who, die) for who, die in enumerate(beat.dice))) for beat in move.passage.beats
    )
