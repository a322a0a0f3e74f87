"""Every fighter's card, by team. Only a card that has changed is drawn again."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.presentation.models import Card
from engine.presentation.portrait import Portrait
from engine.rules.entries import Choose
from engine.rules.game import Game
from engine.words import figure, ordinal
from gui.duel.cards import card_details
from gui.duel.party.faces import Caption, Face, arrange, changed_part, faces_of, paint_caption, paint_face, with_queued
from gui.duel.target_keys import target_keys
from gui.widgets.drawing import smooth_painter
from gui.widgets.text import set_tip


class _Card(QWidget):
    clicked = Signal()

    def __init__(self, parent: QWidget, is_target: Callable[[], bool]) -> None:
        super().__init__(parent)
        self.face: Face | None = None
        self._is_target = is_target
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def present(self, face: Face) -> None:
        if face == self.face:
            return
        self.update(changed_part(self.rect(), self.face, face))
        self.face, card = face, face.card
        facts = (
            card.out or f"{figure(card.score)} {card.unit}",
            f"{ordinal(card.place)} in the turn order" if card.place else "",
            "declares now" * face.asked,
            "ready: " * face.queued + " → ".join(filter(None, (card.intent, face.target))),
            *(chip.text for chip in card.chips if chip.active),
            face.key and f"key {face.key}",
        )
        self.setAccessibleName(f"{card.name}'s card")
        self.setAccessibleDescription(", ".join(filter(None, facts)))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and self.face:
            card = self.face.card
            set_tip(self, f"{card.name}: {self.accessibleDescription()}\n{card_details(card)}")
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.face:
            with smooth_painter(self) as painter:
                hovered = self.underMouse() and self._is_target()
                paint_face(painter, QRectF(self.rect()), self.face, hovered=hovered, part=event.rect())


class Board(QWidget):
    picked = Signal(int)  # the fighter whose card was clicked

    def __init__(self) -> None:
        super().__init__()
        self._game: Game[Any] | None = None
        self._cards: list[_Card] = []
        self._captions: list[Caption] = []
        self._keys: list[str] = []
        self._faces: list[Face] = []
        self._targets: Collection[int] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(
        self,
        game: Game[Any],
        cards: Sequence[Card],
        portraits: Sequence[Portrait],
        asked: int | None = None,
        queued: Sequence[Choose] = (),
    ) -> None:
        """`offer` must follow."""
        if game is not self._game:
            self._game, self._keys = game, target_keys(game, tuple(game.sides))
            for who in range(len(self._cards), len(cards)):
                self._cards.append(_Card(self, partial(self._is_target, who)))
                self._cards[who].clicked.connect(partial(self.picked.emit, who))
            for who, view in enumerate(self._cards):
                view.setVisible(who < len(cards))
            self._arrange()
        self._faces = faces_of(game, cards, portraits, asked)
        for choice in queued:
            self._faces[choice.who] = with_queued(self._faces[choice.who], choice, game)

    def offer(self, targets: Collection[int], *, aiming: bool = False, keys: bool = True) -> None:
        """`targets` may be clicked, and are lit up while the GM is `aiming`."""
        self._targets = targets
        for who, face in enumerate(self._faces):
            key, wanted = self._keys[who] if keys else "", aiming and who in targets
            self._cards[who].present(face._replace(key=key, wanted=wanted))
        if (hovered := next((card for card in self._cards if card.underMouse()), None)) is not None:
            hovered.update()  # it may have become a target, or stopped being one

    def _is_target(self, who: int) -> bool:
        return who in self._targets

    def _arrange(self) -> None:
        if self._game:
            boxes, self._captions, height = arrange(self._game, self.width())
            for who, box in boxes.items():
                self._cards[who].setGeometry(box)
            self.setFixedHeight(height)
            self.setAccessibleName(" · ".join(caption.text for caption in self._captions))
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if captions := [caption for caption in self._captions if event.region().intersects(caption.box)]:
            with smooth_painter(self) as painter:
                for caption in captions:
                    paint_caption(painter, caption)
