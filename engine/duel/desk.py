"""What the GM has in hand that is no entry yet. It is saved, so that a restart lands on the same spot."""

from msgspec import Struct

from engine.duel.entries import NO_DICE, Dice, Roll


class Desk(Struct, frozen=True, omit_defaults=True):
    stop: int | None = None  # how far the GM has read the latest passage with stops; None when through
    typing: tuple[str, str] = ("", "")
    held: Dice = NO_DICE  # one side's dice, waiting for the other's
    held_typed: tuple[bool, bool] = (False, False)
    note: str = ""
    emote: str = ""
    fresh_correction: int | None = None  # the amendment that no entry has followed yet

    @property
    def roll(self) -> Roll:
        return Roll(self.held, self.held_typed)

    def cleared(self, stop: int | None = None) -> "Desk":
        """For the next step. Only words that are half written stay."""
        return Desk(stop, note=self.note, emote=self.emote)
