"""Keys that belong to one part of a page."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from gui.widgets.key_names import is_macos, key_sequence


def on_key(owner: QWidget, keys: str, action: Callable[[], object]) -> None:
    """The keys work only while the focus is in `owner`."""
    shortcut = QShortcut(key_sequence(keys), owner, action)
    if keys == "Delete" and is_macos():  # the key that a Mac calls Delete
        shortcut.setKeys([key_sequence(keys), key_sequence("Backspace")])
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)  # as a keyword above, it is passed over
