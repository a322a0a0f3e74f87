"""Reads a paste again for each other die of the game: damage dice, or a deathroll's ever smaller one."""

from msgspec.structs import replace

from engine.dice.chat import ChatLine, read_lines
from engine.dice.kinds import DieKind
from engine.duel.duel import Duel
from engine.rules.entries import Roll

# Each die is one more pass over the text. Both limits are far beyond what a duel needs.
_MOST_DICE = 100
_MOST_CHARACTERS = 1_000_000
_UNREAD = ("unusable", "suspect")


def lines_for_every_die(duel: Duel, text: str, die: DieKind) -> list[ChatLine]:
    lines, tried = read_lines(text, die), {die}
    earlier = [
        face for entry in duel.log[-_MOST_DICE:] if isinstance(entry, Roll) for own in entry.dice for face in own
    ]
    for _ in range(min(_MOST_DICE, _MOST_CHARACTERS // max(1, len(text)))):
        faces = [*(face for line in lines for face in line.faces), *reversed(earlier)]
        other = next((each for each in duel.game.dice_to_expect(faces) if each not in tried), None)
        if other is None or not any(line.kind in _UNREAD for line in lines):
            break
        tried.add(other)
        again = read_lines(text, other)
        if len(again) == len(lines):
            lines = [
                replace(new, die=other) if old.kind in _UNREAD and new.kind == "roll" else old
                for old, new in zip(lines, again, strict=True)
            ]
    return lines
