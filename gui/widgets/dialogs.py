"""Dialogs. None blocks: each opens, and calls back when the GM confirms."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.errors import DuelSheetError
from engine.words import sentence
from gui.widgets import theme
from gui.widgets.controls import Button
from gui.widgets.layout import Part, Scroll, column, fill, holder, row
from gui.widgets.screen_text import screen_line
from gui.widgets.style_sheet import styled
from gui.widgets.tabbing import first_control, move_focus
from gui.widgets.text import Text, problem_label


def part_height(widget: QWidget, size: int, share: float) -> int:
    """For one part of a dialog. It grows with the text only up to a share of the screen, to leave the rest room."""
    return min(theme.px(size), max(size, round(widget.screen().availableGeometry().height() * share)))


class Dialog(QDialog):
    """A title, a body and buttons. If `submit` raises a DuelSheetError, the cause is shown and the input is kept."""

    def __init__(
        self, parent: QWidget | None, title: str, confirm: str = "", cancel: str = "Cancel", width: int = 520
    ) -> None:
        super().__init__(parent.window() if parent else None)
        self.setWindowTitle(f"{screen_line(title)} – Duel Sheet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._width = width
        self.least_height = 0
        self.heading = Text(title, "title")
        self.body = column()
        self._content = holder(self.body)
        self.problem = problem_label()
        self.cancel_button = Button(cancel, self.reject)
        self.confirm_button = Button(confirm, self.confirm, "primary")
        self.buttons = row(None, self.cancel_button, self.confirm_button)
        self._scroll = Scroll(self._content)
        self._pinned = column()
        self._notice: Text | None = None
        fill(
            self,
            column(self.heading, (self._scroll, 1), self._pinned, self.problem, self.buttons, gap=12),
            (20, 16, 20, 16),
        )
        self.confirm_button.setVisible(bool(confirm))
        (self.confirm_button if confirm else self.cancel_button).setDefault(True)

    def add(self, *parts: Part) -> None:
        stretches = any(isinstance(part, tuple) or part is None for part in parts)
        self.body.addLayout(column(*parts), int(stretches))

    def pin(self, *parts: Part) -> None:
        """Adds under the body what must stay in sight while it scrolls."""
        self._pinned.addLayout(column(*parts))

    def show_notice(self, text: str) -> None:
        """For news that comes while it is open, as it may cover the window's banner."""
        if self._notice is None:
            self._notice = Text(text, "accent")
            self.pin(self._notice)
            room = self.screen().availableGeometry().bottom() - self.geometry().bottom()
            self.resize(self.width(), self.height() + max(0, min(theme.px(32), room)))
        self._notice.say(text)

    def scroll_by_keys(self) -> None:
        """For a long body with no control in it."""
        self._scroll.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._scroll.setAccessibleName(self.heading.text())
        self._scroll.setFocus()

    def submit(self) -> None:
        """What confirming does."""

    def confirm(self) -> None:
        try:
            self.submit()
        except DuelSheetError as error:
            self.problem.say(sentence(error.cause))
        else:
            self.accept()

    def setVisible(self, visible: bool) -> None:
        opening = visible and not self.isVisible()
        if opening:
            if not self.styleSheet():  # only now, as widgets are quicker to make before they have a style
                styled(self)
            self._size_to_content()
        focus_given = self.focusWidget() is not None
        super().setVisible(visible)
        # Where the first control is a button, Qt's choice of the default button stands.
        if opening and not focus_given and (first := first_control(self)) and not isinstance(first, Button):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def _size_to_content(self) -> None:
        self.ensurePolished()
        room = self.screen().availableGeometry()
        width = min(theme.px(self._width), room.width() - 20)
        inner = width - 40
        body = self._content.heightForWidth(inner) if self.body.hasHeightForWidth() else self.body.sizeHint().height()
        height = (
            body
            + self._pinned.sizeHint().height()
            + self.heading.heightForWidth(inner)
            + self.buttons.sizeHint().height()
            + theme.px(84)
        )
        self.resize(width, min(max(height, theme.px(self.least_height)), room.height() - 60))


class Question(Dialog):
    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        text: str,
        confirm: str = "",
        then: Callable[[], object] | None = None,
        cancel: str = "Cancel",
    ) -> None:
        super().__init__(parent, title, confirm, cancel)
        self._then = then
        words = Text(text)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.add(words, None)
        (self.confirm_button if confirm else self.cancel_button).setFocus()

    def submit(self) -> None:
        if self._then:
            self._then()


def tell(parent: QWidget | None, title: str, text: str) -> None:
    Question(parent, title, text, cancel="Close").open()


def ask(parent: QWidget, title: str, text: str, confirm: str, then: Callable[[], object]) -> None:
    Question(parent, title, text, confirm, then).open()
