"""Makes DuelSheet-Setup.exe from the Windows app's folder, with NSIS, which runs on Windows and on Linux."""

import os
import shutil
import sys
from pathlib import Path

from engine.version import __version__
from runner.shell import call

NAME = "DuelSheet-Setup.exe"
ICON, SIDE_PICTURE = "duelsheet.ico", "installer.bmp"

# NSIS for Windows can make only 32-bit installers, which every Windows runs. A 64-bit Wine runs only 64-bit ones.
_PROCESSOR = "x86" if sys.platform == "win32" else "amd64"


def find_nsis() -> str | None:
    """Its own installer does not put it on the PATH."""
    usual = (Path(os.environ[name], "NSIS") for name in ("PROGRAMFILES(X86)", "PROGRAMFILES") if name in os.environ)
    return shutil.which("makensis", path=os.pathsep.join([os.environ.get("PATH", ""), *map(str, usual)]))


def make_installer(nsis: str, app: Path, pictures: Path, output: Path, version: str = __version__) -> int:
    """`pictures` is the folder with ICON and SIDE_PICTURE. Gives the exit status."""
    values = {"VERSION": version, "APP": app / "*", "OUTPUT": output, "PROCESSOR": _PROCESSOR}
    values |= {"ICON": pictures / ICON, "SIDE_PICTURE": pictures / SIDE_PICTURE}
    defines = (f"-D{name}={value}" for name, value in values.items())
    return call(nsis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, Path(__file__).with_name("installer.nsi"))
