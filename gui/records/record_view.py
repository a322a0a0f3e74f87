"""One stored duel, opened: to step through, to print, or to act on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.club.summary import summary_of
from engine.duel.duel import Duel
from engine.formats.duel_file import encode_duel
from gui.duel_controller import DuelController
from gui.printing import documents
from gui.printing.preview import open_preview
from gui.records import actions
from gui.records.labels import occasion
from gui.records.stepper import Stepper
from gui.season.payment_note import PaymentNote
from gui.season.tournament_duels import tournaments_by_duel
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.key_names import with_key_names
from gui.widgets.keys import on_key
from gui.widgets.layout import NARROW, column, fill, row, stack_if
from gui.widgets.text import Text
from gui.widgets.theme import px


class RecordView(QWidget):
    def __init__(self, controller: DuelController, go_back: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._controller, self._go_back = controller.session, controller, go_back
        self.stepper, self._payment = Stepper(self._session.store.portraits), PaymentNote(self._session)
        self._title, self._occasion = Text("", "title"), Text("", "muted")
        self._resume = self._button("Resume", lambda: controller.resume(self._duel.id))
        self._void = self._button("Void…", self._ask_to_void)
        self._next_fight = self._button("Next fight", lambda: controller.next_fight(self._duel))
        acts = row(
            self._resume,
            self._button("Rematch", lambda: controller.rematch(self._duel)),
            self._next_fight,
            self._void,
            self._button("Delete…", lambda: actions.delete(self, controller, [summary_of(self._duel)])),
            None,
            gap=6,
        )
        copies = row(
            self._button("Preview…", partial(self._with_record, open_preview), "Ctrl+Shift+P"),
            self._button("Print…", partial(self._with_record, documents.print_out), "Ctrl+P"),
            self._button("Save PDF…", partial(self._with_record, documents.save), "Ctrl+S"),
            self._button("Save duel file…", self._save_duel_file, "Ctrl+Shift+S"),
            None,
            gap=6,
        )
        self._buttons = row((acts, 1), copies, gap=6)
        heading = row(Button("Back", go_back), (column(self._title, self._occasion, gap=0), 1), gap=14)
        fill(self, column(heading, self._buttons, self._payment, (self.stepper, 1)), (16, 10, 16, 12))
        self.stepper.take_keys_of(self)

    @property
    def _duel(self) -> Duel:
        return self.stepper.duel

    def present(self, duel: Duel) -> None:
        summary = summary_of(duel)
        self._title.setText(summary.title)
        self._occasion.setText(" · ".join(filter(None, (self._match_of(duel), occasion(summary)))))
        self._resume.setText("Open to correct" if duel.result else "Resume")
        self._next_fight.setVisible(bool(duel.result) and duel.game.stakes.for_parties)
        self._void.setVisible(not summary.void)
        self._payment.present(summary)
        self.stepper.present(duel)

    def _match_of(self, duel: Duel) -> str:
        tournament = tournaments_by_duel(self._session).get(duel.id)
        if tournament is None:
            return ""
        from engine.report.tournament.wording import match_name

        match = next(result.match for result in tournament.results if result.duel == duel.id)
        return f"{tournament.name} · {match_name(tournament, match)}"

    def take_focus(self) -> None:
        self.stepper.take_focus()

    def refresh(self) -> None:
        store = self._session.store
        if not store.duels.has(self._duel.id):
            self._go_back()
        elif encode_duel(stored := self._controller.load(self._duel.id), local=True) != encode_duel(
            self._duel, local=True
        ):
            self.present(stored)
        else:
            self._payment.present(summary_of(stored))

    def _button(self, text: str, action: Callable[[], object], keys: str = "") -> Button:
        button = Button(text, lambda: self._session.attempt(action), "small")
        if keys:
            on_key(self, keys, button.click)
            button.setToolTip(with_key_names(keys))
        return button

    def _with_record(self, action: Callable[[QWidget, Session, documents.Document], None]) -> None:
        action(self, self._session, documents.record_of(self._duel, self._session.store.portraits))

    def _save_duel_file(self) -> None:
        documents.save_duel_file(self, self._session, self._duel)

    def _ask_to_void(self) -> None:
        from gui.duel.ruling_dialogs import VoidDialog

        VoidDialog(self, self._controller, self._duel).open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        stack_if(self._buttons, self.width() < px(NARROW - 140))
