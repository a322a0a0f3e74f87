"""Where to move an outcome that those above it leave nothing to."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from engine.rule_sets.checks import Fault
from engine.rule_sets.warnings import warnings
from engine.rules.rule_set import RuleSet

_MOST_TRIES = 30


def curing_moves(rules: RuleSet, warned: Iterable[Fault], cancelled: Callable[[], bool]) -> dict[int, int]:
    """By an outcome's place: the nearest place above at which it applies, and leaves the others applying."""
    idle, cures = _rows_in(warned), dict[int, int]()

    def tries() -> Iterator[tuple[int, int]]:
        for at in sorted(idle):
            yield from ((at, to) for to in reversed(range(at)) if at not in cures)

    for at, to in islice(tries(), _MOST_TRIES):
        outcomes = list(rules.outcomes)
        outcomes.insert(to, outcomes.pop(at))
        after = _rows_in(warnings(replace(rules, outcomes=tuple(outcomes)), cancelled))
        if to not in after and len(after) < len(idle):
            cures[at] = to
    return cures


def _rows_in(warned: Iterable[Fault]) -> set[int]:
    return {int(place[1]) for place, _ in warned if place[0] == "outcomes" and len(place) > 1}
