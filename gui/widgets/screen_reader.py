"""Words for a screen reader to speak. It says nothing by itself of a change away from the focus."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


def is_listening() -> bool:
    return QAccessible.isActive()


def announce(widget: QWidget, text: str, *, urgent: bool = False) -> None:
    """What is urgent interrupts the speech that is under way."""
    if text and is_listening():
        # From the window, since the systems' bridges pass over a widget that is not on screen yet.
        event = QAccessibleAnnouncementEvent(widget.window(), text)
        politeness = QAccessible.AnnouncementPoliteness
        event.setPoliteness(politeness.Assertive if urgent else politeness.Polite)
        QAccessible.updateAccessibility(event)
