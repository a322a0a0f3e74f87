"""Copying sentences for the GM's kind of chat, which may need several messages."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QGuiApplication

from engine.report.chat.safety import CHATS, chat_messages
from gui.session import Session


class ChatCopier:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._messages: list[str] = []  # as last copied from
        self._copied = 0

    @property
    def chat(self) -> str:
        return self._session.settings.chat if self._session.settings.chat in CHATS else "plain"

    def copy_next(self, lines: Sequence[str], offer_copy: Callable[[str], None]) -> bool:
        """One message at each press, and after the last the first again. False if there is none."""
        messages = chat_messages(lines, self.chat)
        if not messages:
            return False
        place = self._copied % len(messages) if messages == self._messages else 0
        self._messages, self._copied = messages, place + 1
        QGuiApplication.clipboard().setText(messages[place])
        more = self._copied < len(messages)
        offer_copy(f"Copy {self._copied + 1} of {len(messages)}" if more else "")
        which = f"message {self._copied} of {len(messages)}" if len(messages) > 1 else "the message"
        advice = " Send it, then copy the next." if more else ""
        self._session.tell(f"Copied {which} ({CHATS[self.chat].label}).{advice}")
        return True

    def start_over(self) -> None:
        self._copied = 0
