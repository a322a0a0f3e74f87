"""Windows Python, ICU and the Windows wheels, fetched once into build/wine."""

import json
import os
import shutil
import sys
from pathlib import Path

from runner.environment import Environment
from runner.shell import CHECKOUT, SetupError, call, say

FOLDER = CHECKOUT / "build" / "wine"
PYTHON = FOLDER / "python"
ICU = FOLDER / "icu"
WHEELS = FOLDER / "wheels"

_PYTHON_VERSION = "3.11"  # 3.12 crashes in Wine's WMI
# pip judges a requirement's markers by the system that it runs on, so it would leave these out.
_ONLY_ON_WINDOWS = ("colorama", "pefile", "pywin32-ctypes", "tzdata")


def fetch() -> None:
    _fetch_from_conda(PYTHON, f"python={_PYTHON_VERSION}")
    _fetch_from_conda(ICU, "icu")
    wanted = [*Environment(CHECKOUT).requirements("test", "build"), *_ONLY_ON_WINDOWS]
    target = ("--platform", "win_amd64", "--python-version", _PYTHON_VERSION, "--only-binary=:all:")
    if call(sys.executable, "-m", "pip", "download", "--quiet", "--dest", WHEELS, *target, *wanted):
        raise SetupError("The Windows wheels could not be fetched; pip's reason is above.")


def _fetch_from_conda(folder: Path, package: str) -> None:
    if folder.exists():
        return
    if not shutil.which("micromamba"):
        raise SetupError(
            "Windows Python comes from conda-forge, which needs the program micromamba on the PATH. "
            "Install it as https://mamba.readthedocs.io describes, then try again."
        )
    say(f"Fetching {package} for Windows.")
    unfinished = folder.with_suffix(".unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    os.environ["CONDA_OVERRIDE_WIN"] = "10"
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    if call("micromamba", "create", "--yes", "--quiet", "--prefix", unfinished, *source, package):
        raise SetupError(f"{package} for Windows could not be fetched; micromamba's reason is above.")
    # Packages for any system are laid out as on Linux, in a `lib` that Windows cannot tell from `Lib`.
    shutil.rmtree(unfinished / "lib", ignore_errors=True)
    _gather_licences(unfinished)
    unfinished.rename(folder)


def _gather_licences(folder: Path) -> None:
    """The build carries Python's LICENSE.txt, which at python.org covers the libraries that come with it too."""
    texts = []
    for record in sorted(folder.glob("conda-meta/*.json"), key=lambda path: not path.name.startswith("python-")):
        package = json.loads(record.read_bytes())
        if package["subdir"] == "win-64":
            files = sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            plain = [file for file in files if file.is_file() and file.suffix.lower() not in (".rtf", ".docx")]
            own = [file.read_text(encoding="utf-8", errors="replace") for file in plain]
            texts += [f"{package['name']} {package['version']} ({package['license']})", *own]
    (folder / "LICENSE.txt").write_text("\n\n".join(texts), encoding="utf-8")
