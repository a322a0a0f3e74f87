"""What the GM has in hand that is no entry yet. It is saved, so that a restart lands on the same spot."""

from typing import Any

from msgspec import Struct

from engine.duel.amendments import SetAside
from engine.rules.entries import NO_DICE, Dice, Entry, Roll


class FreshCorrection(Struct, frozen=True):
    """A correction that no entry has followed yet, with the way back from it."""

    amendment: int  # its place among the amendments
    log_length: int  # just after it
    kept: int  # how many entries at the log's start it left alone
    entries: tuple[Entry, ...]  # those that stood after them
    set_aside: tuple[SetAside, ...]
    setup: dict[str, Any] | None  # as it stood, if it was changed
    characters: tuple[str, str]
    tray: Roll


class Draft(Struct, frozen=True, omit_defaults=True):
    stop: int | None = None  # how far the GM has read the latest passage with stops; None when through
    typing: tuple[str, str] = ("", "")
    held: Dice = NO_DICE  # one side's dice, waiting for the other's
    held_typed: tuple[bool, bool] = (False, False)
    note: str = ""
    emote: str = ""
    fresh_correction: FreshCorrection | None = None

    @property
    def roll(self) -> Roll:
        return Roll(self.held, self.held_typed)

    def cleared(self, stop: int | None = None) -> "Draft":
        """For the next step. Only words that are half written stay."""
        return Draft(stop, note=self.note, emote=self.emote)
