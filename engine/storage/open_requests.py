"""How a second start hands its files to the window that has the data folder open.

It leaves a small file in the user's cache folder, which that window takes. Nothing is put in the data folder, which may
be synced to other machines. No owner is recorded, so none can be stale: whoever holds the data folder's lock answers.
"""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from engine.long_paths import usable

FORMAT = "duelsheet-open-request"
VERSION = 1
ABANDONED_SECONDS = 30  # its sender renews it several times a second


class OpenRequest(NamedTuple):
    files: list[Path]  # with none, the window only comes to the front
    activation_token: str = ""  # Wayland's permission to come to the front


def requests_folder() -> Path:
    # Not in a folder named DuelSheet, which on Windows is the data folder itself.
    return user_cache_path() / "duelsheet-requests"


class SentRequest:
    def __init__(self, data_folder: Path, request: OpenRequest) -> None:
        # In the order of sending. The standard library's JSON, as it keeps a path whose bytes are not Unicode.
        self._path = requests_folder() / f"{time.time_ns():020}-{os.urandom(4).hex()}.json"
        self._text = json.dumps(
            {
                "format": FORMAT,
                "version": VERSION,
                "machine": _machine(),
                "data_folder": str(data_folder.absolute()),
                "files": [str(file.absolute()) for file in request.files],
                "activation_token": request.activation_token,
            }
        )
        self._written = False

    def renew(self) -> bool:
        """Sends it, or shows that its sender still waits. False once a window has taken it."""
        try:
            if self._written:
                os.utime(self._path)
            else:
                self._write()
        except FileNotFoundError:
            return not self._written
        except OSError:
            pass  # it is tried again at the next call
        return True

    def withdraw(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        with suppress(OSError):
            self._path.parent.rmdir()  # unless another start is waiting too

    def _write(self) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = self._path.with_suffix(".part")
        unfinished.write_text(self._text, encoding="ascii")
        unfinished.replace(self._path)
        self._written = True


def take_requests(data_folder: Path) -> list[OpenRequest]:
    """Those that wait for this data folder, oldest first. Each is given once. Call it only while holding the lock."""
    taken = []
    with suppress(OSError):
        for path in sorted(requests_folder().iterdir()):
            # One that cannot be read now is renewed by its sender, or else is cleared away once it is old.
            with suppress(OSError, ValueError, KeyError, TypeError):
                if request := _take(path, data_folder):
                    taken.append(request)
    return taken


def _take(path: Path, data_folder: Path) -> OpenRequest | None:
    if abs(time.time() - path.stat().st_mtime) > ABANDONED_SECONDS:
        path.unlink()
        return None
    if path.suffix != ".json":
        return None
    sent = json.loads(path.read_text(encoding="ascii"))
    if (sent["format"], sent["version"], sent["machine"]) != (FORMAT, VERSION, _machine()):
        return None
    if not usable(data_folder).samefile(usable(Path(sent["data_folder"]))):
        return None
    request = OpenRequest(list(map(Path, sent["files"])), str(sent["activation_token"]))
    path.unlink()
    return request


def _machine() -> str:
    """Several machines may share one home folder."""
    return os.uname().nodename if hasattr(os, "uname") else os.environ.get("COMPUTERNAME", "")
