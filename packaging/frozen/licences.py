"""The licence of everything that the app carries, as resources/licences/NAME.txt, where About looks."""

import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path, PurePath

from frozen.contents import Entry
from runner.shell import CHECKOUT, SetupError, output_of, say

# Qt's wheels hold no licence text, so ours are in packaging/licences.
_QT_WHEELS = ("pyside6", "shiboken6")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def licences_of(entries: list[Entry], folder: Path) -> list[Entry]:
    """Writes them into `folder`."""
    sources = {Path(source) for _, source, kind in entries if kind != "SYMLINK"}
    texts = {path.stem: _read(path) for path in (CHECKOUT / "packaging" / "licences").glob("*.txt")}
    texts |= {"Python": _python_licence()} | _package_licences(sources)
    if sys.platform == "linux":
        libraries = [
            Path(source) for name, source, kind in entries if kind == "BINARY" and len(PurePath(name).parts) == 1
        ]
        texts |= _system_licences([library for library in libraries if not library.name.startswith("libpython")])
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return [(str(Path("resources", "licences", f"{name}.txt")), str(folder / f"{name}.txt"), "DATA") for name in texts]


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).exists():
            return _read(path)
    raise SetupError(f"The Python in {sys.base_prefix} has no LICENSE.txt, which the app must carry.")


def _package_licences(sources: set[Path]) -> dict[str, str]:
    texts = {}
    for package in metadata.distributions():
        files = [Path(str(file.locate())) for file in package.files or ()]
        # Every app holds PyInstaller's starter program.
        carried = package.name.lower() == "pyinstaller" or not sources.isdisjoint(files)
        if not carried or package.name.lower().startswith(_QT_WHEELS):
            continue
        licences = [file for file in files if _LICENCE_FILE.match(file.name) and file.suffix not in (".py", ".pyc")]
        if not licences:
            raise SetupError(f"The package {package.name} has no licence file, which the app must carry.")
        texts[package.name] = "\n\n".join([f"{package.name} {package.version}", *map(_read, licences)])
    return texts


def _system_licences(libraries: list[Path]) -> dict[str, str]:
    texts = {}
    for library in libraries:
        if text := _from_dpkg(library) or _from_rpm(library):
            texts[library.name.partition(".so")[0]] = text
        else:
            say(f"No licence was found for {library}. Add it to packaging/licences before you pass this build on.")
    return texts


def _from_dpkg(library: Path) -> str:
    # By name, as dpkg may know /usr/lib as /lib.
    owner = (output_of("dpkg-query", "--search", f"*/{library.resolve().name}") or "").partition(":")[0]
    notice = Path("/usr/share/doc", owner, "copyright")
    if not owner or not notice.exists():
        return ""
    text = _read(notice)
    cited = sorted({Path(path) for path in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)})
    return "\n\n".join([text, *(_read(path) for path in cited if path.is_file())])


def _from_rpm(library: Path) -> str:
    listed = (output_of("rpm", "--query", "--licensefiles", "--file", library.resolve()) or "").splitlines()
    return "\n\n".join(_read(Path(path)) for path in listed if Path(path).is_file())


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
