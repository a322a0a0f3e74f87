"""The `duelsheet` command. Qt is loaded only once the arguments are read."""

import builtins
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.version import __version__

if TYPE_CHECKING:
    import argparse


def main(arguments: Sequence[str] | None = None) -> int:
    _supply_missing_streams()
    arguments = sys.argv[1:] if arguments is None else arguments
    files = _parser().parse_args(arguments).files if arguments else []
    # Python hears no signal while Qt waits. Every save is atomic, so the system may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # loading makes many objects and no garbage; `run` turns it on again
    _load_qt()
    from gui.shell.startup import run

    return run(files)


def _load_qt() -> None:
    """PySide hooks every later import, to read each module's source for a `__feature__` that the app never uses."""
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import


def _parser() -> "argparse.ArgumentParser":
    import argparse

    parser = argparse.ArgumentParser(
        prog="duelsheet",
        description="Opens the Duel Sheet window, in which a game master referees d20 duels.",
        epilog="Data is kept in the folder named by DUELSHEET_DATA, or else in your user data folder.",
    )
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        type=Path,
        help="a duel, PDF record, tournament or set of rules; if Duel Sheet is already open, it opens in that window",
    )
    parser.add_argument("--version", action="version", version=f"Duel Sheet {__version__}")
    return parser


def _supply_missing_streams() -> None:
    """A windowed build has no console, and Python then has no streams."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115 (for the whole run)
