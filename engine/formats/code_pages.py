"""Which encoding a text file is in. Spreadsheets save CSV in the system's code page, and do not say which."""

import codecs
import re
from contextlib import suppress

from msgspec import Struct

from engine.errors import MalformedError
from engine.formats.misread_words import count_misread_words
from engine.formats.parsing import marked_encoding
from engine.words import quoted

_UNICODE = {"utf-8": "Unicode (UTF-8)", "utf-16": "Unicode (UTF-16)"}
_WESTERN = "cp1252"
_CODE_PAGES = {
    _WESTERN: "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS)",
}
_RARE = ("mac-roman", "cp850", "iso8859-2", "cp866")
ENCODINGS = _UNICODE | _CODE_PAGES  # by Python's name for each

# No code page uses these separators as the second byte of a character, so a cell can be cut out before it is decoded.
_CELL = re.compile(rb'[^,;"\t\r\n]+')
_MOST_CELLS, _MOST_CELL_BYTES = 400, 400
_ODD_SHARE = 0.1  # of the cells with accents; below it, an odd word is only an odd name


class Decoded(Struct, frozen=True):
    text: str
    encoding: str
    guessed: bool = False


def encoding_label(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def decode(content: bytes, encoding: str = "") -> Decoded:
    """In `encoding` if one is given, and else in the one that the file is marked with or most looks like."""
    if encoding:
        return _decoded(content, _known(encoding))
    if marked := marked_encoding(content):
        return _decoded(content, marked)
    with suppress(UnicodeDecodeError):
        return Decoded(content.decode(), "utf-8")
    cells = [cell for cell in dict.fromkeys(_CELL.findall(content)) if not cell.isascii()]
    cells = [cell for cell in cells if len(cell) <= _MOST_CELL_BYTES][:_MOST_CELLS]
    if _mostly_utf8(cells):
        return _decoded(content, "utf-8")
    guess = _guess(content, cells)
    return Decoded(content.decode(guess), guess, guessed=True)


def _known(name: str) -> str:
    try:
        b"\n".decode(name, "ignore")  # a LookupError too for what is a codec but no text encoding, such as zip
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise MalformedError(f"there is no encoding named {quoted(name)}; try utf-8, cp1251 or shift_jis") from None


def _decoded(content: bytes, encoding: str) -> Decoded:
    marked = marked_encoding(content)
    exact = marked if marked.startswith(encoding) else encoding
    family = next((name for name in _UNICODE if exact.startswith(name)), exact)
    try:
        text = content.decode(exact)
        text.encode()  # a few encodings can give half of a surrogate pair
    except UnicodeError as error:
        line = content[: getattr(error, "start", 0)].count(b"\n") + 1
        cause = f"line {line:,} is not {encoding_label(family)} text"
        raise MalformedError(f"{cause}; choose another encoding, or save the file again as UTF-8") from None
    return Decoded(text, family)


def _can_decode(content: bytes, encoding: str) -> bool:
    try:
        content.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _mostly_utf8(cells: list[bytes]) -> bool:
    """As when rows from another file were added to it. Any one code page would garble all the rest."""
    whole = [cell.decode() for cell in cells if _can_decode(cell, "utf-8")]
    return len(whole) * 2 > len(cells) and not count_misread_words("\n".join(whole))


def _guess(content: bytes, cells: list[bytes]) -> str:
    sample = b"\n".join(cells)
    readable = (name for name in _CODE_PAGES if _can_decode(content, name))
    odd = {name: count_misread_words(sample.decode(name), western=name == _WESTERN) for name in readable}
    if odd.get(_WESTERN, len(cells) + 1) <= len(cells) * _ODD_SHARE:
        return _WESTERN
    # Players decorate names, so another reading must leave hardly an odd word, and a rare one must mend several.
    if _WESTERN in odd:
        odd = {
            name: count
            for name, count in odd.items()
            if count <= len(cells) * _ODD_SHARE and odd[_WESTERN] - count >= (2 if name in _RARE else 1)
        }
        if not odd:
            return _WESTERN
    fewest = min(odd.values())
    import chardet

    # Given only the cells with accents, since English headings and numbers would drown a few short names.
    plausible = [name for name, count in odd.items() if count <= fewest + len(cells) * _ODD_SHARE]
    if any(odd[name] == fewest and name not in _RARE for name in plausible):
        plausible = [name for name in plausible if name not in _RARE]
    found = chardet.detect(sample, include_encodings=plausible, no_match_encoding=plausible[0], compat_names=False)
    by_codec = {codecs.lookup(name).name: name for name in plausible}
    return by_codec.get(codecs.lookup(found["encoding"] or plausible[0]).name, plausible[0])
