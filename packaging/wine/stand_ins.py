"""Three libraries that Windows 10 has and Wine 8 lacks. They go into Wine's system folder, and never into a build."""

import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from runner.shell import SetupError
from wine import downloads

NAMES = re.compile(r"(icu\w*|mscms|bcryptprimitives)\.dll", re.IGNORECASE)

_TOOLS = "x86_64-w64-mingw32"
_COLOUR_FUNCTIONS = ("GetColorProfileFromHandle", "CloseColorProfile", "WcsCreateIccProfile", "OpenColorProfileW")


def install(system32: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        _install_icu(system32, work)
        # Without it Qt finds no screen. Each function says that there is no colour profile.
        exports = [f"{function} = nothing" for function in _COLOUR_FUNCTIONS]
        _link(system32 / "mscms.dll", exports, work)
        # PDFium and the workbook reader take their random numbers from it. The older function does the same job.
        _link(system32 / "bcryptprimitives.dll", ["ProcessPrng = advapi32.SystemFunction036"], work)


def _install_icu(system32: Path, work: Path) -> None:
    """Windows' ICU has plain names for its functions, and conda-forge's has the version after each."""
    programs = downloads.ICU / "Library" / "bin"
    library = next(programs.glob("icuuc[0-9]*.dll"))
    version = library.stem.removeprefix("icuuc")
    for name in (library.name, f"icudt{version}.dll"):
        shutil.copy(programs / name, system32)
    with zipfile.ZipFile(max(downloads.WHEELS.glob("[pP]y[sS]ide6_[eE]ssentials-*.whl"))) as wheel:
        headers = _tool("objdump", "-p", wheel.extract("PySide6/Qt6Core.dll", work))
    wanted = sorted(set(re.findall(r"\b(?:ucnv|UCNV)_\w+", headers)))
    _link(system32 / "icuuc.dll", [f"{name} = {library.stem}.{name}_{version}" for name in wanted], work)


def _link(library: Path, exports: list[str], work: Path) -> None:
    (work / "code.s").write_text(".globl nothing\nnothing:\n xor %eax, %eax\n ret\n", encoding="ascii")
    (work / "exports.def").write_text("\n".join([f"LIBRARY {library.name}", "EXPORTS", *exports, ""]), encoding="ascii")
    _tool("as", work / "code.s", "-o", work / "code.o")
    library.unlink(missing_ok=True)
    _tool("ld", "--shared", "-e", "0", work / "code.o", work / "exports.def", "-o", library)


def _tool(name: str, *arguments: str | Path) -> str:
    done = subprocess.run([f"{_TOOLS}-{name}", *arguments], capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise SetupError(f"A stand-in library for Wine could not be made. {name} says: {done.stderr.strip()}")
    return done.stdout
