"""Work that shows progress runs the event loop, in which it may be asked for again."""

from collections.abc import Callable


class ReentryGuard:
    """A call that comes while the work is under way is not nested in it. The work runs once more afterwards."""

    def __init__(self) -> None:
        self._running = self._wanted = False

    def run(self, work: Callable[[], object]) -> None:
        self._wanted = True
        if self._running:
            return
        self._running = True
        try:
            while self._wanted:
                self._wanted = False
                work()
        finally:
            self._running = False

    def drop_waiting(self) -> None:
        self._wanted = False
