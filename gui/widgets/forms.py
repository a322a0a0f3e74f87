"""What the long forms share: fields that may be left empty, titled panels, tabs, and saving as the GM types."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QValidator
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from engine import limits
from gui.widgets.controls import Button, Field, Number
from gui.widgets.flow import Flow
from gui.widgets.layout import Panel, Part, column, fill
from gui.widgets.text import Text

SAVE_AFTER_MS = 200
TAB_LETTERS = 30


class NameField(Field):
    """What the GM types loses its outer spaces. A name that they leave alone stays exactly as it was."""

    def __init__(self, name: str, value: str = "", placeholder: str = "") -> None:
        super().__init__(name, placeholder=placeholder)
        self.put(value)

    def put(self, value: str) -> None:
        self.original = value
        self.setText(value)
        self.setCursorPosition(0)

    @property
    def value(self) -> str:
        return self.original if self.text() == self.original else self.text().strip()


class OptionalNumber(Number):
    """A number, or nothing. The value below `least` stands for the empty field."""

    def __init__(self, name: str, placeholder: str, least: int = 0, most: int = limits.AMOUNT) -> None:
        super().__init__(name, least - 1, least - 1, most)
        self.lineEdit().setPlaceholderText(placeholder)

    @property
    def figure(self) -> int | None:
        return None if self.value() == self.minimum() else self.value()

    def put(self, figure: int | None) -> None:
        self.setValue(self.minimum() if figure is None else figure)

    def textFromValue(self, value: int) -> str:
        return "" if value == self.minimum() else super().textFromValue(value)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text) if text.strip() else self.minimum()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text, position) if text.strip() else (QValidator.State.Acceptable, text, position)

    def stepBy(self, steps: int) -> None:
        if self.figure is None:
            self.setValue(max(0, self.minimum() + 1))
        else:
            super().stepBy(steps)


class Form(QWidget):
    """A group of controls. It signals the GM's changes, and not what the program puts in it."""

    changed = Signal()

    def include(self, inner: "Form") -> None:
        inner.changed.connect(self.changed)

    @contextmanager
    def filling(self) -> Iterator[None]:
        with QSignalBlocker(self):
            yield


def section(title: str, *parts: Part) -> Panel:
    return Panel(column(Text(title, "heading"), *parts, None))


def small_button(text: str, name: str, pressed: Callable[[], object]) -> Button:
    """For a button that is repeated down a list: `name` tells a screen reader which one it is."""
    button = Button(text, pressed, "small")
    button.setAccessibleName(name)
    return button


def begin_typing(control: Field | Number) -> None:
    """Gives a control that has just appeared the focus, and scrolls to it."""
    control.setFocus()
    control.selectAll()
    scroll_to(control)


def scroll_to(control: QWidget) -> None:
    """Once it has its place."""

    def scroll() -> None:
        for _ in range(8):  # a change of size climbs one level of widgets at a time
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        outer = control.parentWidget()
        while outer and not isinstance(outer, QScrollArea):
            outer = outer.parentWidget()
        if isinstance(outer, QScrollArea):
            outer.ensureWidgetVisible(control)

    QTimer.singleShot(0, control, scroll)


class Tabs(QWidget):
    """Buttons that each show one of `parts` and hide the others. The caller lays the parts out."""

    def __init__(self, parts: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._parts = parts
        self._buttons = {name: Button(name, partial(self.turn_to, name), "tab") for name in parts}
        for button in self._buttons.values():
            button.setCheckable(True)
        fill(self, Flow(*self._buttons.values(), gap=2))
        first, *others = parts
        self._buttons[first].setChecked(True)
        for name in others:
            parts[name].hide()

    def focusInEvent(self, event: QFocusEvent) -> None:
        next(button for button in self._buttons.values() if button.isChecked()).setFocus()

    def relabel(self, name: str, text: str) -> None:
        """Shows someone's name on a tab, cut short if it is long."""
        self._buttons[name].setText(text if len(text) <= TAB_LETTERS else f"{text[: TAB_LETTERS - 1]}…")
        self._buttons[name].setAccessibleName(f"{name}: {text}")

    def turn_to(self, chosen: str) -> None:
        for name, part in self._parts.items():
            self._buttons[name].setChecked(name == chosen)
            if name != chosen:
                focused = QApplication.focusWidget()
                if focused and (part.isAncestorOf(focused) or focused is self._buttons[name]):
                    self._buttons[chosen].setFocus()
                part.hide()
        self._parts[chosen].show()


class Autosave(QObject):
    """Runs `save` a moment after a change, so that a burst of keys is one write, and at once if the page is hidden."""

    def __init__(self, page: QWidget, save: Callable[[], bool]) -> None:
        super().__init__(page)
        self._save = save  # gives whether all is now saved
        self.owed = False
        self._timer = QTimer(self, singleShot=True, interval=SAVE_AFTER_MS)
        self._timer.timeout.connect(self.now)
        page.installEventFilter(self)

    def soon(self) -> None:
        self.owed = True
        if not self._timer.isActive():
            self._timer.start()

    def now(self) -> bool:
        self._timer.stop()
        if self.owed:
            self.owed = not self._save()
        return not self.owed

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self.now()
        return False
