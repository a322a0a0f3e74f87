"""The words that come before the rolls in a paste, which in an emote game are the emote."""

from engine.dice.chat.pasted import Pasted
from engine.dice.chat.reader import read_chat
from engine.dice.chat.tidying import without_stamps
from engine.dice.kinds import D20, DieKind
from engine.errors import MalformedError

MOST_LINES = 20  # an emote is short; a longer paste is a log, whose talk is passed over


def lead_in(text: str, pasted: Pasted, die: DieKind = D20) -> str:
    """`pasted` is what `text` was read as."""
    lines = text.strip().splitlines()
    if len(lines) > MOST_LINES:
        return ""
    for count in range(len(lines) - 1, 0, -1):
        try:
            if read_chat("\n".join(lines[count:]), die) == pasted:
                return " ".join(without_stamps("\n" + "\n".join(lines[:count])).split())
        except MalformedError:
            continue
    return ""
