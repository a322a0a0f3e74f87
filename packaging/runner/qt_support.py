"""The systems that Qt has wheels for. On any other, pip says only that it finds no such version."""

import platform
import sys

from runner.shell import SetupError, output_of

OLDEST_MACOS = 14
OLDEST_GLIBC = (2, 34)


def require_supported_system() -> None:
    if sys.platform == "darwin":
        # Not platform.mac_ver, which says 10.16 of every newer macOS if Python was built on an older one.
        version = (output_of("sw_vers", "-productVersion") or "").strip()
        if _is_older(version, (OLDEST_MACOS,)):
            raise SetupError(
                f"Duel Sheet needs macOS {OLDEST_MACOS} (Sonoma) or newer, and this is macOS {version}. "
                "Software Update, in the Mac's settings, shows whether this Mac can have a newer one."
            )
    if sys.platform == "linux":
        library, version = platform.libc_ver()
        if library == "glibc" and _is_older(version, OLDEST_GLIBC):
            raise SetupError(
                "Duel Sheet needs a Linux as new as Debian 12 or Ubuntu 22.04: "
                f"glibc {'.'.join(map(str, OLDEST_GLIBC))} or newer. This one has glibc {version}."
            )
    if sys.maxsize < 2**32:
        raise SetupError(
            "Duel Sheet needs a 64-bit Python, and this one is 32-bit. "
            "Install a 64-bit one from https://www.python.org/downloads/ and try again."
        )


def _is_older(version: str, oldest: tuple[int, ...]) -> bool:
    """A version that cannot be read is given the benefit of the doubt."""
    numbers = tuple(int(part) for part in version.split(".") if part.isdecimal())
    return bool(numbers) and numbers < oldest
