"""What the commands print, and how they go through files."""

import io
import json
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from engine.errors import DuelSheetError
from engine.words import one_line

T = TypeVar("T")

PROGRAM = "duelsheet-cli"
DONE = 0
REFUSED = 2

_WIPE = f"\r{' ' * 50}\r"
_PROGRESS_STEPS = 200


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def say(line: str = "") -> None:
    """A name in the line cannot break it, nor send the terminal a command."""
    print(one_line(line))


def say_json(value: object) -> None:
    print(json.dumps(value))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip())


def complain(line: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(f"{_WIPE if sys.stderr.isatty() else ''}{PROGRAM}: {one_line(line)}", file=sys.stderr)


def tell_each(
    paths: Sequence[Path],
    read: Callable[[Path], T],
    summary: Callable[[T], object],
    lines: Callable[[T], Iterable[str]],
    *,
    as_json: bool,
    warning: Callable[[T], str] = lambda _: "",
) -> int:
    """In words, or as a line of JSON for each file. One that is refused does not stop the rest. Gives the status."""
    status, paths = DONE, expanded(paths)
    for place, path in enumerate(paths):
        try:
            opened = read(path)
        except DuelSheetError as error:
            status = REFUSED
            complain(f"{path}: {error}")
            if as_json:
                say_json({"error": f"{path}: {error}", "entry": error.entry})
            continue
        if as_json:
            say_json(summary(opened))
        else:
            heading = [*([""] if place else []), f"== {path} =="] if len(paths) > 1 else []
            for line in (*heading, *lines(opened)):
                say(line)
        if words := warning(opened):
            complain(f"{path}: {words}")
    return status


@contextmanager
def concerning(source: object) -> Iterator[None]:
    """Puts the file's name in front of a refusal."""
    try:
        yield
    except DuelSheetError as error:
        raise DuelSheetError(f"{source}: {error}") from error


@contextmanager
def progress_line(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A count on standard error, if that is a terminal."""
    watched = bool(sys.stderr and sys.stderr.isatty())

    def show(done: int, total: int) -> None:
        if watched and done % (total // _PROGRESS_STEPS + 1) == 0:
            print(f"\r{doing} {done:,} of {total:,}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if watched:
            print(_WIPE, end="", file=sys.stderr, flush=True)


def expanded(paths: Sequence[Path]) -> Sequence[Path]:
    """Windows' shells leave `*.json` to the program."""
    if sys.platform == "win32":
        found = (sorted(path.parent.glob(path.name)) if "*" in path.name else [] for path in paths)
        return [match for path, matches in zip(paths, found, strict=True) for match in matches or [path]]
    return paths


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") - bool(unicodedata.combining(char)) for char in text)
