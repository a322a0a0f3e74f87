"""Finds the dice in text pasted from a chat."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from engine.dice.chat import speakers
from engine.dice.chat.advice import worded
from engine.dice.chat.faces import Roll
from engine.dice.chat.formats import FORMATS
from engine.dice.chat.headings import heading_of
from engine.dice.chat.naturals import UnusableError
from engine.dice.chat.pasted import Pasted, PastedDie, too_large
from engine.dice.chat.roll_format import Format
from engine.dice.chat.suspects import looks_like_a_roll
from engine.dice.chat.tidying import tidy, without_stamps
from engine.dice.chat.typed import bare_numbers
from engine.dice.kinds import D20, DieKind
from engine.errors import MalformedError

MOST_WARNINGS = 8
# These keep the answer to any paste quick, and are far beyond what a duel needs. A repeated line counts once.
MOST_ROLLS = 10_000
MOST_ROLL_CHARACTERS = 300_000
_LONGEST_ROLL = 1_000

_MOST_SEARCHED = 300_000  # characters of talk, from the end, that are searched for unreadable rolls
_LEAST_PER_LINE = 20  # what a shorter line counts as, since its search takes about as long
_MOST_LINES_UNDER_HEADING = 6
_MOST_CAUSES = 3
_LONGEST_QUOTE = 70
_NO_ROLL = (
    "No {die} roll was found in this text; talk does not count, even if it looks like a roll. "
    "Roll with /roll {limits} or the room's dice bot and copy its whole answer, or type the dice, as in "
)
_EXAMPLE_ON_A_D20 = (14, 8, 16, 20)

_compiled = cache(re.compile)


class Reading(NamedTuple):
    """What one line turned out to be: usable dice, or a roll with a fault."""

    form: Format
    name: str | None
    faces: Sequence[int]
    warning: str | None


class Scan(NamedTuple):
    """A paste, with what each distinct line that is a roll says."""

    stamped: list[str]  # the tidied lines; a roll that took several is one, with tabs for its line breaks
    lines: list[str]  # the same, without their time stamps
    readings: dict[str, Reading]
    typed: tuple[int, ...] | None  # the numbers, if the paste is nothing else


class FoundRoll(NamedTuple):
    place: int
    name: str | None
    faces: Sequence[int]
    stamp: str


def read_chat(text: str, die: DieKind = D20) -> Pasted:
    """The naturals in a paste, in order. Raises MalformedError if there are none, or the paste is too large."""
    found = scan(text, die)
    if found.typed:
        return typed_dice(found.typed, die)
    dice: list[PastedDie] = []
    stamped, made = [], cache(PastedDie)
    for roll in rolls_in_order(found):
        for face in roll.faces:
            dice.append(made(roll.name, face))
        if roll.stamp and roll.faces:
            stamped.append(roll)
    faults = list(dict.fromkeys(reading.warning for reading in found.readings.values() if reading.warning))
    if not dice:
        raise refusal(faults, die)
    warnings = [*faults, *(unreadable(line, die) for line in suspects_in(found)), *_repeats(found, stamped)]
    return Pasted(tuple(dice), at_most(MOST_WARNINGS, warnings))


def scan(text: str, die: DieKind) -> Scan:
    if too_large(text):
        raise MalformedError("This paste is larger than 1 MB. Copy only the lines with the rolls.")
    stamped = _join_long_rolls(tidy(text))
    text = without_stamps(stamped)
    if typed := bare_numbers(text):
        return Scan([], [], {}, typed)
    lines = text.split("\n")[1:]
    return Scan(stamped.split("\n")[1:], lines, _read_lines(dict.fromkeys(lines), die), None)


def refusal(faults: Sequence[str], die: DieKind) -> MalformedError:
    """For a paste with no usable dice."""
    return MalformedError(" ".join(at_most(_MOST_CAUSES, faults)) or _no_roll(die))


def suspects_in(found: Scan) -> list[str]:
    """The distinct lines that look like a roll, and were not read as one."""
    suspects, room = [], _MOST_SEARCHED
    for line in reversed(dict.fromkeys(found.lines)):
        if line not in found.readings and len(line) <= _LONGEST_ROLL:
            if (room := room - max(len(line), _LEAST_PER_LINE)) < 0:
                break
            if looks_like_a_roll(line):
                suspects.append(line)
    return suspects[::-1]


def unreadable(line: str, die: DieKind) -> str:
    return f"{quoted_roll(line)} looks like a roll, but could not be read as a {die} and was not used."


def pasted_twice(line: str) -> str:
    return f"{quoted_roll(line)} is in this paste twice, with the same time stamp. Check that it was rolled twice."


def quoted_roll(line: str) -> str:
    return "“" + _shortened(line.replace("\t", " ")) + "”"


def _repeats(found: Scan, rolls: Iterable[FoundRoll]) -> list[str]:
    seen = Counter((roll.stamp, roll.name, found.lines[roll.place]) for roll in rolls)
    return list(dict.fromkeys(pasted_twice(line) for (_, _, line), times in seen.items() if times > 1))


def _no_roll(die: DieKind) -> str:
    example = (die.faces[(face * len(die.faces) - 1) // D20.sides] for face in _EXAMPLE_ON_A_D20)
    return f"{worded(_NO_ROLL, die)}{' '.join(map(str, example))}."


def typed_dice(typed: Sequence[int], die: DieKind) -> Pasted:
    dice = {face: PastedDie(None, face) for face in set(typed) if face in die.faces}
    try:
        return Pasted(tuple(map(dice.__getitem__, typed)), ())
    except KeyError as stray:
        raise MalformedError(
            f"{_shortened(str(stray))} is not on a {die}. "
            f"Give each die as it was rolled, from {die.lowest} to {die.sides}, with no bonus added."
        ) from None


def _join_long_rolls(text: str) -> str:
    for form in FORMATS:
        if form.spans:
            text = _compiled(form.spans).sub(lambda roll: roll[0].replace("\n", "\t"), text)
    return text


def _read_lines(distinct: Iterable[str], die: DieKind) -> dict[str, Reading]:
    """What each line that is a roll says, in the order of the text."""
    lines = [line for line in distinct if len(line) <= _LONGEST_ROLL]
    readings = _read_as([form for form in FORMATS if not form.last_resort], lines, die)
    if not any(reading.form.names_die for reading in readings.values()):
        readings |= _read_as([form for form in FORMATS if form.last_resort], lines, die)
    return {line: readings[line] for line in lines if line in readings}


def _read_as(forms: Sequence[Format], lines: Iterable[str], die: DieKind) -> dict[str, Reading]:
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
    name = speakers.as_name(words, tagged=form.tagged_names)
    if name is None or (nick and nick.casefold() == name.casefold()):  # a roll announced by its own roller is talk
        return None
    is_the_bot = nick is None and "addressee" in groups and speakers.sounds_like_a_bot(name)
    return roll, None if is_the_bot else name


def _read_roll(form: Format, roll: Roll, name: str | None, die: DieKind) -> Reading:
    try:
        faces = form.read(roll, die)
    except UnusableError as fault:
        quote = quoted_roll(roll[0])
        return Reading(
            form, name, (), f"{quote} {worded(str(fault), die)}, and was not used. {worded(form.advice, die)}"
        )
    doubt = form.doubt(roll, faces)
    return Reading(form, name, faces, doubt and worded(doubt, die))


def rolls_in_order(found: Scan) -> Iterator[FoundRoll]:
    """Every line that was read as a roll, usable or not."""
    above, name, talk = None, None, 0
    for place, line in enumerate(found.lines):
        if reading := found.readings.get(line):
            if reading.name or not (above and above.form is reading.form and reading.form.names_once):
                name = reading.name
            stamp = found.stamped[place].removesuffix(line)
            if talk and not stamp:
                nearest_first = found.stamped[place - min(talk, _MOST_LINES_UNDER_HEADING) : place][::-1]
                if heading := next(filter(None, map(heading_of, nearest_first)), None):
                    stamp, name = heading.when, name or (heading.name if reading.form.named_by_heading else None)
            yield FoundRoll(place, name, reading.faces, stamp)
        above, talk = reading, 0 if reading else talk + 1


def at_most(most: int, warnings: Sequence[str]) -> tuple[str, ...]:
    if len(warnings) <= most:
        return tuple(warnings)
    return (
        *warnings[: most - 1],
        f"There are {len(warnings) - most + 1:,} more warnings. Paste fewer lines to see them.",
    )


def _shortened(words: str) -> str:
    return words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1] + "…"
