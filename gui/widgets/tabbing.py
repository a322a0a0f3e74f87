"""Where Tab goes. It is worked out from the layouts at each press, so no change to a page can leave it out of date.

Qt's own order is that in which the widgets were made, and it skips all but one button of a group.
"""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLayout, QWidget


def move_focus(window: QWidget, forward: bool) -> bool:
    """A window's `focusNextPrevChild`, which Qt also calls when the control with the focus is hidden or disabled."""
    target = next(_controls_after(window.focusWidget() or window, forward), None)
    if target is not None:
        window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # the style then marks the focus
        target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    return target is not None


def first_control(window: QWidget) -> QWidget | None:
    return next(_controls_after(window, forward=True), None)


def widgets_in(parent: QWidget) -> Iterator[QWidget]:
    """All that are visible, in the order of the layouts."""
    for child in _children(parent, forward=True):
        if child.isVisible():
            yield child
            yield from widgets_in(child)


def _controls_after(start: QWidget, forward: bool) -> Iterator[QWidget]:
    """Outward from `start`, and then round from the other end of its window, looking no further than is asked."""
    if forward and start.isVisible():
        for child in _children(start, forward):
            yield from _controls_in(child, forward)
    widget = start
    while not widget.isWindow() and (parent := widget.parentWidget()):
        if parent.isVisible():
            siblings = _children(parent, forward)
            for sibling in siblings[siblings.index(widget) + 1 :]:
                yield from _controls_in(sibling, forward)
            if not forward and _takes_tab(parent):
                yield parent
        widget = parent
    yield from _controls_in(widget, forward)


def _controls_in(widget: QWidget, forward: bool) -> Iterator[QWidget]:
    if not (widget.isVisible() and widget.isEnabled()):
        return
    if forward and _takes_tab(widget):
        yield widget
    for child in _children(widget, forward):
        yield from _controls_in(child, forward)
    if not forward and _takes_tab(widget):
        yield widget


def _takes_tab(widget: QWidget) -> bool:
    by_policy = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    in_group = isinstance(widget, QAbstractButton) and widget.isCheckable()
    return bool(by_policy or in_group) and widget.isEnabled() and widget.focusProxy() is None


def _children(parent: QWidget, forward: bool) -> list[QWidget]:
    """As they are laid out, and then those that are in no layout."""
    children = [child for child in parent.children() if isinstance(child, QWidget) and not child.isWindow()]
    if len(children) > 1 and (layout := parent.layout()):
        laid_out = list(_in_order(layout, children))
        children = laid_out + [child for child in children if child not in laid_out]
    return children if forward else children[::-1]


def _in_order(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    # By indexOf, never itemAt: PySide keeps an item's wrapper after Qt has deleted the item, which spoils the heap.
    parts: list[QWidget | QLayout] = [*widgets, *(each for each in layout.children() if isinstance(each, QLayout))]
    places = {layout.indexOf(part): part for part in parts}
    for place in sorted(places.keys() - {-1}):
        part = places[place]
        yield from _in_order(part, widgets) if isinstance(part, QLayout) else (part,)
