"""Labels that show users' text as text, and never push the window wider."""

import html
import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from engine.presentation.graphemes import graphemes
from gui.widgets.screen_reader import announce
from gui.widgets.screen_text import for_screen, screen_line

_LONG_RUN = re.compile(r"\S{24,}")
_OVERHANG = 1  # the tail of a J reaches left of where the text starts


def breakable(text: str) -> str:
    """Qt wraps only between words, so a very long one gets unseen places to break."""
    return for_screen(_LONG_RUN.sub(lambda run: "\u200b".join(graphemes(run[0])), text))


def caption_text(text: str) -> str:
    """For a button, check box or menu, where Qt takes "&" for a shortcut."""
    return screen_line(text).replace("&", "&&")


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(f"<p style='white-space: pre-wrap'>{html.escape(for_screen(text))}</p>" if text else "")


class Text(QLabel):
    """Wraps. `role` is a name from resources/style.qss."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(breakable(text))

    def say(self, text: str) -> None:
        """Shows `text`, or hides the label if there is none."""
        is_news = self.isHidden() or breakable(text) != self.text()
        self.setText(text)
        self.setVisible(bool(text))
        if is_news and self.property("role") == "problem" and self.isVisible():
            announce(self, text)


class ElidedLabel(Text):
    """One line, cut short with an ellipsis where there is no room. The tooltip has all of it."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role, wrap=False)

    def setText(self, text: str) -> None:
        if text != self.text():
            QLabel.setText(self, screen_line(text))
            set_tip(self, text if len(text) > 12 else "")

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(2 * _OVERHANG, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect().translated(_OVERHANG, 0), self.alignment(), self.shown)

    @property
    def shown(self) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() - _OVERHANG)


def problem_label() -> Text:
    """Hidden until it has something to say."""
    label = Text("", "problem")
    label.hide()
    return label
