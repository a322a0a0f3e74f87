"""The numbered steps across the top of the wizard, and the tags beside the round's title."""

from functools import lru_cache
from itertools import accumulate, pairwise

from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets import theme
from gui.widgets.drawing import CENTRE, TextStyle, pill, pill_width, rounded, smooth_painter, write, write_label
from gui.widgets.text import set_tip
from gui.widgets.theme import px

_LABEL, _LABEL_HERE = TextStyle(12, "muted"), TextStyle(12, bold=True)
_TIGHTEST = 0.85  # labels may be drawn this much smaller, before the names are left out of them
_LEAST_PITCH = 52  # with less, only the present step is labelled


class StepBar(QWidget):
    """A step whose label holds a name gets the width for it."""

    def __init__(self) -> None:
        super().__init__()
        self.steps: tuple[str, ...] = ()
        self.step = 0
        self._names: tuple[str, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, steps: tuple[str, ...], step: int, names: tuple[str, ...] = ()) -> None:
        first, last = sorted((step, self.step))
        is_same = (steps, names) == (self.steps, self._names) and not self._is_crowded
        self.steps, self.step, self._names = steps, step, names
        self.setAccessibleName(f"Step #{step + 1}: {steps[step]}" if step < len(steps) else "All steps are done")
        places = [box for _, box in self._places()[first : last + 1]]
        self.update(places[0].united(places[-1]).toAlignedRect() if is_same and places else self.rect())

    @property
    def _is_crowded(self) -> bool:
        return self.width() < px(_LEAST_PITCH) * len(self.steps)

    def _places(self) -> list[tuple[str, QRectF]]:
        return _places(self.steps, self._names, self.width(), self.height(), px(100))

    def sizeHint(self) -> QSize:
        return QSize(0, px(56))

    def paintEvent(self, event: QPaintEvent) -> None:
        size, top, places = px(28), px(6), self._places()
        with smooth_painter(self) as painter:
            painter.setPen(theme.colour("line"))
            painter.drawLine(QLineF(0, self.height() - 0.5, self.width(), self.height() - 0.5))
            for step, (label, box) in enumerate(places):
                middle, here, reached = box.center().x(), step == self.step, step <= self.step
                if step:
                    start = places[step - 1][1].center().x() + size / 2
                    painter.setPen(QPen(theme.colour("accent" if reached else "line"), 2))
                    painter.drawLine(QLineF(start, top + size / 2, middle - size / 2, top + size / 2))
                if not box.adjusted(2, 0, -2, 0).intersects(event.rect()):
                    continue
                disc = QRectF(middle - size / 2, top, size, size)
                rounded(painter, disc, size / 2, "accent" if here else "", "accent" if reached else "edge", 1.5)
                number = TextStyle(11, "on_fill" if here else "accent" if reached else "muted", bold=True)
                write_label(painter, disc, f"#{step + 1}", number, CENTRE)
                line = QRectF(box.left() + px(4), top + size, box.width() - px(8), px(20))
                if not self._is_crowded:
                    write_label(painter, line, label, _LABEL_HERE if here else _LABEL, CENTRE)
                elif here:
                    write(painter, QRectF(0, line.top(), self.width(), line.height()), label, _LABEL_HERE, CENTRE)


@lru_cache(maxsize=16)
def _places(
    steps: tuple[str, ...], names: tuple[str, ...], width: int, height: int, _text_percent: int
) -> list[tuple[str, QRectF]]:
    """Each label and its box. The boxes stay where they are when the fighters change places."""
    room, longest = width - 8, max(names, key=_LABEL.width, default="")
    named = [max((name for name in names if label.startswith(f"{name} ")), key=len, default="") for label in steps]
    rests = [label.removeprefix(name) for label, name in zip(steps, named, strict=True)]
    wanted = [_LABEL_HERE.width(longest * bool(name) + rest) + px(10) for name, rest in zip(named, rests, strict=True)]
    if width < px(_LEAST_PITCH) * len(steps):
        wanted = [1] * len(steps)
    elif sum(wanted) * _TIGHTEST > room:
        steps = tuple(rest.strip()[:1].upper() + rest.strip()[1:] for rest in rests)
        wanted = [_LABEL_HERE.width(label) + px(10) for label in steps]
    even = room / max(1, len(steps))
    for count, most in enumerate(sorted(wanted, reverse=True)[:-1], 1):  # what the wide ones leave to the others
        if most > even:
            even -= (most - even) / (len(steps) - count)
    widths = [max(even, each) for each in wanted]
    edges = [4 + edge * room / sum(widths) for edge in accumulate(widths, initial=0)] if steps else []
    boxes = (QRectF(left, 0, right - left, height) for left, right in pairwise(edges))
    return list(zip(steps, boxes, strict=True))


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
