"""A combatant's card."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.presentation.models import Card, Chip, Stat
from engine.presentation.portrait import Portrait
from engine.words import figure
from gui.duel.score_bar import paint_score_bar
from gui.widgets import theme
from gui.widgets.drawing import RIGHT, TextStyle, pill, pill_width, rounded, smooth_painter, write
from gui.widgets.portrait import paint_portrait
from gui.widgets.text import set_tip
from gui.widgets.theme import px

_NAME = TextStyle(19, bold=True, serif=True)
_SMALL = TextStyle(12, "muted")
_STAT, _VALUE, _NOTE = TextStyle(12, "muted"), TextStyle(13, bold=True), TextStyle(11, "muted")
_CHIP, _ON_FILL = TextStyle(12), TextStyle(12, "on_fill")
_BADGE = TextStyle(11, "on_fill")
_GUESS_NOTES = ("* a guess: see House rules › Bonus tables", "* bonus is a guess", "* a guess")  # the first that fits
_GUESS_TIP = "A guess comes from a table that is not published. Enter the real one under House rules › Bonus tables."
CHIP_LINES = 2
_HEAD_HEIGHT = 68  # down to the foot of the score bar


class CardFace:
    """A card laid out for a width. The card's widget and the players' screen both paint one."""

    def __init__(self, card: Card, portrait: Portrait, who: int, width: float, *, show_score: bool = True) -> None:
        self.card, self._side, self._show_score = card, theme.side(who), show_score
        self.portrait = portrait
        self._left, self._width = px(14), width - 2 * px(14)
        self._stats = list(zip(card.stats, self._stat_places(), strict=True))
        top = (self._stats[-1][1].bottom() if self._stats else px(66)) + px(5)
        self._chips = self._lay_out_chips(top)
        self.height = round((self._chips[-1][1].bottom() if self._chips else top - px(5)) + px(10))

    def _stat_places(self) -> Iterator[QRectF]:
        """Equal columns. Where all the stats fit in one row with their notes beneath, they stand so."""
        stats = self.card.stats
        inline = max((_stat_width(stat) for stat in stats), default=0) + px(6)
        stacked = inline * len(stats) > self._width >= px(88) * len(stats)
        columns = len(stats) if stacked else max(1, min(len(stats), int(self._width // inline)))
        for place in range(len(stats)):
            line, column = divmod(place, columns)
            left, height = self._left + column * self._width / columns, px(32 if stacked else 17)
            yield QRectF(left, px(70) + line * height, self._width / columns, height)

    def _flow(self, widths: Sequence[int], top: float, height: int, gap: int, leading: int) -> Iterator[QRectF]:
        x = 0.0
        for width in widths:
            if x and x + width > self._width:
                x, top = 0, top + height + leading
            yield QRectF(self._left + x, top, min(width, self._width), height)
            x += width + gap

    def _lay_out_chips(self, top: float) -> list[tuple[Chip, QRectF]]:
        chips, height = self.card.chips, px(21)
        for kept in range(min(len(chips), 24), -1, -1):
            shown = [*chips[:kept], Chip(f"+{len(chips) - kept} more")] if kept < len(chips) else list(chips)
            boxes = list(self._flow([pill_width(chip.text, _CHIP) for chip in shown], top, height, px(5), px(3)))
            if not boxes or boxes[-1].top() < top + CHIP_LINES * height:
                return list(zip(shown, boxes, strict=True))
        return []

    def paint(self, painter: QPainter, box: QRectF, *, head_only: bool = False) -> None:
        leads = bool(self.card.badge)
        rounded(painter, box, 10, "panel", self._side if leads else "line", 1.5 if leads else 1)
        self._paint_head(painter)
        paint_score_bar(painter, QRectF(self._left, px(57), self._width, px(8)), self.card, self._side)
        if head_only:
            return
        for stat, place in self._stats:
            _paint_stat(painter, stat, place)
        for chip, place in self._chips:
            pill(painter, place, chip.text, _ON_FILL if chip.active else _CHIP, "accent" if chip.active else "chip")

    def _paint_name(self, painter: QPainter, top: QRectF, below: QRectF) -> None:
        """A long name has its line to itself, and the badge takes room out of the line `below`."""
        name, badge = self.card.name, self.card.badge
        used, width = write(painter, top, name, _NAME) + px(8), pill_width(badge, _BADGE)
        if badge and used + width <= top.width():
            pill(painter, QRectF(top.left() + used, top.top() + px(5), width, px(19)), badge, _BADGE, self._side)
        elif badge:
            pill(painter, QRectF(below.left(), below.top(), width, below.height()), badge, _BADGE, self._side)
            below.setLeft(below.left() + width + px(6))

    def _paint_head(self, painter: QPainter) -> None:
        card = self.card
        top = QRectF(self._left, px(8), self._width, px(28))
        below = QRectF(self._left, px(35), self._width, px(17))
        roomy = self._width > px(380)
        face = QRectF(self._left, px(6), px(46), px(46)) if roomy else QRectF(self._left, px(9), px(26), px(26))
        paint_portrait(painter, face, self.portrait, self._side)
        top.setLeft(face.right() + px(10 if roomy else 6))
        if roomy:
            below.setLeft(top.left())
        if self._show_score:
            top.setRight(top.right() - write(painter, top.translated(0, px(3)), card.unit, _SMALL, RIGHT) - px(4))
            score = TextStyle(25, "harm" if card.in_danger else "text", bold=True)
            top.setRight(top.right() - write(painter, top, figure(card.score), score, RIGHT) - px(8))
            below.setRight(below.right() - write(painter, below, card.reserve, _SMALL, RIGHT) - px(8))
        self._paint_name(painter, top, below)
        style = _SMALL if roomy else TextStyle(11, "muted")
        notes = _GUESS_NOTES if any(stat.assumed for stat in card.stats) else ()
        lines = (" · ".join(filter(None, (card.subtitle, note))) for note in notes)
        write(
            painter, below, next((line for line in lines if style.width(line) <= below.width()), card.subtitle), style
        )


class CardView(QWidget):
    def __init__(self, who: int) -> None:
        super().__init__()
        self._who = who
        self._face: CardFace | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def present(self, card: Card, portrait: Portrait) -> None:
        if self._face and (self._face.card, self._face.portrait) == (card, portrait):
            return
        before = self._face.card if self._face and self._face.portrait == portrait else None
        only_score = before and replace(before, score=card.score, loss=card.loss, in_danger=card.in_danger) == card
        self._lay_out(card, portrait, head_only=bool(only_score))
        details = card_details(card)
        self.setAccessibleName(f"{card.name}: {figure(card.score)} {card.unit}")
        self.setAccessibleDescription(details)
        set_tip(self, f"{card.name}\n{details}")

    def _lay_out(self, card: Card, portrait: Portrait, *, head_only: bool = False) -> None:
        self._face = CardFace(card, portrait, self._who, self.width())
        self.setMinimumHeight(self._face.height)
        self.update(0, 0, self.width(), px(_HEAD_HEIGHT) if head_only else self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._face:
            self._lay_out(self._face.card, self._face.portrait)

    def changeEvent(self, event: QEvent) -> None:
        if self._face and event.type() == QEvent.Type.StyleChange:
            self._lay_out(self._face.card, self._face.portrait)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._face:
            with smooth_painter(self) as painter:
                self._face.paint(painter, QRectF(self.rect()), head_only=event.rect().bottom() < px(_HEAD_HEIGHT))


def _paint_stat(painter: QPainter, stat: Stat, box: QRectF) -> None:
    line = QRectF(box.left(), box.top(), box.width(), px(17))
    for text, style in _stat_parts(stat):
        if style is _NOTE and box.height() > line.height():
            line = QRectF(box.left(), box.top() + px(16), box.width(), px(15))
        line.setLeft(line.left() + write(painter, line, text, style) + px(3))


def _stat_parts(stat: Stat) -> list[tuple[str, TextStyle]]:
    parts = ((stat.label, _STAT), (stat.value + ("*" if stat.assumed else ""), _VALUE), (stat.note, _NOTE))
    return [(text, style) for text, style in parts if text]


def _stat_width(stat: Stat) -> int:
    return sum(style.width(text) + px(3) for text, style in _stat_parts(stat)) - px(3)


def card_details(card: Card) -> str:
    stats = (f"{stat.label} {stat.value} {stat.note}".strip() + (" (a guess)" * stat.assumed) for stat in card.stats)
    chips = (f"{chip.text}: {chip.detail}" for chip in card.chips)
    guess = _GUESS_TIP * any(stat.assumed for stat in card.stats)
    return "\n".join(filter(None, (card.subtitle, card.badge, card.reserve, *stats, *chips, guess)))
