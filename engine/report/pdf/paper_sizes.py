"""The sizes of paper that can be printed on."""

import locale
import os
import re
import sys

from engine.errors import MalformedError
from engine.words import listed, quoted

PAPERS = ("A4", "Letter")

_POINTS = {"A4": (595.276, 841.89), "Letter": (612.0, 792.0)}
_LETTER_COUNTRIES = frozenset({"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"})


def locale_paper() -> str:
    country = re.search(r"[_-]([A-Z]{2})\b", _locale_name())
    return "Letter" if country and country[1] in _LETTER_COUNTRIES else "A4"


def paper_size(paper: str) -> tuple[float, float]:
    """Width and height in points. No name means the locale's paper."""
    if paper and paper not in PAPERS:
        raise MalformedError(f"the paper must be {listed(PAPERS, 'or')}, not {quoted(paper)}")
    return _POINTS[paper or locale_paper()]


def _locale_name() -> str:
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        if name := os.environ.get(variable):
            return name
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    if sys.platform == "darwin":
        import subprocess

        # An app started from the Finder has no LANG.
        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
    return locale.setlocale(locale.LC_CTYPE)
