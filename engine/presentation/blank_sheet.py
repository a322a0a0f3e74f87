"""What a game puts on a sheet that is filled in by hand."""

from msgspec import Struct

from engine.presentation.models import Chip, Stat


class Grid(Struct, frozen=True):
    """A small table. An empty cell is for the pen."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


class Corner(Struct, frozen=True):
    """One fighter's part of the sheet. A stat without a value is for the pen."""

    stats: tuple[Stat, ...] = ()
    attacks: Grid | None = None
    chips: tuple[Chip, ...] = ()
    more: str = ""  # what the chips are, and what to write there without any: "Spells"
    track: tuple[str, ...] = ()  # the boxes of the score track


class BlankSheet(Struct, frozen=True):
    corners: tuple[Corner, ...]
    steps: tuple[str, ...]
    reminders: tuple[str, ...]
    columns: tuple[tuple[str, int], ...]  # of the round boxes: each one's title and its share of the width
    lines_per_round: int
    line_per_fighter: bool = False
    rounds: int | None = None  # None for as many as fit
    spare_rounds: int = 0
    table: Grid | None = None
    closing: tuple[str, ...] = ()  # things to tick at the end
