"""Numbers that keep names apart."""

from collections.abc import Collection, Iterator
from itertools import count, islice

from engine import limits
from engine.words import folded


def free_name(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, or else it with the first number that makes it new, within the limit on names."""
    wanted = wanted[: limits.NAME_LENGTH]
    return wanted if wanted not in taken else next(name for name in _with_numbers(wanted, 2) if name not in taken)


def numbered(name: str, how_many: int, taken: Collection[str] = ()) -> list[str]:
    """Goblin 1, Goblin 2 and so on, past the names that are `taken`. The only one of its kind needs no number."""
    used = set(map(folded, taken))
    if how_many == 1 and not used & {folded(name), folded(next(_with_numbers(name, 1)))}:
        return [name]
    names = _with_numbers(name, 2 if folded(name) in used else 1)
    return list(islice((each for each in names if folded(each) not in used), how_many))


def _with_numbers(name: str, first: int) -> Iterator[str]:
    return (name[: limits.NAME_LENGTH - len(f" {number}")] + f" {number}" for number in count(first))
