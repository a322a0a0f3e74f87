"""What holds of every form: it can be tabbed through, its controls have names, and it fits."""

from PySide6.QtWidgets import QApplication, QScrollArea


def _focus_chain(gm):
    chain = []
    while (widget := QApplication.focusWidget()) not in chain:
        chain.append(widget)
        gm.press("Tab")
    return chain


def tab_stops(gm):
    return [widget.accessibleName() for widget in _focus_chain(gm)]


def unnamed_controls(gm):
    return [widget for widget in _focus_chain(gm) if not widget.accessibleName()]


def faults_of_fit(gm, width):
    gm.settle()
    areas = [area for area in gm.front.findChildren(QScrollArea) if area.isVisible()]
    faults = ["it scrolls sideways" for area in areas if area.horizontalScrollBar().maximum()]
    return faults + [f"it is {gm.front.width()} wide"] * (gm.front.width() > width)
