"""Windows refuses a path of 260 characters or more unless it is written in its extended form."""

import os
import sys
from pathlib import Path

_LONGEST = 247  # for a folder, which must leave room for a short name inside it
_EXTENDED, _DEVICE, _SHARE = "\\\\?\\", "\\\\.\\", "\\\\"


def usable(path: Path, room: int = 0) -> Path:
    """The path in a form that works, also with `room` characters added. A short one stays as the GM knows it."""
    if sys.platform != "win32":
        return path
    whole = os.path.abspath(path)  # noqa: PTH100 (the extended form takes ".." for a name, and this resolves it)
    return Path(extended(whole)) if len(whole.encode("utf-16-le", "surrogatepass")) // 2 + room > _LONGEST else path


def one_spelling(path: Path) -> Path:
    """The same for every path that leads to one file, in whichever form it is written."""
    return usable(usable(path).resolve(), _LONGEST)


def extended(whole: str) -> str:
    if whole.startswith((_EXTENDED, _DEVICE)):
        return whole
    return f"{_EXTENDED}UNC\\{whole.removeprefix(_SHARE)}" if whole.startswith(_SHARE) else _EXTENDED + whole
