"""Buttons and fields. Each takes the name that a screen reader gives it."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPushButton, QSpinBox

from engine import limits
from engine.words import one_line
from gui.widgets.text import caption_text

T = TypeVar("T")
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_COMMAND_KEYS = (Qt.Key.Key_E, Qt.Key.Key_D)


class Button(QPushButton):
    """`role` is "primary", "small" or "tab". A click leaves the focus alone, so the round's keys keep working."""

    def __init__(self, text: str = "", pressed: Callable[[], object] | None = None, role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.setText(text)
        if pressed:
            self.clicked.connect(lambda: pressed())

    def setText(self, text: str) -> None:
        super().setText(caption_text(text))
        self.setAccessibleName(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


class Check(QCheckBox):
    def __init__(self, text: str, checked: bool = False) -> None:
        super().__init__(caption_text(text))
        self.setAccessibleName(text)
        self.setChecked(checked)


class Field(QLineEdit):
    """A line of text. Undo, Redo and Copy go to the window's commands when the field has no use for them."""

    undoes_itself = True

    def __init__(self, name: str, text: str = "", placeholder: str = "", most: int = limits.NAME_LENGTH) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(2 * most)  # Qt counts UTF-16 units and cuts silently; the engine names the true limit
        self.setText(text)

    def focus_at_end(self) -> None:
        """To go on typing: the focus alone may select what is there."""
        self.setFocus()
        self.end(False)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            nothing_to_undo = not (self.undoes_itself and self.text()) and (
                event.matches(keys.Undo) or event.matches(keys.Redo)
            )
            # On Linux a field takes these for End and Delete, which have keys of their own.
            is_command = event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _COMMAND_KEYS
            if is_command or nothing_to_undo or (event.matches(keys.Copy) and not self.hasSelectedText()):
                event.ignore()
                return True
        return super().event(event)


class Number(QSpinBox):
    def __init__(self, name: str, value: int = 0, least: int = 0, most: int = limits.AMOUNT) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setRange(least, most)
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must not change a figure that passes under the pointer


class Choice(QComboBox, Generic[T]):
    """One of several values, each with a label."""

    def __init__(self, name: str, choices: Mapping[T, str], value: Any = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(min(24, max(map(len, choices.values()), default=8)) * 3 // 4)
        self.setMaxVisibleItems(16)
        self._values: list[T] = []
        self.offer(choices, value)

    def offer(self, choices: Mapping[T, str], value: Any = None) -> None:
        """Replaces the choices, without a signal."""
        self._values = list(choices)
        self.blockSignals(True)
        self.clear()
        self.addItems([one_line(label) for label in choices.values()])
        self.choose(value)
        self.blockSignals(False)

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
