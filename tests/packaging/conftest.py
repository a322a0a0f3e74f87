import shutil
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from frozen.build import ARCHIVE, MAC_APP
from runner.display import virtual_display
from tests.packaging.desktop import Desktop


@pytest.fixture(scope="session")
def display():
    """Windows and macOS use their own screen."""
    with virtual_display() if sys.platform == "linux" else nullcontext("") as name:
        yield name


@pytest.fixture(scope="session")
def app():
    """The folder of the programs in the archive that `run.py build` made, unpacked where they may not write."""
    with tempfile.TemporaryDirectory(prefix="Jeux de rôle, l'été 100% ", ignore_cleanup_errors=True) as place:
        if sys.platform == "win32":
            shutil.unpack_archive(ARCHIVE, place)
            yield Path(place, "duelsheet")
            return
        on_mac = sys.platform == "darwin"
        unpack = ["ditto", "-x", "-k", ARCHIVE, place] if on_mac else ["tar", "-xf", ARCHIVE, "-C", place]
        subprocess.run(unpack, check=True)
        subprocess.run(["chmod", "-R", "a+rX,a-w", place], check=True)
        yield Path(place, MAC_APP, "Contents", "MacOS") if on_mac else Path(place, "duelsheet")
        subprocess.run(["chmod", "-R", "u+w", place], check=True)


@pytest.fixture
def desktop(display):
    # Not tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="duelsheet-home-", ignore_cleanup_errors=True) as home:
        draft = Desktop(display, Path(home))
        yield draft
        draft.close()
        draft.assert_no_crash()
