"""Text pasted from a chat window: the dice in it, and who says what."""

from engine.dice.chat.lines import ChatLine, read_lines
from engine.dice.chat.pasted import Pasted, PastedDie
from engine.dice.chat.reader import read_chat
from engine.dice.chat.typed import bare_numbers

__all__ = ["ChatLine", "Pasted", "PastedDie", "bare_numbers", "read_chat", "read_lines"]
