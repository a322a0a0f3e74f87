"""A line of news or trouble over the page, in place of a dialog."""

from PySide6.QtCore import QTimer

from gui.widgets.controls import Button
from gui.widgets.layout import Panel, fill, row
from gui.widgets.screen_reader import announce
from gui.widgets.text import Text, breakable

NEWS_MS = 6000


class Banner(Panel):
    """Most news goes away by itself. Trouble stays until it is dismissed or put right."""

    def __init__(self) -> None:
        super().__init__()
        self.words = Text()
        self.trouble = False
        fill(self, row((self.words, 1), Button("Dismiss", self.hide, "small")), (12, 6, 8, 6))
        self._timer = QTimer(self, singleShot=True, interval=NEWS_MS)
        self._timer.timeout.connect(self.hide)

    def withdraw(self, text: str) -> None:
        """Hides it only if it still says this."""
        if self.words.text() == breakable(text):
            self.hide()

    def say(self, text: str, trouble: bool, stays: bool) -> None:
        self.trouble = trouble
        self.words.setText(text)
        self.setProperty("role", "trouble" if trouble else "notice")
        self.style().polish(self)
        self._timer.stop() if stays else self._timer.start()
        self.show()
        announce(self, text, urgent=trouble)
