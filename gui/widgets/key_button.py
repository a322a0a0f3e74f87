"""A large button that shows its key, and a line on what it does or why it is barred."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gui.widgets.controls import Button
from gui.widgets.drawing import CENTRE, WRAP, TextStyle, rounded, smooth_painter, write
from gui.widgets.key_names import with_key_names
from gui.widgets.text import set_tip
from gui.widgets.theme import px

_DETAIL = TextStyle(11, "muted")


class KeyButton(Button):
    zoom = 1.0  # how much larger than the text size it is drawn

    def __init__(self, text: str, key: str, pressed: Callable[[], object], *, primary: bool = False) -> None:
        super().__init__("", pressed)
        self.primary = primary
        self.label = self.key = self.key_shown = self.detail = ""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.present(text, key)

    def present(self, label: str, key: str, detail: str = "") -> None:
        if (label, key, detail) == (self.label, self.key, self.detail):
            return
        self.label, self.key, self.detail = label, key, detail
        self.key_shown = with_key_names(key)
        self.setText(label)
        self.setAccessibleDescription(f"{detail} Key: {self.key_shown}".strip())
        set_tip(self, detail if len(detail) > 40 else "")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(TextStyle(13, bold=True).width(self.label) + _DETAIL.width(self.key_shown) + px(48), px(36))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        enabled, box = self.isEnabled(), QRectF(0, 0, self.width() / self.zoom, self.height() / self.zoom)
        solid = self.primary and enabled
        with smooth_painter(self) as painter:
            painter.scale(self.zoom, self.zoom)
            fill = "accent" if solid else "" if not enabled else "chip" if self.underMouse() else "well"
            edge = "" if solid else "edge" if enabled else "line"
            if self.hasFocus():
                edge = "text" if solid else "accent"
            rounded(painter, box, 8, fill, edge, 2 if self.hasFocus() else 1)
            head = QRectF(
                px(12), px(3) if self.detail else 0, box.width() - px(22), px(28) if self.detail else box.height()
            )
            key_width = _DETAIL.width(self.key_shown) + px(12) if self.key else 0
            cap = QRectF(head.right() - key_width, head.center().y() - px(9), key_width, px(18))
            if self.key and enabled:
                rounded(painter, cap, 4, "" if solid else "chip")
                write(painter, cap, self.key_shown, TextStyle(11, "on_fill" if solid else "muted"), CENTRE)
            style = TextStyle(13, "on_fill" if solid else "text" if enabled else "muted", bold=enabled)
            write(painter, head.adjusted(0, 0, -key_width - 4, 0), self.label, style)
            if self.detail:
                below = QRectF(head.left(), head.bottom() - 2, head.width(), box.height() - head.bottom())
                fits = _DETAIL.height(self.detail, below.width()) <= below.height()
                write(painter, below, self.detail, _DETAIL, WRAP if fits else 0)


class OptionButton(KeyButton):
    """One of a grid of equal buttons."""

    def __init__(self, pressed: Callable[[], object]) -> None:
        super().__init__("", "", pressed)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(150), px(52))

    def height_needed(self, width: int) -> int:
        return round(self.zoom * max(px(52), px(36) + _DETAIL.height(self.detail, width / self.zoom - px(22))))
