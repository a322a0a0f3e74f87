"""Buttons and fields. Each takes the name that a screen reader gives it."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStyleOptionFrame,
)

from engine import limits
from gui.widgets.fitting import SLIGHTLY, write_in_control
from gui.widgets.screen_text import screen_line
from gui.widgets.text import caption_text
from gui.widgets.theme import px

T = TypeVar("T")
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_COMMAND_KEYS = (Qt.Key.Key_E, Qt.Key.Key_D)
_LONGEST_NAME = 40  # characters; a longer text in a field is no name, and its start is enough
_LONGEST_MEASURED = 8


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

    def nextCheckState(self) -> None:
        """The focus must not stay on the choice before, where its mark would look like a second choice."""
        focused = self.window().focusWidget()
        beside = isinstance(focused, Button) and focused.isCheckable() and focused.parent() is self.parent()
        if beside and self.isCheckable():
            self.setFocus()
        super().nextCheckState()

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

    def paintEvent(self, event: QPaintEvent) -> None:
        """Unless it is being typed in, a name that is too long for the field is drawn smaller."""
        text = self.text()
        if self.hasFocus() or not 0 < len(text) <= _LONGEST_NAME:
            super().paintEvent(event)
            return
        option = QStyleOptionFrame()
        self.initStyleOption(option)
        box = self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, self).adjusted(2, 0, -2, 0)
        if self.fontMetrics().horizontalAdvance(text) <= box.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            write_in_control(painter, self, box, text)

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
        self.addItems([screen_line(label) for label in choices.values()])
        self.choose(value)
        self.blockSignals(False)

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def paintEvent(self, event: QPaintEvent) -> None:
        """A label that is too long is drawn smaller, and without its last remark in brackets. The list has it all."""
        option, text, measure = QStyleOptionComboBox(), self.currentText(), self.fontMetrics().horizontalAdvance
        self.initStyleOption(option)
        control = QStyle.ComplexControl.CC_ComboBox
        box = self.style().subControlRect(control, option, QStyle.SubControl.SC_ComboBoxEditField, self)
        if measure(text) <= box.width():
            super().paintEvent(event)
            return
        if text.endswith(")") and measure(text) > box.width() * SLIGHTLY:
            text = text.rpartition(" (")[0] or text
        with QPainter(self) as painter:
            self.style().drawComplexControl(control, option, painter, self)
            write_in_control(painter, self, box, text)

    def showPopup(self) -> None:
        longest = sorted(map(self.itemText, range(self.count())), key=len)[-_LONGEST_MEASURED:]
        wanted = max(map(self.fontMetrics().horizontalAdvance, longest), default=0) + px(40)
        self.view().setMinimumWidth(min(wanted, self.screen().availableGeometry().width() - 20))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
