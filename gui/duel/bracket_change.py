"""What changing or deleting stored duels would do to the brackets that they are in."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from engine.club.summary import Summary, summary_of
from engine.duel.duel import Duel
from gui.season.tournament_duels import tournaments_by_duel
from gui.session import Session
from gui.widgets.dialogs import ask


def bracket_change(session: Session, changed: Mapping[str, Summary | None], *, only_set_aside: bool = False) -> str:
    """In words; empty if it would do nothing. `changed` is by id, with None for a duel that is to be deleted."""
    by_duel = tournaments_by_duel(session)
    affected = {by_duel[key].id: key for key in changed if key in by_duel}
    if not affected:
        return ""
    from engine.report.tournament.changes import moved_text, set_aside_text

    store, lines = session.store.tournaments, []
    for duel_id in affected.values():
        before, after = store.bracket(by_duel[duel_id]), store.bracket(by_duel[duel_id], supposing=changed)
        lines += ["" if only_set_aside or len(changed) > 1 else moved_text(before, after, duel_id)]
        lines += [set_aside_text(before, after)]
    return "\n".join(filter(None, lines))


def bracket_change_by(session: Session, duel: Duel, *, only_set_aside: bool = False) -> str:
    """For a duel as it would be."""
    if duel.id not in tournaments_by_duel(session):
        return ""
    return bracket_change(session, {duel.id: summary_of(duel)}, only_set_aside=only_set_aside)


def step_with_warning(
    parent: QWidget, session: Session, before: Duel, after: Duel, verb: str, save: Callable[[Duel], object]
) -> None:
    """For Undo and Redo, which ask first only if they would set results aside."""
    moves_bracket = before.result is not None and before.result != after.result
    if warning := moves_bracket and bracket_change_by(session, after, only_set_aside=True):
        words = f"{warning}\n\nThe results that are set aside will count again if this duel ends the same way."
        ask(parent, f"{verb}, and change the bracket?", words, verb, lambda: save(after))
    else:
        save(after)
