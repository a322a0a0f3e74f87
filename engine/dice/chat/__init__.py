"""Dice pasted from a chat window: reading them, and sharing them out between the fighters."""

from engine.dice.chat.lead_in import lead_in
from engine.dice.chat.pasted import Pasted, PastedDie
from engine.dice.chat.reader import read_chat
from engine.dice.chat.sharing import IGNORE, Shares, share_out
from engine.dice.chat.typed import bare_numbers

__all__ = ["IGNORE", "Pasted", "PastedDie", "Shares", "bare_numbers", "lead_in", "read_chat", "share_out"]
