"""Plain data into typed structs, with errors in a GM's words."""

import re
from typing import Any, TypeVar

import msgspec

from engine.errors import MalformedError
from engine.words import one_line, quoted

T = TypeVar("T")

_KINDS = {
    "int": "a whole number",
    "float": "a number with a decimal point",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of keys and values",
    "null": "nothing",
}


def convert(raw: Any, shape: type[T], place: str = "") -> T:
    """`raw` as a `shape`, or an error that says where it differs."""
    try:
        return msgspec.convert(raw, shape)
    except RecursionError:
        raise MalformedError("the file is nested too deeply") from None
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `")
        steps = [str(int(index) + 1) if index else f"“{key}”" for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path)]
        where = " ".join(filter(None, [place, *steps]))
        raise MalformedError(f"{where}: {_plain(cause)}" if where else _plain(cause)) from None


def _plain(cause: str) -> str:
    if found := re.match(r"Object missing required field `(.*)`", cause):
        return f"“{found[1]}” is missing"
    if found := re.match(r"Invalid (?:enum )?value (.*)", cause, re.DOTALL):
        return f"{quoted(found[1].strip(chr(39)))} is not known"
    if found := re.match(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        return f"{quoted(found[1])} is not known"
    if found := re.match(r"Expected `array` of length (\d+)", cause):
        return f"must be a list of {found[1]}"
    if found := re.match(r"Expected `(.*)`, got `(.*)`", cause):
        wanted = " or ".join(_KINDS.get(kind, kind) for kind in found[1].split(" | ") if kind != "null")
        return f"must be {wanted}, not {_KINDS.get(found[2], found[2])}"
    return one_line(cause[:200])
