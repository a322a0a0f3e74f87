"""A paper duel sheet, for a night without the laptop."""

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.games import GAMES, game_for
from engine.report.file_names import safe_name
from engine.rules.setup import Setup
from gui.printing import documents
from gui.printing.preview import open_preview
from gui.session import Session
from gui.widgets.controls import Check, Choice
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import labelled
from gui.widgets.text import Text

if TYPE_CHECKING:
    from engine.report.pdf.record import Printed


class SheetDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, setup: Setup) -> None:
        super().__init__(parent, "Paper duel sheet", "Preview…")
        self._owner, self._session, self._setup = parent, session, setup
        self._game = Choice("Game", {key: game.metadata.title for key, game in GAMES.items()}, setup.game)
        self._filled = Check("Fill it in for these fighters", True)
        fighters = Text(" v ".join(fighter.name for fighter in setup.fighters), "muted")
        self.add(
            Text("One page with the steps, boxes for the rounds, and the rewards."),
            labelled("Game", self._game),
            self._filled,
            fighters,
            None,
        )
        self._game.currentIndexChanged.connect(self._follow_game)

    def _follow_game(self) -> None:
        # Names alone cannot fill in the sheet of a game that needs stats.
        metadata = GAMES[self._game.value].metadata
        fits = not metadata.character_sheet and metadata.fighters == len(self._setup.fighters)
        possible = metadata.key == self._setup.game or fits
        self._filled.setEnabled(possible)
        self._filled.setChecked(possible and self._filled.isChecked())

    def submit(self) -> None:
        game, rules, setup = GAMES[self._game.value], self._session.store.house_rules.current, None
        if self._filled.isChecked():
            other_game = replace(self._setup, game=game.metadata.key, stakes="", options=())
            setup = game_for(
                self._setup if game.metadata.key == self._setup.game else rules.applied_to(other_game)
            ).setup

        def make(paper: str, _report: object) -> "Printed":
            from engine.report.pdf.duel_sheet import blank_sheet_pdf

            return blank_sheet_pdf(game, setup, paper, rules)

        names = f" {' v '.join(fighter.name for fighter in setup.fighters)}" if setup else ""
        self._document = documents.Document("Duel sheet", safe_name(f"{game.metadata.title} sheet{names}"), make)

    def accept(self) -> None:
        super().accept()
        open_preview(self._owner, self._session, self._document)
