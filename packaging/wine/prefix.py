"""A Windows of its own, which Wine calls a prefix, and running programs in it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from runner.shell import SetupError, say
from wine import stand_ins

USER = "Илья Müller 龍"  # no code page has all these letters
FOLDER_VARIABLE = "DUELSHEET_WINE"  # tells the tests of the installer where the prefix is
NOBODY = 65534
MINUTE = 60
_NOISE = re.compile(rb"wine: Read access denied for device .*\n")  # at each look at a drive, as it is not root


class Prefix:
    """Programs in it never run as root, to whom Wine would open every disk and port of the machine."""

    def __init__(self, folder: Path, display: str) -> None:
        self.folder = folder
        self.drive = folder / "prefix" / "drive_c"
        self.home = self.drive / "users" / USER
        self.variables = {
            "PATH": os.environ.get("PATH", os.defpath),
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "DISPLAY": display,
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            # No debugger that waits for a click, no offer to download Mono or Gecko, and no menu entries on Linux.
            "WINEDLLOVERRIDES": "winedbg.exe=d;mscoree=d;mshtml=d;winemenubuilder.exe=d;mscms=n",
        }
        self._as_root = os.geteuid() == 0

    def create(self) -> None:
        say("Setting Wine up.")
        self.hand_over(self.folder)
        self.require("wineboot", "--init", minutes=10)
        self.require("winecfg", "-v", "win10", minutes=5)
        stand_ins.install(self.drive / "windows" / "system32")
        for link in [each for each in self.home.iterdir() if each.is_symlink()]:
            link.unlink()  # Wine links Documents, Downloads and Desktop all to the one home folder on Linux
            link.mkdir()
        self.hand_over(self.home)

    def windows_path(self, path: Path) -> str:
        return "\\".join(["C:", *path.relative_to(self.drive).parts])

    def copy_in(self, source: Path, target: Path) -> Path:
        if source.is_dir():
            shutil.copytree(source, target, dirs_exist_ok=True)
        else:
            shutil.copy(source, target)
        self.hand_over(target)
        return target

    def hand_over(self, path: Path) -> None:
        """Gives what root has written to the user that Wine runs as."""
        if self._as_root:
            subprocess.run(["chown", "--recursive", "--no-dereference", f"{NOBODY}:{NOBODY}", path], check=True)

    def start(
        self, *command: str | Path, folder: Path | None = None, variables: Mapping[str, str] | None = None
    ) -> subprocess.Popen[bytes]:
        """Paths are given as on Linux. Windows Python fails at its start unless its streams are pipes."""
        words = [self.windows_path(word) if isinstance(word, Path) else word for word in command]
        return subprocess.Popen(
            ["wine", *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder or (self.home if self.home.exists() else self.folder),
            env=self.variables | dict(variables or {}),
            start_new_session=True,
            **self._user(),
        )

    def run(
        self,
        *command: str | Path,
        minutes: float,
        folder: Path | None = None,
        variables: Mapping[str, str] | None = None,
        output: IO[bytes] | None = None,
    ) -> int:
        """Wine can hang, so every command has a time limit."""
        program = self.start(*command, folder=folder, variables=variables)
        assert program.stdin and program.stdout
        program.stdin.close()
        # Wine's own services inherit the pipe and keep it open, so its end is not waited for.
        relay = threading.Thread(target=_relay, args=(program.stdout, output or sys.stdout.buffer), daemon=True)
        relay.start()
        try:
            status = program.wait(timeout=minutes * MINUTE)
        except subprocess.TimeoutExpired:
            self.stop()
            raise SetupError(f"{command[0]} did not end within {minutes:g} minutes, so Wine was stopped.") from None
        relay.join(timeout=2)
        return status

    def require(self, *command: str | Path, minutes: float) -> None:
        if status := self.run(*command, minutes=minutes):
            raise SetupError(f"{command[0]} failed under Wine, with status {status}.")

    def stop(self) -> None:
        """Ends every program in this prefix, and no other."""
        for flag in ("--kill", "--wait"):
            with suppress(subprocess.TimeoutExpired):
                subprocess.run(["wineserver", flag], env=self.variables, cwd="/", timeout=MINUTE, **self._user())

    def _user(self) -> dict[str, Any]:
        return {"user": NOBODY, "group": NOBODY, "extra_groups": []} if self._as_root else {}


@contextmanager
def new_prefix(display: str) -> Iterator[Prefix]:
    # Not in the checkout, which a user other than its owner may be unable to enter.
    with tempfile.TemporaryDirectory(prefix="duelsheet-wine-", ignore_cleanup_errors=True) as folder:
        prefix = Prefix(Path(folder), display)
        try:
            prefix.create()
            yield prefix
        finally:
            prefix.stop()


def _relay(source: IO[bytes], target: IO[bytes]) -> None:
    while chunk := os.read(source.fileno(), 65536):
        target.write(_NOISE.sub(b"", chunk))
        target.flush()
