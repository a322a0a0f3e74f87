"""Making a change that may set later results aside."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.club.tournaments.models import Tournament
from engine.report.tournament.changes import set_aside_text
from gui.tournament_controller import TournamentController
from gui.widgets.dialogs import ask


def change_with_warning(
    parent: QWidget,
    controller: TournamentController,
    changed: Tournament,
    name: str,
    *,
    news: str = "",
    then: Callable[[], object] = lambda: None,
) -> None:
    """The GM is asked first only if some would be. `name` is what Undo calls it."""

    def go_ahead() -> None:
        controller.change(changed, name)
        if news:
            controller.session.tell(news)
        then()

    before = controller.current
    only_adds = changed.results[: len(before.tournament.results)] == before.tournament.results
    if warning := not only_adds and set_aside_text(before, controller.bracket_of(changed)):
        ask(parent, "Change the bracket?", f"{warning}\n\nYou can undo this change.", "Change it", go_ahead)
    else:
        go_ahead()
