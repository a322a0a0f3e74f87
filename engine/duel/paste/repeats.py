"""Knows a time-stamped roll that has been pasted before, as happens when two copied stretches of chat overlap."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from msgspec.structs import replace

from engine.dice.chat import ChatLine
from engine.dice.chat.reader import pasted_twice, quoted_roll
from engine.duel.duel import Duel
from engine.duel.paste.emotes import takes_emotes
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


def remembering(duel: Duel, before: Duel, lines: Sequence[SortedLine], used: Mapping[int, int]) -> Duel:
    """`duel` with the rolls noted that `used` numbers by their place. `before` is the duel before the paste."""
    standing = rolls_entered(before) + any(before.draft.held)
    marks = [mark for mark in before.draft.pasted_rolls if mark[1] < standing]
    marks += _marks(lines, used, with_talk=takes_emotes(duel))
    return duel.with_draft(pasted_rolls=tuple(marks[-_MOST_REMEMBERED:]))


def _marks(lines: Sequence[SortedLine], used: Mapping[int, int], *, with_talk: bool) -> Iterator[tuple[int, int]]:
    """The emote above a roll is noted too: if it was trimmed or left out, the record would not show that it is old."""
    emote: ChatLine | None = None
    for item in lines:
        if item.line.kind == "talk" and (item.use == "emote" or item.change.use):
            emote = item.line
        elif item.place in used and item.line.stamp:
            yield checksum(item.line), used[item.place]
            if emote and with_talk and not stamped_to_the_second(item.line):
                yield checksum(emote), used[item.place]
            emote = None


def _first_new_roll(
    duel: Duel, lines: Sequence[SortedLine], rolls: Mapping[int, ChatLine], old: Mapping[int, int]
) -> int:
    """Its place. A roll of the same face in the same minute may be new too, if it follows an emote that is."""
    leading_in, marks = _notes_by_roll(duel), set(duel.draft.pasted_rolls)
    emote: SortedLine | None = None
    for item in lines:
        if item.use == "emote":
            emote = item
        elif item.place in rolls:
            number = old.get(item.place)
            if number is None:
                return item.place
            if emote and number < len(leading_in) - 1 and not stamped_to_the_second(item.line) and takes_emotes(duel):
                is_old = (checksum(emote.line), number) in marks or _is_on_the_record(emote, leading_in[number])
                if not is_old:
                    return item.place
            emote = None
    return len(lines)


def without_repeats(duel: Duel, lines: list[SortedLine]) -> list[SortedLine]:
    """Leaves out what the duel already has. The GM's word on a line stands."""
    rolls = {item.place: item.line for item in lines if item.use == "roll" and not item.change.use}
    old, entered = _pasted_before(duel, rolls), rolls_entered(duel)
    first_new = _first_new_roll(duel, lines, rolls, old)
    doubtful = {
        place
        for place, number in old.items()
        if place >= first_new and number < entered and not stamped_to_the_second(rolls[place])
    }
    old_until = max((place for place, number in old.items() if number < entered and place not in doubtful), default=-1)
    notes, seen, kept = _notes_by_roll(duel)[-1], set[int](), []
    for item in lines:
        mark = checksum(item.line) if item.line.stamp and item.use != "left_out" else None
        if item.change.use or (item.use == "left_out" and item.place > old_until):
            pass
        elif item.place in doubtful:
            doubt = "was pasted before, with the same time stamp. It is used again, so check that it is a new roll."
            item = replace(item, warning=f"{quoted_roll(item.text)} {doubt}")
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


def _notes_by_roll(duel: Duel) -> list[list[Note]]:
    """The notes that lead into each roll, and then those since the last one."""
    notes: list[list[Note]] = [[]]
    for entry in duel.log:
        if isinstance(entry, Roll):
            notes.append([])
        elif isinstance(entry, Note):
            notes[-1].append(entry)
    return notes
