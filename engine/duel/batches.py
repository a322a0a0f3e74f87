"""Entries that one key made, such as a whole party's declarations, are undone and redone together."""

from datetime import datetime

from engine import limits
from engine.duel.duel import Duel, moment_of
from engine.rules.entries import Choose, Join
from engine.words import counted

_REMEMBERED = 3 * limits.PARTY_FIGHTERS  # a few rounds' worth; older ones are undone singly


def as_one_batch(before: Duel, after: Duel) -> Duel:
    """`after`, with the entries that it has beyond `before` marked as made together."""
    moments = [move.moment for move in after.moves[len(before.moves) :]]
    earlier = [moment for moment in after.draft.batched if moment not in moments]
    return after.with_draft(batched=(*earlier, *moments[1:])[-_REMEMBERED:])


def undo_batch(duel: Duel, now: datetime) -> Duel:
    for _ in range(_last_batch_size(duel)):
        duel = duel.undo(now)
    return duel


def redo_batch(duel: Duel, now: datetime) -> Duel:
    duel = duel.redo(now)
    while duel.undone and isinstance(entry := duel.undone[-1], Choose | Join):
        if moment_of(entry, duel.prompt, duel.state, len(duel.game.sides)) not in duel.draft.batched:
            break
        duel = duel.redo(now)
    return duel


def undo_name(duel: Duel) -> str:
    """What follows "Undo"."""
    size = _last_batch_size(duel)
    if size == 1 or duel.just_corrected:
        return duel.undo_name
    return counted(size, "arrival" if isinstance(duel.log[-1], Join) else "declaration")


def _last_batch_size(duel: Duel) -> int:
    size = 1
    while duel.draft.batched and size < len(duel.moves):
        move, previous = duel.moves[-size], duel.log[-size - 1]
        alike = isinstance(move.entry, Choose | Join) and type(previous) is type(move.entry)
        if not alike or move.moment not in duel.draft.batched:
            break
        size += 1
    return size
