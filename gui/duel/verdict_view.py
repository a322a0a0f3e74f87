"""The verdict, and each reward with its reason."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.duel.duel import Duel
from engine.rules.outcome import pays
from engine.rules.setup import SIDES
from gui.widgets.layout import Panel, column, fill, row
from gui.widgets.text import ElidedLabel, Text, problem_label


class VerdictView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._headline, self._account, self._dispute = Text("", "title"), Text(), problem_label()
        for label in (self._headline, self._account, self._dispute):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._names = [ElidedLabel("", f"side{who}") for who in SIDES]
        self._standings = [Text("", "caption", wrap=False) for _ in SIDES]
        self._pay = [Text("", "figure") for _ in SIDES]
        self._reasons = [Text("", "muted") for _ in SIDES]
        wells = (
            Panel(
                column(row((self._names[who], 1), self._standings[who]), self._pay[who], self._reasons[who], gap=4),
                "well",
            )
            for who in SIDES
        )
        fill(self, column(self._headline, self._account, self._dispute, row(*((well, 1) for well in wells)), gap=8))

    def present(self, duel: Duel) -> None:
        """`duel` must be finished."""
        verdict, result = duel.verdict, duel.result
        assert verdict and result
        self._headline.setText(verdict.headline)
        self._account.setText(verdict.account)
        disputed = "A replay disagrees with the result first declared. The declared rewards, shown here, stand."
        self._dispute.say(disputed if duel.disputed else "")
        paid = duel.disputed or pays(duel.setup.rewards)
        for who in SIDES:
            exp, money = result.rewards[who]
            self._names[who].setText(duel.game.names[who])
            self._standings[who].setText(verdict.standing[who].upper())
            self._pay[who].say(f"{exp:,} Exp    ${money:,}" if paid else "")
            self._reasons[who].setText(verdict.reasons[who] if paid else "No reward")
