"""The verdict, and each reward with its reason."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.duel.duel import Duel
from engine.rules.outcome import pays
from gui.widgets import theme
from gui.widgets.layout import Panel, column, fill, row
from gui.widgets.per_fighter import FighterWidgets
from gui.widgets.text import ElidedLabel, Text, problem_label

DISPUTED = "A replay disagrees with the result first declared. The declared rewards, shown here, stand."


class _Reward(Panel):
    def __init__(self, who: int) -> None:
        self.name, self.standing = ElidedLabel("", theme.side(who)), Text("", "caption", wrap=False)
        self.pay, self.reason = Text("", "figure"), Text("", "muted")
        super().__init__(column(row((self.name, 1), self.standing), self.pay, self.reason, gap=4), "well")


class VerdictView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._headline, self._account, self._dispute = Text("", "title"), Text(), problem_label()
        for label in (self._headline, self._account, self._dispute):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._rewards = FighterWidgets(row(), _Reward)
        fill(self, column(self._headline, self._account, self._dispute, self._rewards.layout, gap=8))

    def present(self, duel: Duel) -> None:
        """`duel` must be finished."""
        verdict, result = duel.verdict, duel.result
        assert verdict and result
        self._headline.setText(verdict.headline)
        self._account.setText(verdict.account)
        self._dispute.say(DISPUTED if duel.disputed else "")
        paid = duel.disputed or pays(duel.setup.rewards)
        self._rewards.use(len(result.rewards))
        for who, reward in enumerate(self._rewards):
            exp, money = result.rewards[who]
            reward.name.setText(duel.game.names[who])
            reward.standing.setText(verdict.standing[who].upper())
            reward.pay.say(f"{exp:,} Exp    ${money:,}" if paid else "")
            reward.reason.setText(verdict.reasons[who] if paid else "No reward")
