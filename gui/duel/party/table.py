"""A line for each fighter: their dice and what came of them, or their pay. Only the lines in sight are drawn."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.presentation.models import Die, Finding, Passage
from engine.rules.game import Game
from engine.words import figure, signed
from gui.duel.dice_row import die_picture
from gui.duel.party.faces import fitted
from gui.duel.team_colours import team_colours
from gui.widgets import theme
from gui.widgets.drawing import RIGHT, TextStyle, rounded, smooth_painter, write_label
from gui.widgets.text import set_tip
from gui.widgets.theme import px

_SMALL = TextStyle(11, "muted")
_ROW, _DIE, _NAME_WIDTH, _RESULT_WIDTH, _ASIDE_WIDTH = 30, 29, 280, 160, 64
_ZOOMS = (2, 1.75, 1.5, 1.25, 1.125)


class Throw(NamedTuple):
    die: Die | None  # None while it is owed
    finding: Finding | None = None
    beat: str = ""


class Line(NamedTuple):
    who: int
    name: str
    colour: str
    detail: str
    throws: tuple[Throw, ...] = ()
    aside: str = ""


def result_lines(game: Game[Any], passage: Passage) -> list[Line]:
    throws: dict[int, list[Throw]] = {}
    for beat in passage.beats:
        for finding in beat.findings:
            if finding.who is not None:
                throws.setdefault(finding.who, []).append(Throw(beat.dice[finding.who], finding, beat.label))
    colours, actions = team_colours(game), passage.actions
    return [
        Line(who, game.names[who], colours[who], deed(game, who, actions[who]) if actions else "", tuple(throws[who]))
        for who in (sorted(throws) if actions else throws)
    ]


def deed(game: Game[Any], who: int, action: str) -> str:
    """An action, to stand under its fighter's name."""
    return action.removeprefix(game.names[who]).strip()


