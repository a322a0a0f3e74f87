"""A form's lines that read as sentences: words with controls among them, and any mistake underneath."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QRegularExpression, QSize
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from engine import limits
from gui.widgets import theme
from gui.widgets.controls import Choice, Field
from gui.widgets.drawing import TextStyle
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Form, NameField
from gui.widgets.layout import column, fill
from gui.widgets.text import Text, problem_label

T = TypeVar("T")
_WORDS = TextStyle()  # it remembers widths, which a long form asks for many times over


class TextField(NameField):
    undoes_itself = False  # the page has one history, for all its controls

    def __init__(self, name: str, placeholder: str = "", most: int = limits.NAME_LENGTH) -> None:
        super().__init__(name, placeholder=placeholder)
        self.setMaxLength(2 * most)
        self.setAcceptDrops(False)  # a file that is dropped here is for the window


class FigureField(Field):
    """Unlike a spin box it takes a number that is out of range, so that the form can say what is wrong with it."""

    undoes_itself = False

    def __init__(self, name: str, placeholder: str = "", accepts: str = r"[-−+]?[0-9,]{0,11}") -> None:
        super().__init__(name, placeholder=placeholder)
        self.setAcceptDrops(False)
        self.setValidator(QRegularExpressionValidator(QRegularExpression(accepts), self))
        self.textChanged.connect(self.updateGeometry)

    @property
    def figure(self) -> int | None:
        with suppress(ValueError):
            return int(self.text().replace(",", "").replace("−", "-"))
        return None

    def put(self, value: int | str | None) -> None:
        self.setText("" if value is None else str(value))

    def sizeHint(self) -> QSize:
        text = _WORDS.width(self.text() or self.placeholderText())
        return QSize(max(theme.px(56), text + theme.px(30)), super().sizeHint().height())


class Phrase(Choice[T]):
    """A choice of words in a sentence. It is as wide as the words that are chosen."""

    def __init__(self, name: str, choices: Mapping[T, str]) -> None:
        self._offered: Mapping[T, str] = {}
        super().__init__(name, choices)
        self.currentIndexChanged.connect(self.updateGeometry)

    def offer(self, choices: Mapping[T, str], value: Any = None) -> None:
        if choices != self._offered:
            self._offered = choices
            super().offer(choices, value)
            self.updateGeometry()
        else:
            self.choose(value)

    def sizeHint(self) -> QSize:
        return QSize(self._width_of(self.currentText()), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(max(map(self._width_of, self._offered.values())))
        super().showPopup()

    def _width_of(self, words: str) -> int:
        return _WORDS.width(words) + theme.px(26) + 22


def words(text: str = "") -> Text:
    return Text(text, wrap=False)


class Sentence(Form):
    """It wraps where there is no room. A change to any of its controls is its own change."""

    def __init__(self, *parts: str | QWidget | Cell) -> None:
        super().__init__()
        cells = [Cell(words(part)) if isinstance(part, str) else part for part in parts]
        self.problem = problem_label()
        fill(self, column(Flow(*cells, gap=6), self.problem, gap=3))
        for cell in cells:
            on_change(cell.widget if isinstance(cell, Cell) else cell, self._follow_control)

    def _follow_control(self) -> None:
        self.changed.emit()


def on_change(control: QWidget, then: Callable[[], object]) -> None:
    if isinstance(control, QLineEdit | QPlainTextEdit):
        control.textChanged.connect(then)
    elif isinstance(control, QComboBox):
        control.currentIndexChanged.connect(then)
    elif isinstance(control, QCheckBox):
        control.toggled.connect(then)
