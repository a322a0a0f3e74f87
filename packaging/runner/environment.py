"""The checkout's own Python environment, made when it is missing and mended when it is not what it should be."""

import json
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypedDict

from runner import system
from runner.checkout_link import SITE_PACKAGES, mend_link
from runner.shell import SetupError, call, output_of, say

# In UTF-8, or pip fails wherever it prints a path that has letters outside Windows' code page.
_PIP = ("-I", "-X", "utf8", "-m", "pip")


class Receipt(TypedDict):
    """What the last set-up left. Checking it takes neither pip nor the network."""

    checkout: str
    python: str
    requirements: list[str]
    packages: list[str]  # paths inside the environment


class Environment:
    def __init__(self, checkout: Path) -> None:
        self.checkout = checkout
        self.folder = checkout / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        self._receipt = self.folder / "duelsheet-receipt.json"
        self._unfinished = self.folder / "duelsheet-unfinished"

    def is_ready(self, *extras: str) -> bool:
        receipt = self._read_receipt()
        return (
            receipt is not None
            and self._is_whole(receipt)
            and receipt["checkout"] == str(self.checkout)
            and set(self.requirements(*extras)) <= set(receipt["requirements"])
        )

    def requirements(self, *extras: str) -> list[str]:
        pyproject = tomllib.loads((self.checkout / "pyproject.toml").read_text(encoding="utf-8"))
        project = pyproject["project"]
        optional = [line for extra in extras for line in project["optional-dependencies"][extra]]
        # With the build tools at hand, a checkout that was moved is linked again without the network.
        return [*project["dependencies"], *optional, *pyproject["build-system"]["requires"], "editables"]

    def prepare(self, *extras: str) -> Path:
        """Gives the environment's Python."""
        mend_link(self.folder, self.checkout)
        if not self.is_ready(*extras):
            with self._alone():
                if not self.is_ready(*extras):
                    self._set_up(self.requirements(*extras))
        return self.python

    def _set_up(self, requirements: list[str]) -> None:
        from runner.qt_support import require_supported_system

        require_supported_system()
        receipt = self._read_receipt()
        say(f"Setting up {self.folder}\nThe first time, this needs the network and takes a few minutes.")
        damaged = self._unfinished.exists() or (receipt is not None and not self._is_whole(receipt))
        if damaged or output_of(self.python, *_PIP, "--version") is None:
            receipt = None
            self._create()
        # A pip that is stopped leaves half a package, whereas one that fails puts everything back.
        self._unfinished.touch()
        pip = (self.python, *_PIP, "install", "--disable-pip-version-check")
        link = ("--quiet", "--no-deps", "--no-build-isolation", "--editable", self.checkout)
        status = call(*pip, *requirements) or call(*pip, *link)
        mend_link(self.folder, self.checkout)
        if status == 0:
            declared = self._still_declared(receipt["requirements"] if receipt else [])
            self._write_receipt(sorted({*requirements, *declared}))
        if status in (0, 1):
            self._unfinished.unlink()
        if status:
            raise SetupError(
                "The Python packages could not be installed; pip's reason is above. "
                "Check the network and the free space on the disk, then try again. "
                "If it found no matching version, this Python or this kind of computer may not be supported yet."
            )

    def _still_declared(self, installed: list[str]) -> list[str]:
        """A requirement that pyproject.toml has dropped may have been overridden since, so it is forgotten."""
        pyproject = tomllib.loads((self.checkout / "pyproject.toml").read_text(encoding="utf-8"))
        declared = self.requirements(*pyproject["project"]["optional-dependencies"])
        return [line for line in installed if line in declared]

    def _create(self) -> None:
        import importlib.util
        import venv

        has_ensurepip = importlib.util.find_spec("ensurepip") is not None
        try:
            venv.create(self.folder, clear=True, symlinks=sys.platform != "win32")
        finally:  # on Windows the clearing stops halfway at a file that is in use
            if self.folder.is_dir():
                self._unfinished.touch()
        if not has_ensurepip:
            # Debian keeps ensurepip in a package of its own. The system's pip, if there is one, needs no root.
            if output_of(sys.executable, "-m", "pip", "--python", self.python, "install", "pip") is not None:
                return
            system.install({"Python's ensurepip module": f"python3.{sys.version_info.minor}-venv"})
        # It cannot be told to use UTF-8, and then prints harmless tracebacks. So it is heard only if it has failed.
        ensure_pip = (self.python, "-I", "-m", "ensurepip", "--default-pip")
        if output_of(*ensure_pip) is None and call(*ensure_pip):
            raise SetupError(f"pip could not be put into {self.folder}; the reason is above.")

    def _is_whole(self, receipt: Receipt) -> bool:
        return (
            not self._unfinished.exists()
            and self.python.exists()
            and receipt["python"] == self._interpreter()
            and all((self.folder / package).exists() for package in receipt["packages"])
        )

    def _interpreter(self) -> str:
        """The Python behind the environment, which an upgrade of the system may replace or remove."""
        if sys.platform != "win32":
            return str(self.python.resolve())
        with suppress(OSError):
            for line in (self.folder / "pyvenv.cfg").read_text(encoding="utf-8").splitlines():
                key, _, home = line.partition(" = ")
                if key == "home" and Path(home, "python.exe").exists():
                    return home
        return ""

    def _read_receipt(self) -> Receipt | None:
        try:
            receipt: Receipt = json.loads(self._receipt.read_bytes())
        except (OSError, ValueError):
            return None
        return receipt if isinstance(receipt, dict) and receipt.keys() == Receipt.__required_keys__ else None

    def _write_receipt(self, requirements: list[str]) -> None:
        pattern = f"{SITE_PACKAGES}/*/"
        # Folders named for a version are left out: upgrading a package by hand is no damage.
        packages = [path for path in self.folder.glob(pattern) if path.name.isidentifier() and path.name[0] != "_"]
        inside = sorted(str(path.relative_to(self.folder)) for path in packages)
        receipt = Receipt(
            checkout=str(self.checkout), python=self._interpreter(), requirements=requirements, packages=inside
        )
        self._receipt.write_text(json.dumps(receipt, indent=1), encoding="utf-8")

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """A second double click must not clear what the first is still installing."""
        with (self.checkout / ".venv.lock").open("ab") as lock:
            try:
                if sys.platform == "win32":
                    import msvcrt

                    msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    import fcntl

                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                if error.errno and not isinstance(error, BlockingIOError | PermissionError):  # Wine gives no cause
                    raise
                raise SetupError("Duel Sheet is being set up in another window. Let that finish first.") from None
            yield
