"""What goes into the app, and what is left out."""

import re
import sys
from importlib import metadata
from pathlib import Path, PurePath

from runner.shell import CHECKOUT, SetupError, output_of

Entry = tuple[str, str, str]  # PyInstaller's: the name in the app, the source, and the kind

# Our libraries import these only for work that the app never asks of them.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL._webp", "PIL.ImageQt", "PIL.ImageTk"),
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "sqlite3", "tkinter", "unittest", "pydoc"),
    *("setuptools", "pkg_resources", "packaging", "tomlkit", "pygments", "rich", "pytest", "mypy"),
]

# The Qt plugins that are kept, by their folder.
_PLUGINS = {
    "platforms": "xcb|wayland|offscreen|windows|cocoa",
    "platforminputcontexts": "compose|ibus",  # dead keys and input methods
    "platformthemes": "gtk3|xdgdesktopportal",  # the colour scheme, and the desktop's own file dialog
    "wayland-shell-integration": "xdg-shell",
    "wayland-decoration-client": ".",
    "imageformats": "svg|jpeg|webp|gif",  # the icons, and the portraits; PNG and BMP need no plugin
    "iconengines": "svg",
    "printsupport": ".",
    "styles": ".",
}
_UNUSED_QT = re.compile(r"Qt6?(Qml|Quick|VirtualKeyboard|OpenGL|Egl|WlShell)|opengl32sw|PySide6/(Qt/)?translations/")

# Every Linux desktop has these. They must match its drivers, fonts and GTK, so the builder's copies would do harm.
FROM_THE_DESKTOP = re.compile(
    r"lib(c|m|dl|rt|util|pthread|resolv|z|stdc\+\+|gcc_s|E?GL|X11(-xcb)?|xcb|wayland-\w+|dbus-1|fontconfig|freetype|cups"
    r"|gssapi_krb5|brotli\w+|g(lib|thread|object|io|dk_pixbuf)-2\.0|g[td]k-3|pango[\w.-]+|cairo[\w-]*|atk-1\.0|harfbuzz)"
    r"\.so|ld-linux"
)

# Windows 10 has its own, and uses them whatever an app carries.
_FROM_WINDOWS = re.compile(r"api-ms-win-|ucrtbase\.dll|icu\w*\.dll", re.IGNORECASE)


def own_modules() -> list[str]:
    """All of them, however late or by whatever means one is imported."""
    files = [path.relative_to(CHECKOUT) for top in ("engine", "gui") for path in (CHECKOUT / top).rglob("*.py")]
    names = (".".join(path.with_suffix("").parts) for path in files if path.stem != "__main__")
    return sorted(name.removesuffix(".__init__") for name in names)


def own_files() -> list[tuple[str, str]]:
    """Each file, and the folder that it goes to."""
    resources = (path for path in (CHECKOUT / "resources").rglob("*") if path.suffix not in (".py", ".pyc"))
    files = [(str(path), str(path.parent.relative_to(CHECKOUT))) for path in resources if path.is_file()]
    if sys.platform == "linux":
        files.append((str(CHECKOUT / "packaging" / "runner" / "duelsheet.desktop"), "runner"))
    return files


def chardet_modules() -> list[str]:
    """It is compiled, so PyInstaller sees neither its imports nor the library beside its folder that holds its code."""
    files = (file for file in metadata.files("chardet") or () if file.suffix in (".py", ".so", ".pyd"))
    names = {".".join([*file.parent.parts, file.name.partition(".")[0]]).removesuffix(".__init__") for file in files}
    return sorted(names - {"chardet.__main__", "chardet.cli"})


def chardet_files() -> list[tuple[str, str]]:
    """Its models of each language."""
    return [(str(file.locate()), str(file.parent)) for file in metadata.files("chardet") or () if file.suffix == ".bin"]


def trimmed(entries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if _is_used(entry[0])]
    if sys.platform == "linux":
        kept = _without_spare_libraries(kept)
    names = {name for name, _, _ in kept}
    gone = {name for name, _, _ in entries} - names
    return [(name, source, kind) for name, source, kind in kept if kind != "SYMLINK" or source not in gone]


def needed_by(binary: Path) -> list[str]:
    """The libraries that a Linux binary itself names."""
    headers = output_of("objdump", "-p", binary)
    if headers is None:
        raise SetupError(f"objdump cannot read {binary}.")
    return re.findall(r"^\s*NEEDED\s+(\S+)", headers, re.MULTILINE)


def _is_used(name: str) -> bool:
    path = PurePath(name)
    if path.parent.parent.name == "plugins":
        return path.parent.name in _PLUGINS and re.search(_PLUGINS[path.parent.name], path.name) is not None
    return not _UNUSED_QT.search(path.as_posix()) and not _FROM_WINDOWS.match(path.name)


def _without_spare_libraries(entries: list[Entry]) -> list[Entry]:
    """Keeps the libraries that Python, its modules and the plugins lead to, short of the desktop's own."""
    spare = {
        PurePath(name).name: source
        for name, source, kind in entries
        if kind == "BINARY" and "plugins" not in PurePath(name).parts and not name.startswith("libpython")
    }
    waiting = [s for name, s, kind in entries if kind in ("BINARY", "EXTENSION") and PurePath(name).name not in spare]
    while waiting:
        for library in needed_by(Path(waiting.pop())):
            if library in spare and not FROM_THE_DESKTOP.match(library):
                waiting.append(spare.pop(library))
    return [entry for entry in entries if entry[2] != "BINARY" or PurePath(entry[0]).name not in spare]
