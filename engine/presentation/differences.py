"""What differs between two versions of anything, once each is told as facts."""

from collections.abc import Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

K = TypeVar("K")


class Difference(NamedTuple, Generic[K]):
    key: K
    before: str | None  # None where that version lacks the fact
    after: str | None

    def line(self, label: object = None) -> str:
        before, after = ("none" if value is None else value for value in (self.before, self.after))
        return f"{self.key if label is None else label}: {before} → {after}"


def differing(before: Mapping[K, str], after: Mapping[K, str]) -> Iterator[Difference[K]]:
    for key in {**before, **after}:
        if before.get(key) != after.get(key):
            yield Difference(key, before.get(key), after.get(key))
