"""A fighter's wins and losses in large figures, over a bar that shows their shares."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.club.history import Tally, head_to_head_text
from engine.words import counted, figure
from gui.widgets.drawing import rounded, smooth_painter
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text

_BAR_HEIGHT, _BETWEEN = 10, 3


class Scoreboard(Panel):
    def __init__(self) -> None:
        self._left, self._right = Text("", "side0"), Text("", "side1")
        self._score, self._words = Text("", "title", wrap=False), Text("", "muted")
        self._bar = _ShareBar()
        self._right.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__(column(row((self._left, 1), self._score, (self._right, 1)), self._bar, self._words, gap=6))

    def present(self, name: str, opponent: str, tally: Tally, remark: str) -> None:
        """With no `opponent`, the tally is against everyone."""
        self._left.setText(name)
        self._right.setText(opponent or "All opponents")
        self._score.setText(f"{figure(tally.wins)} – {figure(tally.losses)}")
        overall = f"{tally} in {counted(tally.duels, 'duel')}. {remark}"
        self._words.setText(head_to_head_text(name, opponent, tally) if opponent else overall)
        self._bar.tally = tally
        self._bar.update()


class _ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tally = Tally(0, 0, 0)
        self.setFixedHeight(_BAR_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        wins, losses, draws = self.tally
        left = 0.0
        with smooth_painter(self) as painter:
            for count, colour in ((wins, "side0"), (draws, "edge"), (losses, "side1")):
                if count:
                    width = (self.width() + _BETWEEN) * count / self.tally.duels
                    rounded(painter, QRectF(left, 0, max(1, width - _BETWEEN), _BAR_HEIGHT), _BAR_HEIGHT / 2, colour)
                    left += width
