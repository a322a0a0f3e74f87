"""Choosing what a tournament's PDF holds."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from engine.club.tournaments.bracket import Bracket
from engine.report.file_names import safe_name
from engine.words import counted
from gui.printing.documents import Document
from gui.printing.preview import open_preview
from gui.session import Session
from gui.widgets.controls import Choice
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import labelled
from gui.widgets.progress import Report
from gui.widgets.text import Text

if TYPE_CHECKING:
    from engine.report.pdf.pages import Printed

_BLANK, _FILLED, _RECORDS = "blank", "results", "results and records"


def print_tournament(parent: QWidget, session: Session, bracket: Bracket) -> None:
    """Before the first result there is nothing to choose."""
    if bracket.tournament.results:
        TournamentPrintDialog(parent, session, bracket).open()
    else:
        open_preview(parent, session, _document(session, bracket, _BLANK))


class TournamentPrintDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, bracket: Bracket) -> None:
        super().__init__(parent, "Print the tournament", "Preview…")
        self._owner, self._session, self._bracket = parent, session, bracket
        results = bracket.tournament.results
        duels = sum(
            bool(results[at].duel) and not results[at].void for each in bracket.matches.values() for at in each.results
        )
        filled = "The results and the places" if bracket.is_over else "The results so far"
        choices = {
            _FILLED: filled,
            _RECORDS: f"{filled}, and {counted(duels, 'duel record')}",
            _BLANK: "A blank sheet, to pin up and fill in by hand",
        }
        self._wanted = Choice(
            "What to print", {key: words for key, words in choices.items() if duels or key != _RECORDS}
        )
        note = "A large tournament is split over pages. The PDF has the tournament file inside, so it can be imported."
        self.add(labelled("What to print", self._wanted), Text(note, "muted"), None)

    def accept(self) -> None:
        document = _document(self._session, self._bracket, self._wanted.value)
        owner, session = self._owner, self._session
        super().accept()
        QTimer.singleShot(0, owner, lambda: open_preview(owner, session, document))


def _document(session: Session, bracket: Bracket, content: str) -> Document:
    duel_of = session.store.duels.readable if content == _RECORDS else None
    portraits = session.store.portraits

    def make(paper: str, report: Report) -> "Printed":
        from engine.report.pdf.tournament.document import tournament_pdf

        return tournament_pdf(
            bracket,
            paper,
            blank=content == _BLANK,
            duel_of=duel_of,
            portraits=portraits.of_entrants(bracket.tournament),
            portraits_in=portraits.of_duel,
            progress=report,
        )

    return Document("Tournament", safe_name(f"{bracket.tournament.name} ({content})"), make)
