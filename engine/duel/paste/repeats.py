"""Knows a time-stamped roll that has been pasted before, as happens when two copied stretches of chat overlap."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from zlib import crc32

from engine.dice.chat import ChatLine
from engine.dice.chat.reader import pasted_twice, quoted_roll
from engine.duel.duel import Duel
from engine.duel.paste.sorting import SortedLine
from engine.rules.entries import Note, Roll

_PASTED_BEFORE = "Pasted before"
_MOST_REMEMBERED = 1_000
_SECONDS = re.compile(r"\d:\d\d:\d\d")


def checksum(line: ChatLine) -> int:
    return crc32(f"{line.stamp}|{line.name}|{line.text}".encode())


def stamped_to_the_second(line: ChatLine) -> bool:
    """Within one minute a fighter may well roll the same number twice."""
    return _SECONDS.search(line.stamp) is not None


def rolls_entered(duel: Duel) -> int:
    return sum(isinstance(entry, Roll) for entry in duel.log)


def _pasted_before(duel: Duel, lines: Mapping[int, ChatLine]) -> dict[int, int]:
    """Of these roll lines by place, those whose dice are still in the duel, each with the number of its roll."""
    rolls = [entry.dice for entry in duel.log if isinstance(entry, Roll)] + [duel.draft.held]
    numbers: dict[int, list[int]] = {}
    for mark, number in duel.draft.pasted_rolls:
        if 0 <= number < len(rolls):
            numbers.setdefault(mark, []).append(number)
    found = {}
    for place, line in lines.items():
        earlier = numbers.get(checksum(line), []) if line.stamp else []
        # A roll that has been undone or corrected since may be pasted again.
        kept = (number for number in earlier if any(Counter(line.faces) <= Counter(dice) for dice in rolls[number]))
        if (first := next(kept, None)) is not None:
            earlier.remove(first)
            found[place] = first
    return found


def remembering(duel: Duel, before: Duel, used: Iterable[tuple[ChatLine, int]]) -> Duel:
    """`duel` with these lines noted, each with the number of its roll. `before` is the duel before the paste."""
    standing = rolls_entered(before) + any(before.draft.held)
    marks = [mark for mark in before.draft.pasted_rolls if mark[1] < standing]
    marks += [(checksum(line), number) for line, number in used if line.stamp]
    return duel.with_draft(pasted_rolls=tuple(marks[-_MOST_REMEMBERED:]))


def without_repeats(duel: Duel, lines: list[SortedLine]) -> list[SortedLine]:
    """Leaves out what the duel already has. The GM's word on a line stands."""
    rolls = {item.place: item.line for item in lines if item.use == "roll" and not item.change.use}
    old, entered = _pasted_before(duel, rolls), rolls_entered(duel)
    first_new = next((place for place in rolls if place not in old), len(lines))
    doubtful = {
        place
        for place, number in old.items()
        if place > first_new and number < entered and not stamped_to_the_second(rolls[place])
    }
    old_until = max((place for place, number in old.items() if number < entered and place not in doubtful), default=-1)
    notes, seen, kept = _notes_since_the_last_roll(duel), set[int](), []
    for item in lines:
        mark = checksum(item.line) if item.line.stamp and item.use != "left_out" else None
        if item.change.use or (item.use == "left_out" and item.place > old_until):
            pass
        elif item.place in doubtful:
            item = replace(item, warning=f"{quoted_roll(item.text)} was pasted before, with the same time stamp.")
        elif item.place in old:
            item = item.left_out(
                _PASTED_BEFORE, "Rolls that were pasted before, with the same time stamp, are left out."
            )
        elif item.place < old_until:
            item = replace(item.left_out(item.reason or _PASTED_BEFORE), unknown_roller=False)
        elif item.use == "emote" and (mark in seen or (_is_on_the_record(item, notes) and item.place < first_new)):
            item = item.left_out(_PASTED_BEFORE)
        elif mark in seen:
            item = replace(item, warning=pasted_twice(item.text))
        if mark is not None:
            seen.add(mark)
        kept.append(item)
    return kept


def _is_on_the_record(item: SortedLine, notes: list[Note]) -> bool:
    return any(item.who in (None, note.who) and f" {item.text} " in f" {note.text} " for note in notes)


def _notes_since_the_last_roll(duel: Duel) -> list[Note]:
    notes = []
    for entry in reversed(duel.log):
        if isinstance(entry, Roll):
            break
        if isinstance(entry, Note):
            notes.append(entry)
    return notes
