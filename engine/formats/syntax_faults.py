"""Where a parser stopped, and why.

msgspec, and tomllib before Python 3.14, tell this only in the text of their errors, and do not promise its wording.
No other module reads those texts, and the tests of this one fail when the wording changes.
"""

import re
from typing import NamedTuple


class SyntaxFault(NamedTuple):
    line: int | None  # None at the end of the text, or where the parser does not say
    cause: str


def json_fault(error: Exception, text: str) -> SyntaxFault:
    place = re.search(r"\(byte (\d+)\)", str(error))
    line = text.encode()[: int(place[1])].count(b"\n") + 1 if place else None
    return SyntaxFault(line, re.sub(r"^JSON is malformed: | \(byte \d+\)", "", str(error)).lower())


def toml_fault(error: Exception) -> SyntaxFault:
    cause, _, place = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    if re.search("overwrite|twice|Duplicate", cause):
        cause = "it is given twice"
    elif cause == "Invalid value":
        cause += '; write words in straight quotes ("draw"), and numbers as plain digits'
    return SyntaxFault(int(found[1]) if found else None, cause[:1].lower() + cause[1:120])
