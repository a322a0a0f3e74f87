"""Talking to the person at the terminal, and starting programs."""

import os
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


class SetupError(Exception):
    """Its text is all that the user is shown."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def agrees(question: str) -> bool:
    """With nobody to ask, the answer is no."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    try:
        return input(f"{question} [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        return False


def call(*command: str | Path, folder: Path | None = None) -> int:
    import subprocess  # an ordinary start does without it

    return subprocess.call(command, cwd=folder)


def output_of(*command: str | Path, seconds: float | None = None) -> str | None:
    """None if the program fails, is not there, or takes longer than `seconds`."""
    import subprocess

    try:
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", check=True, timeout=seconds
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None


def become(*command: str | Path) -> int:
    """Hands this process over to the program, so that a signal reaches it."""
    if sys.platform != "win32":
        os.execv(command[0], [str(word) for word in command])
    return call(*command)
