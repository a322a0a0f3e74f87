"""Keys that belong to one part of a page."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


def on_key(owner: QWidget, keys: str, action: Callable[[], object]) -> None:
    """The keys work only while the focus is in `owner`."""
    shortcut = QShortcut(QKeySequence(keys), owner, action)
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)  # as a keyword above, it is passed over
