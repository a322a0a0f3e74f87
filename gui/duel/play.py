"""A duel in play: the cards, the wizard, the tray and the log, and the commands that act on them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from engine.duel.corrections import can_bring_back, undo_last
from engine.duel.wizard_state import WizardState, wizard_state
from gui.duel.cards import CardView
from gui.duel.forecast_line import ForecastLine
from gui.duel.log_panel import LogPanel
from gui.duel.step_bar import Tags
from gui.duel.tray import Tray
from gui.duel.wizard import Wizard
from gui.duel_controller import DuelController
from gui.printing import documents
from gui.printing.preview import open_preview
from gui.session import now
from gui.widgets.controls import ENTER_KEYS, Button
from gui.widgets.key_button import KeyButton
from gui.widgets.layout import Panel, Scroll, column, fill, holder, laid_out_once, row, stack_if
from gui.widgets.per_fighter import FighterWidgets
from gui.widgets.progress import in_background
from gui.widgets.text import Text, set_tip
from gui.widgets.theme import px

if TYPE_CHECKING:
    from gui.duel.chat_clipboard import ChatClipboard


class PlayView(QWidget):
    new_duel_wanted = Signal()

    def __init__(self, controller: DuelController) -> None:
        super().__init__()
        self.controller, self.session = controller, controller.session
        self._spot: tuple[object, ...] = (None,)  # where the wizard last stood
        self._narrow = False
        self._clipboard: ChatClipboard | None = None  # made at first use, as the chat formats are slow to load
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Duel in play")
        self._build()
        controller.changed.connect(self._follow)
        self.session.settings_changed.connect(self._follow)
        self.wizard.roll_wanted.connect(self.tray.roll_all)
        self.wizard.copy_wanted.connect(self.copy_for_chat)
        self.wizard.chose.connect(lambda: self.session.attempt(self._go_on_with_the_paste))
        for field in (self.tray, self.wizard.emote):
            field.paste_wanted.connect(lambda: self.session.attempt(self.paste))
        self.log.correction_wanted.connect(lambda place: self.session.attempt(lambda: self.correct(place)))
        self.log.amendments_wanted.connect(self.show_amendments)
        for part in (self.wizard, self.tray, self.log):
            part.focus_released.connect(self.setFocus)

    def _build(self) -> None:
        def button(text: str, run: Callable[[], object], role: str = "small") -> Button:
            return Button(text, lambda: self.session.attempt(run), role)

        self._title, self._tags = Text("", "title", wrap=False), Tags()
        self._undo, self._redo = button("Undo", self.undo), button("Redo", self.redo)
        self._adjust, self._end = button("Adjust…", self.adjust), button("End duel…", self.end_duel)
        self._leave = button("Put aside", self.new_duel_wanted.emit)
        set_tip(self._leave, "Set up another duel. This one is kept, to be resumed.")
        self._log_switch = button("Log", self._arrange)
        self._log_switch.setCheckable(True)
        commands = row(self._undo, self._redo, self._adjust, self._end, self._leave, self._log_switch, gap=6)
        self._head = row((row(self._title, (self._tags, 1), gap=16), 1), commands, gap=4)
        self._cards = FighterWidgets(row(), CardView)
        self._forecast = ForecastLine()
        words = Text("Entries that a correction set aside fit the duel again.")
        self._bring_back = Panel(row((words, 1), button("Bring back…", self.bring_back)), "notice", (12, 4, 6, 4))
        self._next_fight = button("Next fight", self.next_fight, "")
        set_tip(self._next_fight, "Set up another fight, with the HP and MP that the party has left.")
        ending = row(
            KeyButton("Save PDF…", "Ctrl+S", lambda: self.session.attempt(self.save_record), primary=True),
            button("Print…", self.print_record, ""),
            button("Preview…", self.preview_record, ""),
            button("Rematch", self.rematch, ""),
            self._next_fight,
            gap=6,
        )
        self.wizard, self.tray, self.log = (
            Wizard(self.controller, holder(ending)),
            Tray(self.controller),
            LogPanel(self.controller),
        )
        self._round = holder(column(self._bring_back, (self.wizard, 1), self.tray, gap=8))
        self._round.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        cards = self._cards.layout
        page = column(self._head, cards, self._forecast, (row((self._round, 73), (self.log, 27)), 1), gap=8)
        self._scroll = Scroll(holder(page, (14, 6, 14, 10)), self._fit)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._keep_step_in_sight)
        fill(self, column(self._scroll))
        self._changing: list[QLayout] = [page]

    def _fit(self, narrow: bool) -> None:
        self._narrow = narrow
        stack_if(self._head, narrow)
        self.tray.arrange(self.width())
        stack_if(self._cards.layout, self.width() < px(300) * len(self._cards))
        self._arrange()

    def _arrange(self) -> None:
        """A narrow window has room for the round or the log, not both."""
        log_instead = self._narrow and self._log_switch.isChecked()
        self._log_switch.setVisible(self._narrow)
        self.log.setVisible(log_instead or not self._narrow)
        self._round.setVisible(not log_instead)
        # The results show the same dice, so where room is short the tray shows them only while they are owed.
        self.tray.wells.setVisible(self.tray.asking or not (self._narrow or self.height() < px(620)))

    def _keep_step_in_sight(self) -> None:
        """Where large text makes the page scroll, the cards give way to what the GM must do now."""
        bar, page = self._scroll.verticalScrollBar(), self._scroll.widget()
        if page and bar.maximum():
            bar.setValue(bar.maximum() if self.tray.asking else self.wizard.mapTo(page, QPoint()).y())

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if self.controller.duel and self.isVisible():
            fighters = len(self.controller.duel.game.sides)
            if self._cards.use(fighters):
                self._follow_number_of_fighters(fighters)
            with laid_out_once(*self._changing):
                self._present(wizard_state(self.controller.duel))

    def _follow_number_of_fighters(self, fighters: int) -> None:
        self.tray.sides.use(fighters)
        self._fit(self._narrow)
        holders = (self._round, *self._round.findChildren(QWidget))
        self._changing[1:] = filter(None, (widget.layout() for widget in holders))

    def _present(self, position: WizardState) -> None:
        duel = position.duel
        finished = duel.replayed_result is not None and position.stop is None
        self._title.setText("The duel is over" if finished else f"Round {position.state.round}")
        self._tags.present(duel.game.tags)
        for button, verb, name in ((self._undo, "Undo", duel.undo_name), (self._redo, "Redo", duel.redo_name)):
            button.setText(f"{verb} {name}".strip())
            button.setEnabled(bool(name))
        self._next_fight.setVisible(duel.game.stakes.for_parties)
        self._adjust.setEnabled(duel.can_be_adjusted)
        self._end.setText("Void…" if duel.state.decision else "End duel…")
        self._leave.setText("New duel" if finished else "Put aside")
        for view, card in zip(self._cards, position.cards, strict=True):
            view.present(card)
        self._bring_back.setVisible(can_bring_back(duel))
        self.wizard.present(position)
        if self._clipboard:
            self._clipboard.start_over()
        self.tray.present(position)
        self.log.present(duel)
        self._follow_step((duel.id, duel.prompt.moment, duel.draft.stop))
        settings = self.session.settings
        between_rounds = not (position.stop and position.stop.shows_beats) and not duel.state.decision
        self._forecast.present(duel if settings.odds and between_rounds else None, settings.tactics)

    def _follow_step(self, spot: tuple[object, ...]) -> None:
        """The round's keys must work at each new step, whatever the GM last typed in or clicked."""
        if spot == self._spot:
            return
        resumed, self._spot = spot[0] != self._spot[0], spot
        self.setFocus()
        self._log_switch.setChecked(False)
        self._arrange()
        self._keep_step_in_sight()
        if resumed:
            self.tray.resume_typing()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._round.isVisible():
            return
        if self.tray.asking and event.key() in ENTER_KEYS:
            self.tray.submit()
        elif self.tray.asking and (event.text().isdecimal() or event.text() == "-"):
            self.tray.start_typing(event.text())
        elif not self.wizard.take_key(event):
            super().keyPressEvent(event)

    def undo(self) -> None:
        duel = self.controller.current
        if duel.just_corrected:  # taking that back replays the duel
            self.controller.save(
                in_background("Taking back the correction", lambda _: undo_last(duel, now()).worked_out())
            )
        else:
            self.controller.save(undo_last(duel, now()))

    def redo(self) -> None:
        self.controller.save(self.controller.current.redo(now()))

    def rematch(self) -> None:
        self.controller.rematch(self.controller.current)

    def next_fight(self) -> None:
        self.controller.next_fight(self.controller.current)

    def toggle_log(self) -> None:
        self._log_switch.click()

    def write_note(self) -> None:
        if not self.wizard.emote.isVisible():
            self._log_switch.setChecked(True)
            self._arrange()
        (self.wizard.emote if self.wizard.emote.isVisible() else self.log.note).setFocus()

    def free_roll(self) -> None:
        self._log_switch.setChecked(False)
        self._arrange()
        self.tray.free_roll.setFocus()

    def _chat(self) -> "ChatClipboard":
        from gui.duel.chat_clipboard import ChatClipboard

        self._clipboard = self._clipboard or ChatClipboard(self.controller)
        return self._clipboard

    def copy_for_chat(self) -> None:
        self._chat().copy_next(self.wizard)

    def paste(self) -> None:
        self._chat().paste(self.wizard, self.tray)

    def _go_on_with_the_paste(self) -> None:
        if rest := self.controller.paste_after_the_choice():
            self._chat().preview(self, rest)

    def adjust(self) -> None:
        from gui.duel.ruling_dialogs import AdjustDialog

        AdjustDialog(self, self.controller).open()

    def end_duel(self) -> None:
        from gui.duel.ruling_dialogs import EndDialog, VoidDialog

        duel = self.controller.current
        (VoidDialog(self, self.controller, duel) if duel.state.decision else EndDialog(self, self.controller)).open()

    def correct(self, place: int = -1) -> None:
        from gui.duel.entry_correction import EntryCorrectionDialog

        EntryCorrectionDialog(self, self.controller, place).open()

    def correct_setup(self) -> None:
        from gui.duel.setup_correction import SetupCorrectionDialog

        SetupCorrectionDialog(self, self.controller).open()

    def bring_back(self) -> None:
        from gui.duel.entry_correction import BringBackDialog

        BringBackDialog(self, self.controller).open()

    def show_amendments(self) -> None:
        from gui.duel.entry_correction import AmendmentsDialog

        AmendmentsDialog(self, self.controller).open()

    def preview_record(self) -> None:
        open_preview(self, self.session, documents.record_of(self.controller.current))

    def save_record(self) -> None:
        documents.save(self, self.session, documents.record_of(self.controller.current))

    def print_record(self) -> None:
        documents.print_out(self, self.session, documents.record_of(self.controller.current))

    def save_duel_file(self) -> None:
        documents.save_duel_file(self, self.session, self.controller.current)
