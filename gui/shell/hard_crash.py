"""A crash that ends the process leaves Python's trace in the log, from which the next start knows of it."""

import faulthandler
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from gui.shell.crash import LOG, append_to_log, log_heading
from gui.shell.window import Window

# Windows raises and handles COM's errors, such as 0x8001010d, in file dialogs and for screen readers. They end no run.
HANDLED_BY_WINDOWS = "code 0x8(?!00000)"
_TRACE = re.compile(f"Fatal Python error: |Windows fatal exception: (?!{HANDLED_BY_WINDOWS})".encode())
_SEEN = "The trace above is from"


@contextmanager
def hard_crashes_logged(folder: Path) -> Iterator[bool]:
    """Gives whether the last run crashed. Only for whoever holds the folder's lock."""
    log = folder / LOG
    crashed = _mark_new_trace(log, "a crash, which ended the run before this one.")
    with ExitStack() as stack:
        with suppress(OSError):  # the app can do without a log
            faulthandler.enable(stack.enter_context(log.open("ab")))
            stack.callback(faulthandler.disable)
        yield crashed
    # On Windows, faulthandler also writes of other exceptions that the system goes on to handle.
    _mark_new_trace(log, "a fault that this run survived.")


def tell_of_crash(window: Window) -> None:
    """In the banner, so that the duel's keys work at once. Whatever the start had to say there is kept."""
    session, banner = window.session, window.banner
    kept = (
        "The duel is at its last saved step." if window.controller.duel else "Everything that was saved is still here."
    )
    earlier = f"{banner.words.text()} " if banner.isVisible() else ""
    log = session.store.folder.path / LOG
    session.warn(f"{earlier}Duel Sheet crashed the last time it ran. {kept} The details are in {log}")


def _mark_new_trace(log: Path, source: str) -> bool:
    """Whether there was one. The mark dates it, and keeps it from being told twice."""
    try:
        found = bool(_TRACE.search(log.read_bytes().rpartition(_SEEN.encode())[2]))
    except OSError:
        return False
    if found:
        with suppress(OSError):
            append_to_log(log, f"\n{log_heading()}\n{_SEEN} {source}\n\n")
    return found
