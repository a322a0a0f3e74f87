"""The open tournament for the players: as chat text, as a picture and on paper."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from engine.report.tournament.announcements import announcement
from gui.duel.chat_copier import ChatCopier
from gui.tournament_controller import TournamentController
from gui.widgets.bracket.picture import bracket_picture
from gui.widgets.controls import Button
from gui.widgets.keys import on_key
from gui.widgets.text import set_tip

_COPY = "Copy for chat"


class Sharing:
    """The commands, and a button for each. They raise DuelSheetError."""

    def __init__(self, parent: QWidget, controller: TournamentController) -> None:
        self._parent, self._controller, self._session = parent, controller, controller.session
        self._copier = ChatCopier(self._session)
        self.buttons = []
        for text, run, tip in (
            (_COPY, self.copy_for_chat, "Copies who is next up or, once it is over, the final places"),
            ("Copy picture", self.copy_picture, "Copies the whole bracket as a picture"),
            (
                "Print or PDF…",
                self.print_out,
                "Print it blank to fill in by hand, or with the results and the duel records",
            ),
        ):
            self.buttons.append(Button(text, partial(self._session.attempt, run), "small"))
            set_tip(self.buttons[-1], tip)
        on_key(parent, "Ctrl+C", self.buttons[0].click)
        on_key(parent, "Ctrl+P", self.buttons[-1].click)

    def copy_for_chat(self) -> None:
        self._copier.copy_next(announcement(self._controller.current), self._offer_copy)

    def start_over(self) -> None:
        self._copier.start_over()
        self._offer_copy("")

    def _offer_copy(self, words: str) -> None:
        self.buttons[0].setText(words or _COPY)

    def copy_picture(self) -> None:
        bracket = self._controller.current
        portraits = self._session.store.portraits.of_entrants(bracket.tournament)
        QGuiApplication.clipboard().setImage(bracket_picture(bracket, portraits))
        self._session.tell("Copied the bracket as a picture. Paste it into a chat or a document.")

    def print_out(self) -> None:
        from gui.tournament.print_dialog import print_tournament

        print_tournament(self._parent, self._session, self._controller.current)