class FighterTable(QWidget):
    picked = Signal(int)  # the fighter whose line was clicked

    def __init__(self, name: str) -> None:
        super().__init__()
        self._lines: Sequence[Line] = ()
        self._marked: int | None = None
        self._columns = self._slots = 1
        self._zoom = 1.0
        self._name_width = self._slot_width = 0.0
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)

    def present(self, lines: Sequence[Line], marked: int | None = None) -> None:
        old, was_marked = self._lines, self._marked
        self._lines, self._marked = lines, marked
        if old == lines and was_marked == marked:
            return
        self.setAccessibleDescription("\n".join(map(_spoken, lines)))
        shape = self._columns, self._zoom, self._name_width, self._slot_width
        self._lay_out()
        if len(old) != len(lines) or shape != (self._columns, self._zoom, self._name_width, self._slot_width):
            self.update()
            return
        for place, line in enumerate(lines):
            if line != old[place] or (line.who == marked) != (line.who == was_marked):
                self.update(self._box(place))

    def centre_of(self, who: int) -> QPoint:
        return self._box([line.who for line in self._lines].index(who)).center()

    def _lay_out(self) -> None:
        lines = self._lines
        self._slots = max((len(line.throws) for line in lines), default=0)
        told = any(line.throws and line.throws[0].finding for line in lines)
        aside = max((TextStyle(12, bold=True).width(line.aside) for line in lines if not line.throws), default=0)
        if self._slots and not told:
            aside = px(_ASIDE_WIDTH)
        slot = px(_RESULT_WIDTH + 15 * (self._slots < 3) if told else _DIE)
        needed = px(_NAME_WIDTH if self._slots else 360) + self._slots * slot + aside
        least = needed - self._slots * px(35) * told  # a result can do without its reason

        def rows_at(zoom: float) -> int:
            return -(-len(lines) // max(1, int(self.width() / zoom // needed)))

        roomy = (z for z in _ZOOMS if least * z <= self.width() and rows_at(z) * px(_ROW) * z <= self.height())
        self._zoom = next(roomy, 1.0)
        self._columns = max(1, int(self.width() / self._zoom // needed))
        room = self.width() / self._zoom / self._columns - px(16) - aside
        self._slot_width = max(px(_DIE), min(slot, (room - min(px(_NAME_WIDTH), room * 0.4)) / max(1, self._slots)))
        self._name_width = min(px(400), room - self._slots * self._slot_width)
        self.setMinimumHeight(px(_ROW) * rows_at(1))

    @property
    def _rows(self) -> int:
        return -(-len(self._lines) // self._columns)

    def _box(self, place: int) -> QRect:
        column, row = divmod(place, self._rows)
        width = self.width() // self._columns
        height = max(px(_ROW), min(px((_ROW + 8) * self._zoom), self.height() // self._rows))
        return QRect(column * width, row * height, width, height)

    def _line_at(self, point: QPoint) -> tuple[Line, QRect] | None:
        boxes = ((line, self._box(place)) for place, line in enumerate(self._lines))
        return next((each for each in boxes if each[1].contains(point)), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if found := self._line_at(event.position().toPoint()):
            self.picked.emit(found[0].who)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.StyleChange:
            self._lay_out()
        elif event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            found = self._line_at(event.pos())
            set_tip(self, _spoken(found[0], "\n") if found else "")
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region()
        with smooth_painter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("panel"))
            painter.scale(self._zoom, self._zoom)
            for place, line in enumerate(self._lines):
                if region.intersects(box := self._box(place)):
                    unzoomed = QRectF(QPointF(box.topLeft()) / self._zoom, box.size().toSizeF() / self._zoom)
                    self._paint_line(painter, unzoomed, line, shaded=place % self._rows % 2 == 0)

    def _paint_line(self, painter: QPainter, box: QRectF, line: Line, *, shaded: bool) -> None:
        if shaded or line.who == self._marked:
            rounded(
                painter, box.adjusted(0, 0, -px(4), 0), 6, "well", "accent" if line.who == self._marked else "", 1.5
            )
        box = box.adjusted(px(7), 0, -px(10), 0)
        names = QRectF(box.left(), box.top(), self._name_width - px(6), box.height())
        _paint_pair(painter, names, line.name, TextStyle(12, line.colour, bold=True), line.detail)
        for place, (die, finding, _) in enumerate(line.throws):
            slot = QRectF(
                box.left() + self._name_width + place * self._slot_width, box.top(), self._slot_width, box.height()
            )
            picture = _die_picture(die, line.colour, self.devicePixelRatioF() * self._zoom)
            painter.drawPixmap(round(slot.left()), round(slot.center().y() - px(_DIE) / 2), picture)
            if die and finding and slot.width() > px(_DIE + 30):
                style = TextStyle(12, "muted") if finding.tone == "plain" else TextStyle(12, finding.tone, bold=True)
                total, room = f"{signed(die.bonus or 0)} = {figure(die.total)}", slot.adjusted(px(_DIE + 3), 0, -2, 0)
                worked = f"{total} · {finding.why}"
                fits = finding.tone != "plain" and finding.why and _SMALL.width(worked) <= room.width()
                _paint_pair(painter, room, finding.text, style, worked if fits else total)
        if line.aside:
            write_label(painter, box, line.aside, _SMALL if line.throws else TextStyle(12, bold=True), RIGHT)


def _die_picture(die: Die | None, colour: str, ratio: float) -> QPixmap:
    if die is None:
        return die_picture(px(_DIE), 0, "?", "muted", False, ratio)
    return die_picture(px(_DIE), die.sides, str(die.natural), colour, die.good, ratio)


def _paint_pair(painter: QPainter, box: QRectF, text: str, style: TextStyle, below: str) -> None:
    if below:
        lower = QRectF(box.left(), box.center().y(), box.width(), px(14))
        write_label(painter, lower, below, fitted(_SMALL, below, box.width()))
        box = lower.translated(0, -px(14))
    write_label(painter, box, text, fitted(style, text, box.width()))


def _spoken(line: Line, gap: str = " ") -> str:
    throws = (
        f"{each.beat}: {each.die}. {each.finding.text}. {each.finding.why}".strip()
        if each.finding
        else str(each.die or "?")
        for each in line.throws
    )
    return gap.join(filter(None, (f"{line.name}: {line.detail}".strip(), *throws, line.aside)))
