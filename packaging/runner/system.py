"""What pip cannot supply on Linux: Qt's system libraries, and a few programs."""

import os
import sys
from collections.abc import Mapping

from runner.shell import SetupError, agrees, call, output_of, say

# Each table gives a library or a program, and the Debian package that holds it.
QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND = {"libwayland-client.so.0": "libwayland-client0", "libwayland-cursor.so.0": "libwayland-cursor0"}
PRINTING = {"libcups.so.2": "libcups2"}
BUILDING = {"objdump": "binutils"}
SMOKE = {"Xvfb": "xvfb", "xdotool": "xdotool", "setxkbmap": "x11-xkb-utils", "git": "git", "gio": "libglib2.0-bin"}
SMOKE |= {"update-mime-database": "shared-mime-info", "update-desktop-database": "desktop-file-utils"}
WINE = {
    "wine": "wine",
    "wineserver": "wine64",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "makensis": "nsis",
    "pgrep": "procps",
}


def window_libraries() -> dict[str, str] | None:
    """What a window needs on this display. None if there is no display."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or (platform and not platform.startswith(("xcb", "wayland"))):
        return QT
    if os.environ.get("WAYLAND_DISPLAY") and (platform.startswith("wayland") or not os.environ.get("DISPLAY")):
        return QT | WAYLAND
    return QT | X11 if os.environ.get("DISPLAY") else None


def missing(needs: Mapping[str, str]) -> dict[str, str]:
    if sys.platform != "linux":
        return {}
    return {name: package for name, package in needs.items() if not _is_present(name)}


def provide(needs: Mapping[str, str]) -> None:
    if lacking := missing(needs):
        install(lacking)
        if still := missing(lacking):
            raise SetupError(f"Their packages are installed, yet these cannot be loaded: {', '.join(still)}.")


def install(lacking: Mapping[str, str]) -> None:
    names, packages = ", ".join(lacking), sorted(set(lacking.values()))
    if not is_debian():
        raise SetupError(
            f"This system lacks {names}. Install what is missing with your package manager, then try again.\n"
            f"Debian's names for the packages are: {' '.join(packages)}"
        )
    say(f"Duel Sheet needs system packages that are not installed yet. Missing: {names}.")
    sudo = () if os.geteuid() == 0 else ("sudo",)
    if sudo and not (_is_present("sudo") and agrees("Install what is missing now? It asks for your password.")):
        raise SetupError(f"Nothing was installed. {_by_hand(packages)}")
    call(*sudo, "apt-get", "update", "-qq")  # one dead source fails this, and the others may still serve
    unattended = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=120")
    if call(*sudo, *unattended, "install", "-y", "--no-install-recommends", *map(_name_here, packages)):
        raise SetupError(f"apt-get failed; its reason is above. {_by_hand(packages)}")


def is_debian() -> bool:
    import platform

    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return False
    return not {"debian", "ubuntu"}.isdisjoint([release["ID"], *release.get("ID_LIKE", "").split()])


def _by_hand(packages: list[str]) -> str:
    command = f"sudo apt-get update && sudo apt-get install {' '.join(map(_name_here, packages))}"
    return f"Run this, then try again:\n    {command}"


def _name_here(package: str) -> str:
    """Debian 13 and Ubuntu 24.04 added "t64" to the names of some libraries."""
    renamed = f"{package}t64"
    return renamed if renamed in (output_of("apt-cache", "pkgnames", renamed) or "").split() else package


def _is_present(name: str) -> bool:
    if ".so" not in name:
        import shutil

        return shutil.which(name) is not None
    import ctypes

    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True
