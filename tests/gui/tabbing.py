"""Where Tab goes, and where it ought to. Neither is worked out from the app's own code for it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDateEdit, QTextBrowser, QWidget

MOST_STOPS_WITHIN = 100  # Tab stops at each link of a page, and each part of a date


def controls(window):
    """Qt takes Tab away from all but one button of a group, so every button counts whatever its policy."""
    return [
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.window() is window
        and not widget.focusProxy()
        and (
            widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
            or (isinstance(widget, QAbstractButton) and widget.accessibleName())
        )
    ]


def tab_round(window, key=Qt.Key.Key_Tab):
    """The widgets that get the focus, until one gets it again."""
    visited = []
    while True:
        left = QApplication.focusWidget() or window
        for _ in range(MOST_STOPS_WITHIN if isinstance(left, QTextBrowser | QDateEdit) else 1):
            QTest.keyClick(left, key)
            if not left.hasFocus():
                break
        if (focused := QApplication.focusWidget()) in visited:
            return visited
        visited.append(focused)


def missed_by_tab(window):
    """The names of the controls that Tab, or Shift+Tab, never comes to."""
    missed = []
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
        visited = tab_round(window, key)
        missed += [(key.name, each.accessibleName() or each) for each in controls(window) if each not in visited]
    return missed
