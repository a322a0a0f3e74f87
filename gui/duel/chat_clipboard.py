"""The clipboard's two ways: the present step out to the chat, and the chat's lines in to the duel."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.duel.paste.models import Paste
from engine.duel.paste.opening import is_plain_text, read_paste
from engine.duel.paste.playing import plan_paste
from engine.report.chat.messages import step_lines
from engine.rules.prompts import RollPrompt
from gui.duel.between_duels import bracket_after_duel
from gui.duel.chat_copier import ChatCopier
from gui.duel.paste_dialog import PasteDialog
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets.progress import in_background

_READING = "Reading the paste"


class ChatClipboard:
    def __init__(self, controller: DuelController) -> None:
        self._controller, self._session = controller, controller.session
        self._copier = ChatCopier(self._session)

    def copy_next(self, offer_copy: Callable[[str], None]) -> None:
        """A tournament duel's verdict goes on to say who is next."""
        settings, chat = self._session.settings, self._copier.chat
        lines = step_lines(self._controller.current, chat, settings.dice_source, hide_monsters=settings.hide_monsters)
        if bracket := bracket_after_duel(self._controller):
            from engine.report.tournament.announcements import what_follows

            lines += what_follows(bracket)
        if not self._copier.copy_next(lines, offer_copy):
            self._session.tell("There is nothing to copy yet. Press Enter to confirm the dice first.")

    def start_over(self) -> None:
        self._copier.start_over()

    def paste(self, parent: QWidget, side_in_focus: Callable[[], int], field: QLineEdit | None = None) -> None:
        """`field` is for an emote, which may take the text as it is."""
        duel, text = self._controller.current, QGuiApplication.clipboard().text()
        focus = side_in_focus() if isinstance(duel.prompt, RollPrompt) else None
        totals = self._session.settings.totals
        paste = in_background(_READING, lambda _: read_paste(duel, text, focus=focus, totals=totals))
        if field and field.isVisible() and field.hasFocus() and field.text() and is_plain_text(paste):
            field.paste()
        else:
            self.preview(parent, paste)

    def preview(self, parent: QWidget, paste: Paste) -> None:
        duel, nicks = self._controller.current, self._session.settings.nicks
        plan = in_background(_READING, lambda _: plan_paste(duel, paste, nicks, now()))
        PasteDialog(parent, self._controller, paste, plan).open()
