"""What is done about a row that cannot be imported."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import MalformedError


class RowFaults:
    """Unless it is `collecting`, the first fault refuses the file."""

    def __init__(self, *, collecting: bool) -> None:
        self._collecting = collecting
        self.causes: list[str] = []

    @contextmanager
    def of_one_row(self) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            if not self._collecting:
                raise
            self.causes.append(error.cause)
