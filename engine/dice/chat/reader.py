"""Finds the dice in text pasted from a chat."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from engine.dice.chat import speakers
from engine.dice.chat.advice import worded
from engine.dice.chat.formats import FORMATS, Format, Roll
from engine.dice.chat.naturals import UnusableError
from engine.dice.chat.pasted import Pasted, PastedDie, too_large
from engine.dice.chat.tidying import tidy, without_stamps
from engine.dice.chat.typed import bare_numbers
from engine.dice.kinds import D20, DieKind
from engine.errors import MalformedError

MOST_WARNINGS = 8
# These keep the answer to any paste quick, and are far beyond what a duel needs. A repeated line counts once.
MOST_ROLLS = 10_000
MOST_ROLL_CHARACTERS = 300_000
_LONGEST_ROLL = 1_000

_MOST_CAUSES = 3
_LONGEST_QUOTE = 70
_NO_ROLL = (
    "No {die} roll was found in this text; talk does not count, even if it looks like a roll. "
    "Roll with /roll {limits} or the room's dice bot and copy its whole answer, or type the dice, as in "
)
_EXAMPLE_ON_A_D20 = (14, 8, 16, 20)

_compiled = cache(re.compile)


class _Reading(NamedTuple):
    """What one line turned out to be: usable dice, or a roll with a fault."""

    form: Format
    name: str | None
    faces: Sequence[int]
    warning: str | None


def read_chat(text: str, die: DieKind = D20) -> Pasted:
    """The naturals in a paste, in order. Raises MalformedError if there are none, or the paste is too large."""
    if too_large(text):
        raise MalformedError("This paste is larger than 1 MB. Copy only the lines with the rolls.")
    text = without_stamps(_join_long_rolls(tidy(text)))
    if typed := bare_numbers(text):
        return _typed_dice(typed, die)
    lines = text.split("\n")
    readings = _read_lines(dict.fromkeys(lines), die)
    dice = _dice_in_order(lines, readings)
    warnings = list(dict.fromkeys(reading.warning for reading in readings.values() if reading.warning))
    if not dice:
        raise MalformedError(" ".join(_at_most(_MOST_CAUSES, warnings)) or _no_roll(die))
    return Pasted(dice, _at_most(MOST_WARNINGS, warnings))


def _no_roll(die: DieKind) -> str:
    example = (die.faces[(face * len(die.faces) - 1) // D20.sides] for face in _EXAMPLE_ON_A_D20)
    return f"{worded(_NO_ROLL, die)}{' '.join(map(str, example))}."


def _typed_dice(typed: Sequence[int], die: DieKind) -> Pasted:
    dice = {face: PastedDie(None, face) for face in set(typed) if face in die.faces}
    try:
        return Pasted(tuple(map(dice.__getitem__, typed)), ())
    except KeyError as stray:
        raise MalformedError(
            f"{_shortened(str(stray))} is not on a {die}. "
            f"Give each die as it fell, from {die.lowest} to {die.sides}, with no bonus added."
        ) from None


def _join_long_rolls(text: str) -> str:
    for form in FORMATS:
        if form.spans:
            text = _compiled(form.spans).sub(lambda roll: roll[0].replace("\n", "\t"), text)
    return text


def _read_lines(distinct: Iterable[str], die: DieKind) -> dict[str, _Reading]:
    """What each line that is a roll says, in the order of the text."""
    lines = [line for line in distinct if len(line) <= _LONGEST_ROLL]
    readings = _read_as([form for form in FORMATS if not form.last_resort], lines, die)
    if not any(reading.form.names_die for reading in readings.values()):
        readings |= _read_as([form for form in FORMATS if form.last_resort], lines, die)
    return {line: readings[line] for line in lines if line in readings}


def _read_as(forms: Sequence[Format], lines: Iterable[str], die: DieKind) -> dict[str, _Reading]:
    likely = list(filter(_compiled("|".join(form.cue for form in forms)).search, lines))
    if len(likely) > MOST_ROLLS or sum(map(len, likely)) > MOST_ROLL_CHARACTERS:
        raise MalformedError(
            f"This paste has {len(likely):,} lines that look like rolls. Copy only the rolls for this step."
        )
    readings = {}
    for form in forms:
        for line in filter(_compiled(form.cue).search, likely):
            if line not in readings and (found := _find_roll(form, line)):
                readings[line] = _read_roll(form, *found, die)
    return readings


def _find_roll(form: Format, line: str) -> tuple[Roll, str | None] | None:
    """The roll on this line and its roller, unless the line is talk."""
    shape = _compiled(form.shape)
    nick, roll = None, shape.fullmatch(line)
    if roll is None and (spoken := speakers.split_nick(line)):
        nick, message = spoken
        if form.from_bot or speakers.sounds_like_a_bot(nick):
            roll = shape.fullmatch(message)
    if roll is None or speakers.is_speech(line):
        return None
    groups = roll.groupdict()
    words = groups.get("name") or groups.get("addressee")
    if words is None:
        return roll, None
    name = speakers.as_name(words)
    if name is None or (nick and nick.casefold() == name.casefold()):  # a roll announced by its own roller is talk
        return None
    is_the_bot = nick is None and "addressee" in groups and speakers.sounds_like_a_bot(name)
    return roll, None if is_the_bot else name


def _read_roll(form: Format, roll: Roll, name: str | None, die: DieKind) -> _Reading:
    try:
        faces = form.read(roll, die)
    except UnusableError as fault:
        quote = _shortened(roll[0].replace("\t", " "))
        return _Reading(
            form, name, (), f"“{quote}” {worded(str(fault), die)}, and was not used. {worded(form.advice, die)}"
        )
    doubt = form.doubt(roll, faces)
    return _Reading(form, name, faces, doubt and worded(doubt, die))


def _dice_in_order(lines: Iterable[str], readings: dict[str, _Reading]) -> tuple[PastedDie, ...]:
    die = cache(PastedDie)
    dice: list[PastedDie] = []
    above, name = None, None
    for reading in map(readings.get, lines):
        if reading:
            if reading.name or not (above and above.form is reading.form and reading.form.names_once):
                name = reading.name
            for face in reading.faces:
                dice.append(die(name, face))
        above = reading
    return tuple(dice)


def _at_most(most: int, warnings: Sequence[str]) -> tuple[str, ...]:
    if len(warnings) <= most:
        return tuple(warnings)
    return (
        *warnings[: most - 1],
        f"There are {len(warnings) - most + 1:,} more warnings. Paste fewer lines to see them.",
    )


def _shortened(words: str) -> str:
    return words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1] + "…"
