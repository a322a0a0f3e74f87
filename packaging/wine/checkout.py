"""A copy of this checkout in the Windows user's folder, where run.py is run as it would be on Windows."""

import shutil

from runner.shell import CHECKOUT
from wine import downloads
from wine.prefix import Prefix

_PARTS = ("pyproject.toml", "README.md", "engine", "gui", "packaging", "resources", "tests")


class WindowsCheckout:
    def __init__(self, prefix: Prefix) -> None:
        self._prefix = prefix
        self.folder = prefix.home / "Duel Sheet source"
        self._python = prefix.drive / "Python"
        self._wheels = prefix.drive / "wheels"

    def create(self) -> None:
        self._prefix.copy_in(downloads.PYTHON, self._python)
        self._prefix.copy_in(downloads.WHEELS, self._wheels)
        self.folder.mkdir()
        for name in _PARTS:
            if (part := CHECKOUT / name).is_dir():
                shutil.copytree(part, self.folder / name, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(part, self.folder)
        self._prefix.hand_over(self.folder)

    def run(self, *arguments: str, minutes: float) -> int:
        """The arguments are those of run.py. Its pip takes the fetched wheels, so Wine needs no network."""
        path = self._prefix.windows_path
        variables = {
            "WINEPATH": path(self._python / "Library" / "bin"),  # conda-forge keeps Python's libraries there
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": path(self._wheels),
            "PIP_QUIET": "1",
        }
        command = (self._python / "python.exe", self.folder / "packaging" / "run.py")
        return self._prefix.run(*command, *arguments, minutes=minutes, folder=self.folder, variables=variables)
