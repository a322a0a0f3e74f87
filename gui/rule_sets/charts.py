"""Bars for chances, and a plot of how long a duel lasts."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.rule_sets.analysis import Lengths
from engine.rule_sets.analysis_wording import Chance
from engine.words import percent
from gui.widgets.drawing import CENTRE, LEFT, RIGHT, TextStyle, rounded, smooth_painter, write
from gui.widgets.theme import px

_LABEL, _FIGURE, _AXIS = TextStyle(), TextStyle(bold=True), TextStyle(11, "muted")
_LINE = 26


class ChanceBars(QWidget):
    """Each has its name and its figure over a bar, so that a long name has the whole width."""

    def __init__(self, colours: Sequence[str]) -> None:
        super().__init__()
        self._colours = colours  # the last serves for the rest
        self._chances: Sequence[Chance] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def present(self, chances: Sequence[Chance]) -> None:
        self._chances = chances
        self.setAccessibleDescription("; ".join(f"{label} {percent(chance)}" for label, chance in chances))
        self.setVisible(bool(chances))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, px(_LINE) * len(self._chances))

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            for at, (label, chance) in enumerate(self._chances):
                line = QRectF(0, at * px(_LINE), self.width(), px(17))
                used = write(painter, line, percent(chance), _FIGURE, RIGHT)
                write(painter, line.adjusted(0, 0, -used - 6, 0), label, _LABEL)
                bar = QRectF(0, line.bottom() + 1, self.width(), px(4))
                rounded(painter, bar, 2, "chip")
                bar.setWidth(bar.width() * chance)
                rounded(painter, bar, 2, self._colours[min(at, len(self._colours) - 1)])


class LengthPlot(QWidget):
    """The share of duels that end in each round."""

    def __init__(self) -> None:
        super().__init__()
        self._shares: Sequence[float] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def present(self, lengths: Lengths | None) -> None:
        self._shares = lengths.by_round if lengths and any(lengths.by_round) else ()
        told = (f"round {at}: {percent(share)}" for at, share in enumerate(self._shares[:20], 1) if share)
        self.setAccessibleDescription(f"Duels that end in {'; '.join(told)}")
        self.setVisible(bool(self._shares))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, px(104))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._shares:
            return
        tallest, text_height = max(self._shares), px(15)
        left = _AXIS.width("Round") + 4
        area = QRectF(left, text_height, self.width() - left - px(6), self.height() - 2 * text_height - 2)
        pitch = min(area.width() / len(self._shares), px(48))
        every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step * pitch >= px(22) or step == 200)
        with smooth_painter(self) as painter:
            rounded(painter, QRectF(left, area.bottom(), area.width(), 1), 0, "edge")
            write(painter, QRectF(0, area.bottom() + 2, left, text_height), "Round", _AXIS, LEFT)
            for at, share in enumerate(self._shares):
                x, height, gap = left + at * pitch, area.height() * share / tallest, 1 if pitch > 4 else 0
                rounded(painter, QRectF(x + gap, area.bottom() - height, pitch - 2 * gap, height), gap, "accent")
                if (at + 1) % every == 0:
                    self._centred(painter, x + pitch / 2, area.bottom() + 2, str(at + 1))
            self._centred(painter, left + (self._shares.index(tallest) + 0.5) * pitch, 0, percent(tallest))

    def _centred(self, painter: QPainter, x: float, top: float, text: str) -> None:
        width = _AXIS.width(text)
        left = max(0.0, min(x - width / 2, self.width() - width))
        write(painter, QRectF(left, top, width, px(15)), text, _AXIS, CENTRE)
