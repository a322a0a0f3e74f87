"""TOML as people save it: parsing it with errors in a GM's words, and writing text into it."""

import re
import tomllib
from typing import Any

from engine.errors import MalformedError
from engine.formats.parsing import check_size, decode_text
from engine.formats.syntax_faults import toml_fault
from engine.words import quoted

MOST_BYTES = 1024 * 1024

_MOST_DOTS = 200  # a line; the parser's time grows with the square of a dotted key's length
_TEXT_OR_COMMENT = re.compile(
    r'("""(?:[^\\]|\\.?)*?(?:"{3,5}|\Z)' r"|'''.*?(?:'{3,5}|\Z)" r'|"(?:[^"\\\n]|\\.)*+"?' r"|'[^'\n]*+'?|#[^\n]*)",
    re.DOTALL,
)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def parse_toml(content: bytes) -> dict[str, Any]:
    check_size(content, MOST_BYTES)
    lines = re.split(r"\r\n|\r|\n", decode_text(content))
    if not "".join(lines).strip():
        raise MalformedError("the file is empty")
    pieces = _TEXT_OR_COMMENT.split("\n".join(lines))
    pieces[::2] = (piece.replace("\xa0", " ") for piece in pieces[::2])  # as it comes when pasted from a club's forum
    if any(line.count(".") > _MOST_DOTS for line in "".join(pieces[::2]).split("\n")):
        raise MalformedError("the file is nested too deeply")
    try:
        return tomllib.loads("".join(pieces))
    except RecursionError:
        raise MalformedError("the file is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        line, cause = toml_fault(error)
        line = line or len(lines)
        raise MalformedError(f"not valid TOML at line {line}, {quoted(lines[line - 1].strip())}: {cause}") from None
    except ValueError:
        raise MalformedError("the file holds a number that is far too long") from None


def toml_value(value: object) -> str:
    """Text, a switch, a whole number, or a list or table of those, on one line."""
    match value:
        case str():
            return f'"{"".join(map(_escaped, value))}"'
        case dict():
            return f"{{ {', '.join(f'{key} = {toml_value(each)}' for key, each in value.items())} }}"
        case list() | tuple():
            return f"[{', '.join(map(toml_value, value))}]"
    return str(value).lower()


def _escaped(char: str) -> str:
    unseen = char < " " or "\x7f" <= char <= "\x9f" or char in "\u2028\u2029\ufeff"
    return _ESCAPES.get(char, f"\\u{ord(char):04X}" if unseen else char)
