"""Finds what would be drawn without the app's style sheet, or with an outdated one."""

from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QLabel, QLineEdit, QMenu

from gui.widgets.style_sheet import current_style_sheet

CONTROLS = QAbstractButton | QAbstractItemView | QComboBox | QLabel | QLineEdit | QMenu


def wrongly_styled():
    shown = (widget for widget in QApplication.allWidgets() if isinstance(widget, CONTROLS) and widget.isVisible())
    return [widget for widget in shown if not widget.inherits("QTipLabel") and not _has_the_sheet(widget)]


def _has_the_sheet(widget):
    while widget is not None and widget.styleSheet() != current_style_sheet():
        widget = widget.parent()
    return widget is not None
