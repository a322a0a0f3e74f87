"""Reading users' files: their size, their encoding and their format, with errors in a GM's words."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import MalformedError, NewerVersionError, StorageError
from engine.formats.syntax_faults import json_fault
from engine.limits import FILE_BYTES
from engine.long_paths import usable

_PIECE = 64 * 1024
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, most: int = FILE_BYTES) -> bytes:
    content = read_start(path, most + 1)
    check_size(content, most)
    return content


def read_start(path: Path, most: int) -> bytes:
    """Up to `most` bytes. They are read in pieces, since one large read sets that much memory aside."""
    pieces = []
    try:
        with usable(path).open("rb") as file:
            while piece := file.read(min(most, _PIECE)):
                pieces.append(piece)
                most -= len(piece)
    except OSError as error:
        raise StorageError(f"the file cannot be read: {_why_unreadable(path, error)}") from error
    return b"".join(pieces)


def _why_unreadable(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "it has been moved or deleted, or the name is wrong"
    with suppress(OSError):
        if usable(path).is_dir():  # for which Windows says "permission denied"
            return "it is a folder"
    return str(error.strerror or error).lower()


def check_size(content: bytes, most: int = FILE_BYTES) -> None:
    if len(content) > most:
        raise MalformedError(f"the file is over the limit of {most // 1024 // 1024} MB")


def marked_encoding(content: bytes) -> str:
    """The form of Unicode that its first bytes give away, if any."""
    marked = next((encoding for bom, encoding in _BOMS if content.startswith(bom)), "")
    return marked or (("utf-16-be" if content[0] == 0 else "utf-16-le") if b"\0" in content[:4] else "")


def decode_text(content: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    marked = marked_encoding(content)
    for encoding in (marked,) if marked else ("utf-8", "cp1252"):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise MalformedError("the file is not text that can be read; save it as UTF-8")


def parse_json(content: bytes) -> Any:
    text = decode_text(content)
    if not text.strip():
        raise MalformedError("the file is empty")
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise MalformedError("the file is nested too deeply") from None
    except msgspec.ValidationError:
        raise MalformedError("the file holds a number that is far out of range") from None
    except (msgspec.DecodeError, ValueError) as error:
        line, cause = json_fault(error, text)
        if "truncated" in cause:
            raise MalformedError("the file is damaged: its end is missing") from None
        raise MalformedError(f"not valid JSON{f' at line {line}' if line else ''}: {cause}") from None


@contextmanager
def whole_characters() -> Iterator[None]:
    """Refuses to encode half of a surrogate pair, which a paste can leave in a text field."""
    try:
        yield
    except UnicodeEncodeError:
        raise MalformedError("some of the text holds a broken character; type it again") from None


def check_format(document: Any, name: str, newest: int, what: str) -> None:
    """Refuses what is not a `what`, or is a later version of one."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise MalformedError(f'this is not a {what}: its “format” must be "{name}"')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise MalformedError("“version” must be a whole number, 1 or more")
    if version > newest:
        raise NewerVersionError(f"this {what} was made by a newer Duel Sheet; update the app to open it")
