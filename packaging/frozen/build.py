"""Makes the app's folder and its archive in dist/ for this system, with Windows' installer or macOS's disk image."""

import filecmp
import platform
import shutil
import sys
import tarfile
from pathlib import Path

from engine.version import __version__
from frozen import installer
from frozen.disk_image import make_disk_image
from runner.shell import CHECKOUT, call, output_of, say

DIST = CHECKOUT / "dist"
WORK = CHECKOUT / "build"
MAC_APP = "Duel Sheet.app"

_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
_SUFFIX = ".zip" if sys.platform in ("win32", "darwin") else ".tar.gz"
ARCHIVE = DIST / f"duelsheet-{__version__}-{_SYSTEM}-{platform.machine().lower()}{_SUFFIX}"
DISK_IMAGE = ARCHIVE.with_suffix(".dmg")
INSTALLER = DIST / installer.NAME


def main() -> int:
    ARCHIVE.unlink(missing_ok=True)  # a build that fails must not leave an old one to be taken for it
    say("Building the app, which takes a minute or two.")
    options = ("--noconfirm", "--clean", "--log-level=WARN", "--distpath", DIST, "--workpath", WORK)
    spec = Path(__file__).with_name("duelsheet.spec")
    if status := call(sys.executable, "-m", "PyInstaller", *options, spec, folder=CHECKOUT / "packaging"):
        return status
    app = DIST / (MAC_APP if sys.platform == "darwin" else "duelsheet")
    _link_twins(app)
    if status := _strip_python(app) or _pack(app):
        return status
    say(f"The app is in {app}\nIts archive is {ARCHIVE} ({ARCHIVE.stat().st_size / 1e6:.1f} MB)")
    if sys.platform == "darwin":
        return _make_disk_image(app)
    return _make_installer(app) if sys.platform == "win32" else 0


def _make_disk_image(app: Path) -> int:
    DISK_IMAGE.unlink(missing_ok=True)
    if status := make_disk_image(app, DISK_IMAGE):
        return status
    say(f"Its disk image is {DISK_IMAGE} ({DISK_IMAGE.stat().st_size / 1e6:.1f} MB)")
    return 0


def _make_installer(app: Path) -> int:
    INSTALLER.unlink(missing_ok=True)
    if not (nsis := installer.find_nsis()):
        say(f"{installer.NAME} was not made, as it needs NSIS. Run `winget install NSIS.NSIS`, then build again.")
        return 0
    if status := installer.make_installer(nsis, app, WORK, INSTALLER):
        return status
    say(f"Its installer is {INSTALLER} ({INSTALLER.stat().st_size / 1e6:.1f} MB)")
    return 0


def _link_twins(app: Path) -> None:
    """On Linux the programs are one file of 8 MB under three names, and the archive need hold it only once."""
    if sys.platform == "linux":
        window = app / "duelsheet"
        for twin in app.iterdir():
            if twin != window and twin.is_file() and filecmp.cmp(twin, window, shallow=False):
                twin.unlink()
                twin.hardlink_to(window)


def _strip_python(app: Path) -> int:
    """A Python built from source has over 20 MB of debugging data. Libraries from wheels may break if stripped."""
    if sys.platform != "linux":
        return 0
    parts = [*app.glob("_internal/libpython*"), *app.glob("_internal/**/lib-dynload/*.so")]
    padded = [part for part in parts if ".debug_info" in (output_of("objdump", "-h", part) or "")]
    return call("strip", "--strip-debug", *padded) if padded else 0


def _pack(app: Path) -> int:
    if sys.platform == "darwin":  # Python's zip would lose the bundle's links, and with them its signature
        return call("ditto", "-c", "-k", "--sequesterRsrc", "--keepParent", app, ARCHIVE)
    if sys.platform == "win32":
        shutil.make_archive(str(ARCHIVE.with_suffix("")), "zip", DIST, app.name)
    else:
        with tarfile.open(ARCHIVE, "w:gz", compresslevel=6) as archive:
            archive.add(app, app.name, filter=_for_anyone)
    return 0


def _for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


if __name__ == "__main__":
    sys.exit(main())
