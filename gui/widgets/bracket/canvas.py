"""A bracket or cross-table that scrolls, and in which a match is picked by key or by click."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.report.tournament.wording import match_name, outcome_text
from engine.storage.portrait_store import PortraitStore
from gui.widgets.bracket import drawing_of
from gui.widgets.bracket.base import Drawing, Spot
from gui.widgets.controls import ENTER_KEYS
from gui.widgets.drawing import smooth_painter
from gui.widgets.theme import px

_MARGIN = 10
_FAR = 1000
_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
    Qt.Key.Key_PageUp: (0, -8),
    Qt.Key.Key_PageDown: (0, 8),
    Qt.Key.Key_Home: (0, -_FAR),
    Qt.Key.Key_End: (0, _FAR),
}


class BracketCanvas(QAbstractScrollArea):
    """Put it in a Panel, whose colour it is drawn for."""

    picked = Signal()
    opened = Signal()  # Enter or a double click

    def __init__(self, portraits: PortraitStore) -> None:
        super().__init__()
        self._portraits = portraits
        self.drawing: Drawing | None = None
        self._spot: Spot = (0, 0)
        self.setAccessibleName("Bracket")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCornerWidget(QWidget())  # the style would draw a box there
        self.viewport().setAutoFillBackground(False)

    @property
    def match(self) -> Match:
        assert self.drawing
        return self.drawing.match_at(self._spot)

    def present(self, bracket: Bracket, match_id: str = "") -> None:
        """With that match picked, or else the next to be fought, or else the last that was."""
        before, self.drawing = self.drawing, drawing_of(bracket, self._portraits.of_entrants(bracket.tournament))
        self._fit_bars()
        met = (match.id for match in reversed(bracket.matches.values()) if len(match.entrants) == 2)
        fallback = bracket.ready[0].id if bracket.ready else next(met, "")
        spot = self.drawing.spot_of(match_id) or self.drawing.spot_of(fallback) or (0, 0)
        # A cross-table has two cells for each match, and the one that was picked stays so.
        mirrored = before and bracket.tournament.system == "round_robin" and spot[::-1] == self._spot
        self._go_to(self._spot if mirrored else spot)

    def pick(self, match_id: str) -> None:
        if self.drawing and (spot := self.drawing.spot_of(match_id)):
            self._go_to(spot)

    def _go_to(self, spot: Spot) -> None:
        assert self.drawing
        self._spot, bracket = spot, self.drawing.bracket
        self.setAccessibleDescription(
            f"{match_name(bracket.tournament, self.match.id)}. {outcome_text(bracket, self.match)}"
        )
        self._bring_into_sight()
        self.viewport().update()
        self.picked.emit()

    def _bring_into_sight(self) -> None:
        assert self.drawing
        visible = self.visible_part()
        covered, box = self.drawing.covered(visible), self.drawing.rect_of(self._spot)
        box.adjust(-covered.width() - _MARGIN, -covered.height() - _MARGIN, _MARGIN, _MARGIN)
        for bar, before, beyond in (
            (self.horizontalScrollBar(), box.left() - visible.left(), box.right() - visible.right()),
            (self.verticalScrollBar(), box.top() - visible.top(), box.bottom() - visible.bottom()),
        ):
            bar.setValue(bar.value() + round(min(before, max(0, beyond))))

    def visible_part(self) -> QRectF:
        """In the drawing's own lengths. One that is narrower than the view is in the middle of it."""
        size = self.viewport().size()
        spare = (size.width() - self.drawing.size.width()) // 2 if self.drawing else 0
        left = self.horizontalScrollBar().value() - max(_MARGIN, spare)
        return QRectF(left, self.verticalScrollBar().value(), size.width(), size.height())

    def _fit_bars(self) -> None:
        if self.drawing:
            whole, room = self.drawing.size.toSize() + QSize(2 * _MARGIN, _MARGIN), self.viewport().size()
            for bar, length, shown in (
                (self.horizontalScrollBar(), whole.width(), room.width()),
                (self.verticalScrollBar(), whole.height(), room.height()),
            ):
                bar.setRange(0, max(0, length - shown))
                bar.setPageStep(shown)
                bar.setSingleStep(px(24))

    def follow_portraits(self) -> None:
        if self.drawing and self.isVisible():
            self.drawing.portraits = self._portraits.of_entrants(self.drawing.bracket.tournament)
            self.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow_portraits()

    def minimumSizeHint(self) -> QSize:
        return QSize(60, px(120))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.drawing:
            with smooth_painter(self.viewport()) as painter:
                visible = self.visible_part()
                painter.translate(-visible.topLeft())
                self.drawing.paint(painter, visible, self._spot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bars()
        if self.drawing:
            self._bring_into_sight()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.drawing:
            self.present(self.drawing.bracket, self.match.id)
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.drawing and event.key() in _STEPS:
            self._go_to(self.drawing.moved(self._spot, *_STEPS[event.key()]))
        elif event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self.opened.emit()
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if spot := self._spot_under(event.position()):
            self._go_to(spot)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._spot_under(event.position()) == self._spot:
            self.opened.emit()

    def _spot_under(self, point: QPointF) -> Spot | None:
        visible = self.visible_part()
        return self.drawing.spot_at(point + visible.topLeft(), visible) if self.drawing else None
