"""A paper sheet for a party fight."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine import limits
from engine.club.next_fight import as_it_began
from engine.duel.duel import Duel
from engine.duel.sides import versus
from engine.report.file_names import safe_name
from gui.printing.documents import Document
from gui.printing.preview import open_preview
from gui.session import Session
from gui.widgets.controls import Check, Number
from gui.widgets.dialogs import Dialog
from gui.widgets.flow import Flow, captioned
from gui.widgets.text import Text

if TYPE_CHECKING:
    from engine.report.pdf.pages import Printed

_LEAST_LINES, _USUAL_LINES = 3, 8


class PartySheetDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, fight: Duel | None) -> None:
        """Without a `fight` the sheet can only be empty."""
        super().__init__(parent, "Paper sheet for a quest fight", "Preview…")
        self._owner, self._session, self._fight = parent, session, fight
        self._who = versus(as_it_began(fight).game) if fight else ""
        self._filled = Check("Fill it in for these fighters", fight is not None)
        self._filled.setEnabled(fight is not None)
        self._lines = Number("Fighters on an empty sheet", _USUAL_LINES, _LEAST_LINES, limits.PARTY_FIGHTERS)
        self._lines.setEnabled(fight is None)
        self._filled.toggled.connect(self._lines.setDisabled)
        self.add(
            Text("The sheet has a line for each fighter, the steps, the rewards, and boxes for the rounds."),
            self._filled,
            Text(self._who or "It can be filled in once the fight is ready to start.", "muted"),
            Flow(
                captioned(f"Fighters on an empty sheet ({_LEAST_LINES} to {limits.PARTY_FIGHTERS})", self._lines, 280)
            ),
            None,
        )

    def accept(self) -> None:
        fight, lines = self._fight if self._filled.isChecked() else None, self._lines.value()
        rules = self._session.store.house_rules.current

        def make(paper: str, _report: object) -> "Printed":
            from engine.report.pdf.party_sheet import party_sheet_pdf

            return party_sheet_pdf(fight, lines, paper, rules)

        name = safe_name(f"Quest fight sheet {self._who if fight else ''}")
        super().accept()
        open_preview(self._owner, self._session, Document("Quest fight sheet", name, make))
