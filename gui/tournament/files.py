"""Exporting and importing a tournament."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.models import Tournament
from engine.errors import ConflictError, DuelSheetError
from engine.formats.file_kinds import OWN_SUFFIX
from engine.formats.tournament_file import encode_tournament, open_tournament, tournament_file_warning
from engine.report.file_names import safe_name
from engine.report.tournament.changes import copies_differ
from engine.words import quoted_whole, sentence
from gui.file_dialogs import pick_to_open, save_as
from gui.records.two_copies import ChoiceOfCopy
from gui.session import Session
from gui.tournament_controller import TournamentController
from gui.widgets.text import Text

_KINDS = "Tournament files (*.duelsheet)"
_OTHER_COPY = "The other copy is among the deleted tournaments."
_FORM_KEPT = "Your unfinished set-up is kept. The tournament is under Tournament › All tournaments."
_NEWS = {
    "added": "{} is imported.",
    "same": "You have {} already, just as it is in the file.",
    "replaced": f"The file's copy of {{}} is now used. {_OTHER_COPY}",
    "kept": f"Your copy of {{}} is kept. {_OTHER_COPY}",
}


def export(parent: QWidget, session: Session, bracket: Bracket) -> None:
    name = safe_name(bracket.tournament.name) + OWN_SUFFIX
    save_as(parent, session, "Export the tournament", name, _KINDS, lambda: encode_tournament(bracket.tournament))


def pick_to_import(parent: QWidget, session: Session, then: Callable[[Path], object]) -> None:
    pick_to_open(
        parent,
        session,
        "Import a tournament",
        "Tournament files and PDFs (*.duelsheet *.json *.pdf);;All files (*)",
        then,
    )


def import_file(
    parent: QWidget, controller: TournamentController, path: Path, then: Callable[[], object] | None
) -> None:
    """`then` runs once the tournament is open. With none it is only stored, as a form is being filled in."""
    session, name = controller.session, quoted_whole(path.name)
    try:
        tournament, warning = open_tournament(path), tournament_file_warning(path)
    except DuelSheetError as error:
        session.warn(sentence(f"{name} cannot be imported: {error}"))
        return

    def take_in(take: bool | None = None) -> None:
        with session.batch():
            outcome = session.store.tournaments.import_tournament(tournament, take=take)
            if then:
                controller.open(tournament.id)
        if then:
            then()
        news = _NEWS[outcome].format(tournament.name), warning, "" if then else _FORM_KEPT
        session.tell(" ".join(filter(None, news)), stays=bool(warning))

    try:
        take_in()
    except ConflictError as conflict:
        stored: Tournament = conflict.stored
        differences = copies_differ(
            controller.bracket_of(stored).tournament, controller.bracket_of(tournament).tournament
        )
        dialog = ChoiceOfCopy(parent, take_in)
        dialog.add(Text(f"There are two copies of {stored.name}: yours, and one in {name}."))
        if warning:
            dialog.add(Text(warning, "accent"))
        dialog.add_differences(differences)
        dialog.pin(
            Text("The copy that you do not keep goes to the deleted tournaments, where you can restore it.", "muted")
        )
        dialog.open()
