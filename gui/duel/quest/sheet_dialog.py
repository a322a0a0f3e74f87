"""A paper sheet for a party fight."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine import limits
from engine.duel.sides import versus
from engine.games import game_for
from engine.report.file_names import safe_name
from engine.rules.setup import Setup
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
    def __init__(self, parent: QWidget, session: Session, setup: Setup | None) -> None:
        """Without a `setup` the sheet can only be empty."""
        super().__init__(parent, "Paper sheet for a quest fight", "Preview…")
        self._owner, self._session, self._setup = parent, session, setup
        self._who = versus(game_for(setup)) if setup else ""
        self._filled = Check("Fill it in for these fighters", setup is not None)
        self._filled.setEnabled(setup is not None)
        self._lines = Number("Fighters on an empty sheet", _USUAL_LINES, _LEAST_LINES, limits.PARTY_FIGHTERS)
        self._lines.setEnabled(setup is None)
        self._filled.toggled.connect(self._lines.setDisabled)
        self.add(
            Text("A line for each fighter, the steps and the pay, and then boxes for the rounds."),
            self._filled,
            Text(self._who or "It can be filled in once the fight is ready to start.", "muted"),
            Flow(
                captioned(f"Fighters on an empty sheet ({_LEAST_LINES} to {limits.PARTY_FIGHTERS})", self._lines, 280)
            ),
            None,
        )

    def accept(self) -> None:
        setup, lines = self._setup if self._filled.isChecked() else None, self._lines.value()
        rules = self._session.store.house_rules.current

        def make(paper: str, _report: object) -> "Printed":
            from engine.report.pdf.party_sheet import party_sheet_pdf

            return party_sheet_pdf(setup, lines, paper, rules)

        name = safe_name(f"Quest fight sheet {self._who if setup else ''}")
        super().accept()
        open_preview(self._owner, self._session, Document("Quest fight sheet", name, make))
