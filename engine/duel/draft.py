"""What the GM has in hand that is no entry yet. It is saved, so that a restart lands on the same spot."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.duel.amendments import SetAside
from engine.rules.entries import Choose, Dice, Entry, Roll
from engine.rules.setup import PerFighter, padded, with_side


class FreshCorrection(Struct, frozen=True):
    """A correction that no entry has followed yet, with the way back from it."""

    amendment: int  # its place among the amendments
    log_length: int  # just after it
    kept: int  # how many entries at the log's start it left alone
    entries: tuple[Entry, ...]  # those that stood after them
    set_aside: tuple[SetAside, ...]
    setup: dict[str, Any] | None  # as it stood, if it was changed
    characters: PerFighter[str]
    tray: Roll


class Draft(Struct, frozen=True, omit_defaults=True):
    stop: int | None = None  # how far the GM has read the latest passage with stops; None when through
    typing: PerFighter[str] = ()
    held: Dice = ()  # some fighters' dice, waiting for the others'
    held_typed: PerFighter[bool] = ()
    note: str = ""
    emote: str = ""
    fresh_correction: FreshCorrection | None = None
    pasted_from: int | None = None  # where in the log the latest paste began, until the GM moves on
    pasted_rolls: tuple[tuple[int, int], ...] = ()  # a time-stamped line's checksum, and which roll it went into
    planned: tuple[Choose, ...] = ()  # declarations given ahead, each to be entered at its fighter's turn
    batched: tuple[str, ...] = ()  # the moments of entries that were made by the same key as the entry before them

    @property
    def roll(self) -> Roll:
        return Roll(self.held, self.held_typed)

    def sized_for(self, fighters: int) -> "Draft":
        if len(self.typing) == len(self.held) == len(self.held_typed) == fighters:
            return self
        typing, held = padded(self.typing, fighters, ""), padded(self.held, fighters, ())
        return replace(self, typing=typing, held=held, held_typed=padded(self.held_typed, fighters, False))

    def without_dice_of(self, who: int) -> "Draft":
        typing, held = with_side(self.typing, who, ""), with_side(self.held, who, ())
        return replace(self, typing=typing, held=held, held_typed=with_side(self.held_typed, who, False))

    def trimmed(self) -> "Draft":
        """Without the lists that say nothing, as it is stored."""
        return replace(self, **{key: () for key in ("typing", "held", "held_typed") if not any(getattr(self, key))})

    def cleared(self, stop: int | None = None) -> "Draft":
        """For the next step. Words that are half written stay, and so does what is known of past entries."""
        return Draft(stop, note=self.note, emote=self.emote, pasted_rolls=self.pasted_rolls, batched=self.batched)
