"""A paste as a list of lines, each with its speaker and its kind. It knows nothing of any duel."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Literal

from msgspec import Struct, structs

from engine.dice.chat import headings
from engine.dice.chat.askers import Askers
from engine.dice.chat.reader import FoundRoll, Scan, rolls_in_order, scan, suspects_in, unreadable
from engine.dice.chat.speakers import sounds_like_a_bot
from engine.dice.chat.talk import Manner, message, talk_in
from engine.dice.kinds import DieKind
from engine.errors import MalformedError
from engine.words import counted

# Both keep the preview quick, and are far beyond what a duel needs. In a paste of more lines, talk is left unread.
MOST_LINES = 2_500
MOST_ROLL_LINES = 1_000

Kind = Literal["roll", "typed", "unusable", "suspect", "talk", "command", "heading", "clutter", "unread"]


class ChatLine(Struct, frozen=True):
    kind: Kind
    text: str  # without its time stamp
    name: str | None = None  # of the speaker or the roller
    words: str = ""  # of talk, without the speaker
    manner: Manner = "plain"
    faces: tuple[int, ...] = ()
    stamp: str = ""
    heading: int | None = None  # the place of the heading that it stands under
    warning: str = ""
    source: str = ""  # the program that printed a roll
    doubtful_roller: bool = False  # the requests above a bot's roll do not show whose it is
    die: DieKind | None = None  # of a roll, if it is not the one that the paste was first read for


def read_lines(text: str, die: DieKind) -> list[ChatLine]:
    """Every line that is not empty, in order. A roll that takes several lines is one, and so are typed numbers."""
    found = scan(text, die)
    if found.typed:
        return [ChatLine("typed", " ".join(text.split()), faces=found.typed)]
    rolls = {roll.place: roll for roll in islice(rolls_in_order(found), MOST_ROLL_LINES + 1)}
    if len(rolls) > MOST_ROLL_LINES:
        raise MalformedError(f"This paste has more than {MOST_ROLL_LINES:,} rolls. Copy only the rolls of this duel.")
    suspects = set(suspects_in(found))
    if len(found.lines) <= MOST_LINES:
        askers = Askers()
        lines = list(_every_line(found, rolls, suspects, die, askers))
        for place in askers.doubtful_places():
            lines[place] = structs.replace(lines[place], doubtful_roller=True)
        return lines
    return list(_rolls_alone(found, rolls, suspects, die))


def _roll_line(found: Scan, roll: FoundRoll, name: str | None, stamp: str) -> ChatLine:
    line = found.lines[roll.place]
    reading = found.readings[line]
    return ChatLine(
        "roll" if roll.faces else "unusable",
        line.replace("\t", " "),
        name,
        faces=tuple(roll.faces),
        stamp=stamp,
        warning=reading.warning or "",
        source=reading.form.source,
    )


def _rolls_alone(found: Scan, rolls: dict[int, FoundRoll], suspects: set[str], die: DieKind) -> Iterator[ChatLine]:
    doubtful = (place for place, line in enumerate(found.lines) if line in suspects)
    shown = rolls.keys() | islice(doubtful, MOST_LINES)
    for is_shown, places in groupby(range(len(found.lines)), shown.__contains__):
        if not is_shown:
            yield ChatLine("unread", f"{counted(len(list(places)), 'line')} of talk")
            continue
        for place in places:
            line, roll = found.lines[place], rolls.get(place)
            if roll:
                needs_request = roll.name is None and found.readings[line].form.from_bot
                yield structs.replace(_roll_line(found, roll, roll.name, roll.stamp), doubtful_roller=needs_request)
            else:
                yield ChatLine("suspect", line, words=line, warning=unreadable(line, die))


def _every_line(
    found: Scan, rolls: dict[int, FoundRoll], suspects: set[str], die: DieKind, askers: Askers
) -> Iterator[ChatLine]:
    headed, parts_of_headings, replies = _headings(found, rolls)
    under: int | None = None
    speaker, when = None, ""
    replied_to: str | None = None
    for place, line in enumerate(found.lines):
        stamp = found.stamped[place].removesuffix(line).strip()
        if place in headed:
            under, (speaker, when), replied_to = place, headed[place], replies.get(place)
            yield ChatLine("heading", found.stamped[place], speaker)
        elif roll := rolls.get(place):
            form = found.readings[line].form
            name = roll.name or (speaker if form.named_by_heading else replied_to if form.from_bot else None)
            if name:
                askers.answered_by_name(name)
            yield _roll_line(found, roll, name or askers.roller(place, form.source), stamp or when)
            if askers.is_anyone_waiting():  # the bot's next answer may stand under the same heading
                replied_to = None
        elif under is not None and stamp and (not line or headings.is_long_date(line)):
            # Discord stamps a speaker's further messages on a line of their own.
            under, when = place, stamp
            yield ChatLine("clutter", found.stamped[place])
        elif not line or place in parts_of_headings or headings.is_clutter(line):
            yield ChatLine("clutter", line or stamp)
        elif user := headings.user_of_command(line):
            askers.ask(user, "/roll")
            yield ChatLine("command", line, user)
        else:
            talk = talk_in(line) if under is None else message(speaker, line)
            kind: Kind = "command" if headings.is_command(talk.words) else "suspect" if line in suspects else "talk"
            if kind == "command":
                askers.ask(talk.name, talk.words)
            elif talk.name and sounds_like_a_bot(talk.name):
                askers.give_up()  # it may have turned a request down, and the next roll must not go to that asker
            warning = unreadable(line, die) if kind == "suspect" else ""
            yield ChatLine(kind, line, talk.name, talk.words, talk.manner, (), stamp or when, under, warning)


def _headings(found: Scan, rolls: dict[int, FoundRoll]) -> tuple[dict[int, headings.Heading], set[int], dict[int, str]]:
    """The headings by their place, the places of the lines over them that are no messages, and whom each answers."""
    headed, parts, replies, speakers = {}, set(), {}, set[str | None]()
    for place, line in enumerate(found.stamped):
        heading = None if place in rolls else headings.heading_of(line)
        if heading is None:
            continue
        top = place
        if heading.name is None:
            above = (at for at in range(place - 1, max(place - 5, -1), -1) if not headings.is_badge(found.lines[at]))
            at = next(above, None)
            heading = heading._replace(name=None if at is None or at in rolls else found.lines[at].removesuffix(","))
            top = place if at is None else at
            parts.add(top)
        headed[place] = heading
        if preamble := _preamble(found.lines, top, speakers):
            parts.update(preamble)
            if rolls.keys().isdisjoint(preamble):
                replies[place] = found.lines[preamble[0]].removeprefix("@").removesuffix(" used")
        speakers.add(heading.name)
    return headed, parts, replies


def _preamble(lines: list[str], top: int, speakers: set[str | None]) -> range:
    """The lines over a Discord heading that quote the message it answers, or say who used a command."""
    above = lines[max(0, top - 3) : top]
    if len(above) == 3 and above[1] == "used":
        return range(top - 3, top)
    if len(above) >= 2 and headings.user_of_command(f"{above[-2]} {above[-1]}"):
        return range(top - 2, top)
    if len(above) >= 2 and above[-2].startswith("@") and (above[-2].count(" ") < 3 or above[-2][1:] in speakers):
        return range(top - 2, top)
    return range(0)
