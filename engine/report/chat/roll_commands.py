"""What a player types to roll, in the words of their chat or its dice bot."""

from typing import NamedTuple

from engine.dice.chat.advice import UNLIMITED_RANDOM
from engine.dice.kinds import DieKind


class _Command(NamedTuple):
    words: str
    chat: str = ""  # the key of the chat that it is found in, if that can be picked
    one_die: bool = False  # it gives one usable die at a time


# By the source of a format in engine/dice/chat. The first of each chat is its default.
COMMANDS = {
    "World of Warcraft": _Command("/roll {limits}", "wow", one_die=True),
    "Total RP 3": _Command("/trp3 roll 1{die}", "wow", one_die=True),
    "GameServ": _Command("!roll {count}{die}", "irc"),
    "DiceServ": _Command("!exroll {count}{die}", "irc"),
    "Sopel": _Command(".roll {count}{die}", "irc"),
    "Dice Maiden": _Command("/roll {unsorted}{count}{die}", "discord"),
    "Avrae, one roll": _Command("!r {count}{die}", "discord"),
    "Avrae, repeated rolls": _Command("!r {count}{die}", "discord"),
    "Rollem": _Command("1{die}", "discord", one_die=True),
    "Final Fantasy XIV, /random": _Command("/random{limit}", one_die=True),
    "Final Fantasy XIV, /dice": _Command("/dice{limit}", one_die=True),
    "AOL and AIM": _Command("//roll-dice{count}-sides{limits}"),
    "F-Chat": _Command("/roll {each_die}"),
    "Foundry": _Command("/roll {each_die}"),
    "Roll20": _Command("/roll {count}{die}"),
}
_PLAIN = _Command("roll {count}{die}")


def roll_command(count: int, die: DieKind, chat: str, last_source: str = "") -> str:
    """`last_source` printed the rolls that were last pasted. Its words are used if it belongs in this chat."""
    command = COMMANDS.get(last_source)
    if command is None or chat not in ("plain", command.chat):
        command = next((each for each in COMMANDS.values() if each.chat == chat), _PLAIN)
    any_range = command is COMMANDS["World of Warcraft"] or ("{limit}" in command.words and die == UNLIMITED_RANDOM)
    if die.lowest != 1 and not any_range:
        command = _Command("roll {limits}", one_die=True)
    words = command.words.format(
        count=count,
        die=die,
        limits=die.sides if die.lowest == 1 else f"{die.lowest}-{die.sides}",
        limit="" if die == UNLIMITED_RANDOM else f" {die.sides}",
        unsorted="ul " if count > 1 else "",
        each_die="+".join([f"1{die}"] * count),
    )
    return f"{words}, {'twice' if count == 2 else f'{count} times'}" if command.one_die and count > 1 else words
