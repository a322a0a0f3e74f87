"""The .pth file by which the environment finds the checkout, kept in a form that every Python reads."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

SITE_PACKAGES = "Lib/site-packages" if sys.platform == "win32" else "lib/*/site-packages"


def mend_link(environment: Path, checkout: Path) -> None:
    for link in environment.glob(f"{SITE_PACKAGES}/*duel_sheet.pth"):
        # pip leaves the whole path in UTF-8, and Python may read it in the locale's encoding. This one is only dots.
        wanted = f"{os.path.relpath(checkout, link.parent)}\n".encode()
        with suppress(PermissionError):  # another user's checkout may well work as it is
            _unhide(link)
            if link.read_bytes() != wanted:
                link.write_bytes(wanted)


def _unhide(link: Path) -> None:
    """Python passes over a hidden one, and iCloud hides all that is in a folder whose name begins with a dot."""
    if sys.platform == "darwin" and (flags := link.stat().st_flags) & stat.UF_HIDDEN:
        os.chflags(link, flags & ~stat.UF_HIDDEN)
    if sys.platform == "win32" and (attributes := link.stat().st_file_attributes) & stat.FILE_ATTRIBUTE_HIDDEN:
        import ctypes

        ctypes.windll.kernel32.SetFileAttributesW(str(link), attributes & ~stat.FILE_ATTRIBUTE_HIDDEN)
