"""F1 in a dialog, where the menus' keys do not reach."""

from functools import cache
from typing import cast

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QWidget

_HAS_KEY = "has_help_key"


@cache
def give_dialogs_f1() -> None:
    """Each gets it when it first has the focus, so that Qt's own dialogs have it too."""
    cast(QApplication, QApplication.instance()).focusWindowChanged.connect(_follow_focus)


def _follow_focus() -> None:
    dialog = QApplication.activeModalWidget()
    if isinstance(dialog, QDialog) and not dialog.property(_HAS_KEY):
        dialog.setProperty(_HAS_KEY, True)
        QShortcut(QKeySequence("F1"), dialog, _show_manual)


def _show_manual() -> None:
    from gui.help.manual import open_manual
    from gui.help.topics import topic_of

    dialog: QWidget | None = QApplication.activeModalWidget()
    if dialog and (topic := topic_of(dialog)):
        open_manual(dialog).show_topic(topic)
