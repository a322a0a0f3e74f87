"""Which of two copies of one duel stands. Their logs decide; `revision` does not, as half-typed input raises it too."""

from typing import Literal

from engine.duel.duel import Duel
from engine.words import counted


def same_play(one: Duel, other: Duel) -> bool:
    """Whether they differ in nothing that counts."""
    return _same_terms(one, other) and one.log == other.log and one.result == other.result


def standing_copy(stored: Duel, other: Duel) -> Literal["stored", "other"] | None:
    """None for a conflict, which someone must settle."""
    if same_play(stored, other) or _continues(stored, other):
        return "stored"
    return "other" if _continues(other, stored) else None


def why_it_stands(stored: Duel, other: Duel) -> str:
    """For two copies of which `standing_copy` has picked one."""
    further = abs(len(stored.log) - len(other.log))
    if not further:
        return "the two differ only in what was undone or set aside"
    return f"it has {counted(further, 'more entry', 'more entries')} in its log"


def is_void(duel: Duel) -> bool:
    return duel.result is not None and duel.result.ending == "void"


def _same_terms(one: Duel, other: Duel) -> bool:
    return one.setup == other.setup and one.amendments == other.amendments


def _continues(longer: Duel, shorter: Duel) -> bool:
    common = len(shorter.log)
    if not _same_terms(longer, shorter) or len(longer.log) <= common or longer.log[:common] != shorter.log:
        return False
    if (longer.disputed or shorter.disputed) and longer.result != shorter.result:
        return False
    # If the shorter has undone what follows, there is no telling whether that Undo or a Redo came last.
    return shorter.undone[-1:] != (longer.log[common],)
