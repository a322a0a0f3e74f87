"""Files the talk between two rolls under the emotes that are due there."""

import re
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from engine import limits
from engine.duel.duel import Duel
from engine.duel.paste.models import Row
from engine.duel.paste.sorting import SortedLine
from engine.duel.wizard_state import emote_stops, emotes_given, wizard_state
from engine.presentation.models import Stop
from engine.rules.entries import Note

_MOVES_LOOKED_AT = 6
_GOES_ON, _WENT_ON = re.compile(r" ?(?:>>?|»)$"), re.compile(r"^(?:[^>»]{1,80} )?(?:>>|») ?|^> ?")


def takes_emotes(duel: Duel) -> bool:
    """Whether the duel has lately asked for an emote. Where it never does, talk is not for the record."""
    moves = islice((move for move in reversed(duel.moves) if not isinstance(move.entry, Note)), _MOVES_LOOKED_AT)
    return bool(emote_stops(duel)) or any(stop.speaker is not None for move in moves for stop in move.passage.stops)


def file_emotes(duel: Duel, talk: Sequence[SortedLine], *, dice_follow: bool) -> tuple[list[Row], list[Note]]:
    """A row for each line, and the notes to enter."""
    stops, given = emote_stops(duel), emotes_given(duel)
    wanted = [stop for stop in stops if (stop.speaker, stop.opens) not in given] or stops[-1:]
    talk = _with_speakers(duel, talk, wanted, dice_follow=dice_follow)
    stop_of: dict[int, Stop] = {}
    for who in {item.who for item in talk}:
        own = [stop for stop in wanted if stop.speaker == who] or [stop for stop in stops if stop.speaker == who][-1:]
        if own:
            stop_of |= _shared_between(duel, [item for item in talk if item.who == who], own, dice_follow=dice_follow)
    rows, opened = [], any(opens for _, opens in given)
    for item in talk:
        stop = stop_of.get(item.place)
        if item.who is None:
            rows.append(item.left_out("No emote is expected" if not stops else "No fighter is named").row())
        elif stop or item.change.use or item.change.who is not None or (item.is_action and takes_emotes(duel)):
            opens = stop.opens if stop else opened
            if item.change.opens is not None:
                opens = item.change.opens and any(each.opens for each in stops)
            opened |= opens
            rows.append(replace(item.row(_named(duel, stops, item.who, opens)), opens=opens))
        else:
            rows.append(item.left_out("Not their turn to emote" if stops else "No emote is expected").row())
    return rows, _notes([row for row in rows if row.use == "emote"])


def _with_speakers(
    duel: Duel, talk: Sequence[SortedLine], wanted: Sequence[Stop], *, dice_follow: bool
) -> Sequence[SortedLine]:
    """Lines that name nobody go to those whose emotes are due, in turn."""
    nameless = [item for item in talk if item.who is None]
    if not (nameless and wanted):
        return talk
    stop_of = _shared_between(duel, nameless, wanted, dice_follow=dice_follow)
    return [replace(item, who=stop_of[item.place].speaker) if item.who is None else item for item in talk]


def _shared_between(
    duel: Duel, lines: Sequence[SortedLine], stops: Sequence[Stop], *, dice_follow: bool
) -> dict[int, Stop]:
    """One fighter often owes two emotes in a row, a response and then an attack. The last message is the second."""
    # An attack is under way once its fighter has rolled.
    messages = [
        at for at, item in enumerate(lines) if at and not item.continues and stops[-1].speaker not in item.rolled
    ]
    starts = [at for at in messages if lines[at].line.manner != "speech"]
    # Speech goes with the emote before it, unless nothing else can be the attack.
    starts = starts or [at for at in messages if dice_follow or lines[at].text.count("*") > 1]
    under_new_heading = [at for at in starts if lines[at].line.heading != lines[at - 1].line.heading]
    if starts:
        split = (under_new_heading or starts)[-1]
    else:
        shown = wizard_state(duel).stop
        is_at_first = shown is not None and (shown.speaker, shown.opens) != (stops[-1].speaker, stops[-1].opens)
        split = len(lines) if is_at_first and not dice_follow else 0
    return {item.place: stops[0] if at < split else stops[-1] for at, item in enumerate(lines)}


def _named(duel: Duel, stops: Sequence[Stop], who: int, opens: bool) -> str:
    due = next((stop for stop in stops if (stop.speaker, stop.opens) == (who, opens)), None)
    if due:
        return f"Round {due.state.round}: {(due.emote or 'emote').capitalize()}"
    return f"Round {duel.state.round}: Before the roll" if opens else "After the last roll"


def _notes(rows: Sequence[Row]) -> list[Note]:
    notes: list[Note] = []
    # A response that was typed late still belongs before the next attack.
    for row in sorted(rows, key=lambda row: row.opens):
        text, last = " ".join(row.text.split()), notes[-1] if notes else None
        if last and (last.who, last.opens) == (row.who, row.opens) and len(last.text + text) < limits.NOTE_LENGTH:
            text = _joined(notes.pop().text, text)
        notes.append(Note(text, row.who, row.opens))
    return notes


def _joined(first: str, second: str) -> str:
    """Add-ons split a long emote over several messages, and mark the cut on both sides."""
    if _GOES_ON.search(first):
        first, second = _GOES_ON.sub("", first), _WENT_ON.sub("", second, count=1)
    return f"{first} {second}"
