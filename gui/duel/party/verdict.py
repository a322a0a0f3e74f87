"""How a party fight ended, and each character's fate and pay."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.duel.duel import Duel
from engine.rules.outcome import pay_text, pays
from gui.duel.party.table import FighterTable, Line
from gui.duel.team_colours import team_colours
from gui.duel.verdict_view import DISPUTED
from gui.widgets.layout import column, fill
from gui.widgets.text import Text, problem_label


class PartyVerdict(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._headline, self._account, self._dispute = Text("", "title"), Text(), problem_label()
        for label in (self._headline, self._account, self._dispute):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._fates = FighterTable("Fates and pay")
        fill(self, column(self._headline, self._account, self._dispute, self._fates, None, gap=6))

    def present(self, duel: Duel) -> None:
        """`duel` must be finished."""
        game, verdict, result = duel.game, duel.verdict, duel.result
        assert verdict and result
        self._headline.setText(verdict.headline)
        self._account.setText(verdict.account)
        self._dispute.say(DISPUTED if duel.disputed else "")
        paid, colours = duel.disputed or pays(duel.setup.rewards), team_colours(game)
        self._fates.present(
            [
                Line(who, game.names[who], colours[who], verdict.reasons[who], aside=pay_text(pay) if paid else "")
                for who, pay in enumerate(result.rewards)
                if not game.monsters[who]
            ]
        )
