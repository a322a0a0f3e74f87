"""The numbered steps across the top of the wizard, and the tags beside the round's title."""

from PySide6.QtCore import QLineF, QRect, QRectF, QSize
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets import theme
from gui.widgets.drawing import CENTRE, TextStyle, pill, pill_width, rounded, smooth_painter, write
from gui.widgets.text import set_tip
from gui.widgets.theme import px


class StepBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.steps: tuple[str, ...] = ()
        self.step = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, steps: tuple[str, ...], step: int) -> None:
        changed = self._span(min(step, self.step), max(step, self.step)) if steps == self.steps else self.rect()
        self.steps, self.step = steps, step
        self.setAccessibleName(f"Step #{step + 1}: {steps[step]}" if step < len(steps) else "The steps are over")
        self.update(changed)

    @property
    def _pitch(self) -> float:
        return (self.width() - 8) / max(1, len(self.steps))

    def _span(self, first: int, last: int) -> QRect:
        return QRect(int(4 + first * self._pitch), 0, int((last - first + 1) * self._pitch) + 1, self.height())

    def sizeHint(self) -> QSize:
        return QSize(0, px(56))

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, size, top = self._pitch, px(28), px(6)
        with smooth_painter(self) as painter:
            painter.setPen(theme.colour("line"))
            painter.drawLine(QLineF(0, self.height() - 0.5, self.width(), self.height() - 0.5))
            for step, label in enumerate(self.steps):
                middle, here, reached = 4 + pitch * (step + 0.5), step == self.step, step <= self.step
                if step:
                    painter.setPen(QPen(theme.colour("accent" if reached else "line"), 2))
                    painter.drawLine(
                        QLineF(middle - pitch + size / 2, top + size / 2, middle - size / 2, top + size / 2)
                    )
                if not event.rect().intersects(self._span(step, step).adjusted(2, 0, -2, 0)):
                    continue
                disc = QRectF(middle - size / 2, top, size, size)
                rounded(painter, disc, size / 2, "accent" if here else "", "accent" if reached else "edge", 1.5)
                number = TextStyle(11, "on_fill" if here else "accent" if reached else "muted", bold=True)
                write(painter, disc, f"#{step + 1}", number, CENTRE)
                style = TextStyle(12 if pitch > px(116) else 11, "text" if here else "muted", bold=here)
                place = QRectF(middle - pitch / 2, top + size, pitch, px(20))
                write(painter, place, _shortened(label, style, pitch), style, CENTRE)


def _shortened(label: str, style: TextStyle, room: float) -> str:
    """A label that has no room loses the end of the name in it, and keeps its verb."""
    name, _, verb = label.rpartition(" ")
    while name and style.width(label) > room:
        name = name[:-1]
        label = f"{name.rstrip()}… {verb}" if name else verb.title()
    return label


class Tags(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tags: tuple[str, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def present(self, tags: tuple[str, ...]) -> None:
        if tags != self._tags:
            self._tags = tags
            self.setAccessibleName(" · ".join(tags))
            set_tip(self, " · ".join(tags))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        style, x, tags = TextStyle(12, "muted"), 0, self._tags
        # The last tags say the most, so the first give way.
        while len(tags) > 1 and sum(pill_width(tag, style) + px(6) for tag in tags) > self.width():
            tags = tags[1:]
        with smooth_painter(self) as painter:
            for tag in tags:
                width = min(pill_width(tag, style), self.width() - x)
                pill(painter, QRectF(x, (self.height() - px(22)) / 2, width, px(22)), tag, style, "panel")
                x += width + px(6)
