"""A screen that nobody sees, for programs that need a real one."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from runner.shell import SetupError


@contextmanager
def virtual_display() -> Iterator[str]:
    """Gives its name, for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="ascii") as server:
        try:
            if not (server.stdout and (number := server.stdout.readline().strip())):
                raise SetupError("Xvfb, the virtual screen, did not start; its reason is above.")
            yield f":{number}"
        finally:
            server.terminate()
