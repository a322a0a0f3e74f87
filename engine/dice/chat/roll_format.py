"""What describes one way of printing a roll, and the parts that such patterns share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.dice.chat import faces
from engine.dice.chat.faces import Roll
from engine.dice.kinds import DieKind

WHO = r"(?!-)[^:：<>\t]{1,64}?"
NAME = rf"(?P<name>{WHO})"


@dataclass(frozen=True)
class Format:
    """One way of printing a roll."""

    source: str
    cue: str  # a short pattern found in every such line, so that talk is skipped cheaply
    shape: str  # the whole message; the roller is its group `name`, or `addressee` if that may be the bot's own nick
    advice: str  # how to roll so that the result is usable; see `advice.worded` for the fields in it
    read: Callable[[Roll, DieKind], Sequence[int]] = faces.working
    doubt: Callable[[Roll, Sequence[int]], str | None] = lambda roll, dice: None  # a warning about usable dice
    spans: str | None = None  # finds a roll that takes several lines; `shape` then sees tabs for its line breaks
    from_bot: bool = True  # False if the chat itself prints it, so that a nick in front means talk
    names_once: bool = False  # a run of rolls names its roller only on the first
    tagged_names: bool = False  # a nick may start with a tag, as in [GM] Tala; elsewhere that is a channel
    named_by_heading: bool = False  # the roller is the one whose heading stands above the roll
    names_die: bool = True
    last_resort: bool = False  # so like talk that it counts only in a paste where no roll names its die
