"""What can be done to a control, by its kind. Each action is its words, and what does it."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QWidget,
)
from shiboken6 import isValid

WORDS = ("Ash", "Bryn", "Jon", "a slip", "2d6", "12 7", "20", "", " ", "<b>AT&T</b>", "Zoë 龍", "علي", "W" * 90, "-1")
FIGURES = ("0", "1", "2", "5", "12", "30", "-3", "250", "999999999", "")
LIST_KEYS = ("Down", "Up", "Home", "End", "Enter", "Delete", "Shift+Down", "Ctrl+A", "PgDown")
_KINDS = (QAbstractButton, QAbstractScrollArea, QAbstractSpinBox, QComboBox, QLineEdit)


def controls(window):
    return [
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible()
        and (isinstance(widget, _KINDS) or widget.focusPolicy() != Qt.FocusPolicy.NoFocus)
        and widget.isEnabled()
        and not (widget.focusProxy() or isinstance(widget, QHeaderView))
        and not (isinstance(widget, QScrollArea) and widget.focusPolicy() == Qt.FocusPolicy.NoFocus)
        and widget.window() is window
    ]


def usable(widget):
    return isValid(widget) and widget.isVisible() and widget.isEnabled()


def name_of(widget):
    return widget.accessibleName()[:40] or type(widget).__name__


def press(gm, key):
    return f"press {key}", partial(gm.press, key)


def click(button):
    spot = QPoint(min(8, button.width() // 2), button.height() // 2)
    return f"click {name_of(button)!r}", partial(QTest.mouseClick, button, Qt.MouseButton.LeftButton, pos=spot)


def fill(gm, field, text):
    def act():
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        gm.type(text) if text else gm.press("Delete")

    return f"type {text[:20]!r} in {name_of(field)!r}", act


def work(gm, widget, source):
    """A few actions on one control."""
    if isinstance(widget, QAbstractButton):
        front = gm.front
        for _ in range(source.choice([1] * 9 + [4])):
            if usable(widget) and gm.front is front:
                yield click(widget)
    elif isinstance(widget, QAbstractSpinBox | QLineEdit):
        yield fill(gm, widget, source.choice(WORDS if isinstance(widget, QLineEdit) else FIGURES))
        if source.random() < 0.2:
            yield press(gm, source.choice(["Enter", "Tab", "Up", "Down", "Ctrl+Z"]))
    elif isinstance(widget, QComboBox):
        yield f"open the list of {name_of(widget)!r}", partial(_pick, gm, widget, source.randrange(widget.count() or 1))
    else:
        yield from _point_at(gm, widget, source)


def _pick(gm, box, place):
    box.setFocus()
    QTest.keyClick(box, Qt.Key.Key_Space)
    for key in (Qt.Key.Key_Home, *[Qt.Key.Key_Down] * place, Qt.Key.Key_Return):
        QTest.keyClick(box.view(), key)


def _point_at(gm, widget, source):
    surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    is_list = isinstance(widget, QAbstractItemView)
    height = min(surface.height(), 150) if is_list else surface.height()
    spot = QPoint(int(source.random() * surface.width()), int(source.random() * height))
    where = f"{name_of(widget)!r} at {spot.toTuple()}"
    yield f"click {where}", partial(QTest.mouseClick, surface, Qt.MouseButton.LeftButton, pos=spot)
    chance = source.random()
    if chance < 0.3 and usable(widget):
        yield f"double-click {where}", partial(QTest.mouseDClick, surface, Qt.MouseButton.LeftButton, pos=spot)
    elif is_list:
        # To and fro, as what is rebuilt for each row goes wrong only when it is done again and again.
        for key in ["Down", "Up"] * source.choice([1, 3, 20]) if chance < 0.6 else source.choices(LIST_KEYS, k=2):
            if usable(widget) and widget.hasFocus():
                yield press(gm, key)
