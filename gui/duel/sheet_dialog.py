"""A paper duel sheet, for a night without the laptop."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.games import GAMES, game_named, game_type_of
from engine.report.file_names import safe_name
from engine.rules.rule_set import CUSTOM
from engine.rules.setup import Fighter, Setup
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
        own, stored = game_type_of(setup), session.store.rule_sets.playable()
        others = (game_named(CUSTOM, each) for each in stored if not setup.rule_set or each.name != setup.rule_set.name)
        self._games = [*GAMES.values(), *[own] * bool(setup.rule_set), *others]
        titles = {place: game.metadata.title for place, game in enumerate(self._games)}
        self._own = self._games.index(own)
        self._game = Choice("Game", titles, self._own)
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
        metadata = self._games[self._game.value].metadata
        needs_stats = metadata.character_sheet and not metadata.rule_set
        possible = self._game.value == self._own or (not needs_stats and metadata.fighters == len(self._setup.fighters))
        self._filled.setEnabled(possible)
        self._filled.setChecked(possible and self._filled.isChecked())

    def submit(self) -> None:
        game, rules, setup = self._games[self._game.value], self._session.store.house_rules.current, None
        if self._filled.isChecked():
            people = tuple(Fighter(each.name, each.player, each.level) for each in self._setup.fighters)
            other_game = Setup(
                game.metadata.key, people, self._setup.gm, self._setup.room, rule_set=game.metadata.rule_set
            )
            setup = game(self._setup if self._game.value == self._own else rules.applied_to(other_game)).setup

        def make(paper: str, _report: object) -> "Printed":
            from engine.report.pdf.duel_sheet import blank_sheet_pdf

            return blank_sheet_pdf(game, setup, paper, rules)

        names = f" {' v '.join(fighter.name for fighter in setup.fighters)}" if setup else ""
        self._document = documents.Document("Duel sheet", safe_name(f"{game.metadata.title} sheet{names}"), make)

    def accept(self) -> None:
        super().accept()
        open_preview(self._owner, self._session, self._document)
