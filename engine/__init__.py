"""Duel Sheet's rules and records, without the window. What `__all__` names is the public API; the rest is internal."""

from os import PathLike
from pathlib import Path
from typing import Any

from engine.errors import DuelSheetError
from engine.version import __version__

__all__ = ["DuelSheetError", "__version__", "replay", "write_record"]

# The functions import what they need, since every import of a part of the engine passes through here.


def replay(path: str | PathLike[str]) -> dict[str, Any]:
    """Where the duel in a duel file or a PDF record stands: a line of `duelsheet-cli replay --json`."""
    from engine.formats.duel_file import replay_summary
    from engine.formats.opening import open_duel

    return replay_summary(open_duel(Path(path)))


def write_record(path: str | PathLike[str], pdf_path: str | PathLike[str], paper: str = "") -> tuple[str, ...]:
    """Saves a duel's record on "A4", "Letter" or the locale's paper. Returns warnings of text that may print badly."""
    from engine.formats.opening import open_duel
    from engine.report.pdf.record import record_pdf
    from engine.storage.atomic import write_atomically

    printed = record_pdf(open_duel(Path(path)), paper)
    write_atomically(Path(pdf_path), printed.content)
    return printed.warnings
