"""Telling Duel Sheet's files apart by their content. A file's name counts for nothing."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from io import BytesIO
from pathlib import Path

from engine.errors import MalformedError
from engine.formats.parsing import marked_encoding, parse_json, read_start
from engine.formats.pdf_attachment import MOST_PDF_BYTES, file_in
from engine.limits import FILE_BYTES
from engine.long_paths import usable

OWN_SUFFIX = ".duelsheet"  # of the window's exports: Windows and macOS choose the program by the last suffix alone


class FileKind(Enum):
    """Each value is the file's “format”."""

    DUEL = "duelsheet-duel"
    TOURNAMENT = "duelsheet-tournament"
    RULE_SET = "duelsheet-rule-set"
    HOUSE_RULES = "duelsheet-house-rules"
    ROSTER = "duelsheet-roster"
    BACKUP = "duelsheet-backup"


_NOUN_AND_ADVICE = {
    FileKind.DUEL: ("duel file", "open it with File › Open"),
    FileKind.TOURNAMENT: ("tournament file", "import it on the Tournament page"),
    FileKind.RULE_SET: ("rule-set file", "import it on the Guild rules page"),
    FileKind.HOUSE_RULES: ("house-rules file", "import it on the House rules page"),
    FileKind.ROSTER: ("roster file", "import it on the Roster page"),
    FileKind.BACKUP: ("backup", "open it with File › Open to restore it"),
}
_TEXT_KINDS = {kind.value: kind for kind in FileKind if kind is not FileKind.BACKUP}
_ATTACHMENTS = {".duel.json": FileKind.DUEL, ".tournament.json": FileKind.TOURNAMENT}
_ZIP = b"PK\x03\x04"
# As JSON has it, or as a line of TOML. A word processor may have curled the quotes.
_FORMAT_KEY = re.compile(r"""(?:["“]format["”]\s*+:|^[^\S\r\n]*+["']?format["']?\s*+=)\s*+["'“]([a-z-]++)""", re.M)


def kind_of_file(path: Path) -> FileKind | None:
    """What the file says that it is, even if it is damaged further on. None if it is not one of Duel Sheet's."""
    content = read_start(path, MOST_PDF_BYTES + 1)
    if content.startswith(_ZIP):  # a backup may be of any size
        return _kind_of_zip(usable(path))
    return kind_of(content)


def kind_of(content: bytes) -> FileKind | None:
    if content.startswith(_ZIP):
        return _kind_of_zip(BytesIO(content))
    if content.startswith(b"%PDF-"):
        with suppress(MalformedError):
            return next((kind for name, kind in _ATTACHMENTS.items() if file_in(content, name) is not None), None)
        return None
    text = content[:FILE_BYTES].decode(marked_encoding(content) or "utf-8", "replace").replace("\r", "\n")
    named = [name for name in _FORMAT_KEY.findall(text) if name in _TEXT_KINDS]
    if len(set(named)) > 1:  # one of them is inside something else
        with suppress(MalformedError):
            if isinstance(document := parse_json(content), dict):
                return _TEXT_KINDS.get(str(document.get("format")))
    return _TEXT_KINDS[named[0]] if named else None


def refuse_other_kinds(found: FileKind | None, wanted: FileKind, *also: FileKind) -> None:
    """Names one of Duel Sheet's files that has come to the wrong reader, and says where it belongs."""
    if found and found not in (wanted, *also):
        noun, advice = _NOUN_AND_ADVICE[found]
        raise MalformedError(f"this is not a {_NOUN_AND_ADVICE[wanted][0]} but a {noun}; {advice}") from None


@contextmanager
def naming_other_kinds(content: bytes, wanted: FileKind, *also: FileKind) -> Iterator[None]:
    """Around a reader. The kind is looked at only once the reader has refused the file."""
    try:
        yield
    except MalformedError:
        refuse_other_kinds(kind_of(content), wanted, *also)
        raise


def _kind_of_zip(file: Path | BytesIO) -> FileKind | None:
    from zipfile import BadZipFile, ZipFile

    with suppress(BadZipFile, OSError, ValueError, NotImplementedError), ZipFile(file) as archive:
        return FileKind.BACKUP if "backup.json" in archive.namelist() else None
    return None
