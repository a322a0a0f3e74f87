"""Numbers that keep names apart, and the order that names are listed in."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import count, islice

from engine import limits
from engine.words import folded

_ACCENTS = re.compile("[\u0300-\u036f]")
_BASE_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe"})  # these do not decompose


def alphabetical(*names: str) -> tuple[str, ...]:
    """A sort key that puts Émile among the Es, and not after Z."""
    exact = tuple(map(folded, names))
    return (*map(_unaccented, exact), *exact)


def _unaccented(name: str) -> str:
    return name if name.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", name)).translate(_BASE_LETTERS)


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
