"""What a duel and a party fight in play share: the head of the page, the log, the keys and the commands."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Protocol

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from engine.duel.batches import redo_batch, undo_batch, undo_name
from engine.duel.corrections import can_bring_back, undo_last
from engine.duel.duel import Duel
from engine.duel.wizard_state import WizardState, wizard_state
from gui.duel.bracket_change import step_with_warning
from gui.duel.log_panel import LogPanel
from gui.duel.step_bar import Tags
from gui.duel_controller import DuelController
from gui.printing import documents
from gui.printing.preview import open_preview
from gui.session import now
from gui.widgets.controls import ENTER_KEYS, Button
from gui.widgets.flow import Flow
from gui.widgets.key_button import KeyButton
from gui.widgets.keyboard_layouts import number_character
from gui.widgets.layout import Panel, Scroll, column, fill, holder, laid_out_once, row, stack_if
from gui.widgets.progress import in_background
from gui.widgets.screen_reader import announce, is_listening
from gui.widgets.text import Text, set_tip
from gui.widgets.theme import px

if TYPE_CHECKING:
    from gui.duel.chat_clipboard import ChatClipboard


class AnyWizard(Protocol):
    def offered(self) -> list[KeyButton]: ...
    def take_key(self, event: QKeyEvent) -> bool: ...
    def offer_copy(self, next_message: str) -> None: ...


class AnyTray(Protocol):
    asking: bool

    def side_in_focus(self) -> int: ...
    def start_typing(self, text: str) -> None: ...
    def resume_typing(self) -> None: ...
    def submit(self) -> None: ...


class BasePlay(QWidget):
    """A subclass makes the wizard, the tray, `_round` and `_side`, and then calls `lay_out`."""

    new_duel_wanted = Signal()
    is_for_parties: ClassVar[bool] = False
    wizard: AnyWizard
    tray: AnyTray
    _round: QWidget  # holds the wizard
    _side: QWidget  # holds the log

    def __init__(self, controller: DuelController) -> None:
        super().__init__()
        self.controller, self.session = controller, controller.session
        self._spot: tuple[object, ...] = (None,)  # where the wizard last stood
        self._narrow = False
        self._clipboard: ChatClipboard | None = None  # made at first use, as the chat formats are slow to load
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._build()
        controller.changed.connect(self._follow)
        self.session.settings_changed.connect(self._follow)
        self.log.correction_wanted.connect(lambda place: self.session.attempt(lambda: self.correct(place)))
        self.log.amendments_wanted.connect(self.show_amendments)
        self.log.focus_released.connect(self.setFocus)

    def command_button(self, text: str, run: Callable[[], object], role: str = "small") -> Button:
        return Button(text, lambda: self.session.attempt(run), role)

    def _build(self) -> None:
        button = self.command_button
        self._title, self._tags = Text("", "title", wrap=False), Tags()
        self._undo, self._redo = button("Undo", self.undo), button("Redo", self.redo)
        self._adjust, self.end_button = button("Adjust…", self.adjust), button("End duel…", self.end_duel)
        self._leave = button("Pause", self.new_duel_wanted.emit)
        set_tip(self._leave, "Pause this duel and set up another. You can resume it later.")
        self._log_switch = button("Log", self._arrange)
        self._log_switch.setCheckable(True)
        self.commands = row(self._undo, self._redo, self._adjust, self.end_button, self._leave, self._log_switch, gap=6)
        self.head = row((row(self._title, (self._tags, 1), gap=16), 1), self.commands, gap=4)
        words = Text("Entries that were set aside by a correction now fit the duel again.")
        bring_back = button("Restore…", self.bring_back)
        self.bring_back_notice = Panel(row((words, 1), bring_back), "notice", (12, 4, 6, 4))
        self._next_fight = button("Next fight", self.next_fight, "")
        set_tip(self._next_fight, "Set up another fight, with the HP and MP that the party has left.")
        for_the_record = (
            KeyButton("Save PDF…", "Ctrl+S", lambda: self.session.attempt(self.save_record), primary=True),
            button("Print…", self.print_record, ""),
            button("Preview…", self.preview_record, ""),
        )
        ending = Flow(*for_the_record, button("Rematch", self.rematch, ""), self._next_fight, gap=6)
        if self.controller.is_practice:
            for each in (*for_the_record, self._leave):
                each.hide()
        self.ending_buttons, self.log = holder(ending), LogPanel(self.controller)

    def lay_out(self, page: QLayout) -> None:
        for half in (self._round, self._side):
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._scroll = Scroll(holder(page, (14, 6, 14, 10)), self._fit)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._keep_in_sight)
        fill(self, column(self._scroll))
        self._changing: list[QLayout] = [page]

    def _fit(self, narrow: bool) -> None:
        self._narrow = narrow
        stack_if(self.head, narrow)
        for button in (self._adjust, self.end_button):  # the Duel menu has them too
            button.setVisible(self.width() >= px(480))
        self._arrange()

    def _arrange(self) -> None:
        """A narrow window has room for the round or the log, not both."""
        log_instead = self._narrow and self._log_switch.isChecked()
        self._log_switch.setVisible(self._narrow)
        self._side.setVisible(log_instead or not self._narrow)
        self._round.setVisible(not log_instead)
        self.log.view.setMinimumHeight(px(160) if log_instead else 0)
        if log_instead:
            self._keep_in_sight()

    def show_log(self, shown: bool) -> None:
        self._log_switch.setChecked(shown)
        self._arrange()

    def _keep_in_sight(self) -> None:
        """Where large text makes the page scroll: the step, or the log that is shown in its place."""
        if self._round.isHidden():
            self._scroll.verticalScrollBar().setValue(self._scroll.verticalScrollBar().maximum())
        else:
            self._keep_step_in_sight()

    def _keep_step_in_sight(self) -> None:
        raise NotImplementedError

    def _scroll_to(self, wizard: QWidget) -> None:
        """To its top. Its step bar gives way too, if the buttons at its foot need that."""
        bar, page = self._scroll.verticalScrollBar(), self._scroll.widget()
        if page and bar.maximum():
            hidden = max(0, wizard.height() - self._scroll.viewport().height())
            skipped = hidden if self.ending_buttons.isVisible() else min(hidden, px(56))
            bar.setValue(wizard.mapTo(page, QPoint()).y() + skipped)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        duel = self.controller.duel
        if duel and duel.game.is_party == self.is_for_parties and self.isVisible():
            self._make_room_for(len(duel.game.sides))
            with laid_out_once(*self._changing):
                self._present(wizard_state(duel))

    def _make_room_for(self, fighters: int) -> None:
        pass

    def _present(self, position: WizardState) -> None:
        """A subclass presents its own parts first."""
        duel, noun = position.duel, "fight" if self.is_for_parties else "duel"
        finished = duel.replayed_result is not None and position.stop is None
        self._title.setText(f"The {noun} is over" if finished else f"Round {position.state.round}")
        self._tags.present((*duel.game.tags, *self._present_match(duel, finished)))
        for button, verb, name in ((self._undo, "Undo", undo_name(duel)), (self._redo, "Redo", duel.redo_name)):
            button.setText(f"{verb} {name}".strip())
            button.setEnabled(bool(name))
        self._next_fight.setVisible(duel.game.stakes.for_parties)
        self._adjust.setEnabled(duel.can_be_adjusted)
        ending = "Give up or end…" if self.is_for_parties else "End duel…"
        self.end_button.setText("Void…" if duel.state.decision else ending)
        self._leave.setText("New duel" if finished else "Pause")
        self.bring_back_notice.setVisible(can_bring_back(duel))
        if self._clipboard:
            self._clipboard.start_over()
        self.log.present(duel)
        self._follow_step((duel.id, duel.prompt.moment, duel.draft.stop))

    def _present_match(self, duel: Duel, finished: bool) -> tuple[str, ...]:
        """Gives the tags of a duel that is fought in a tournament."""
        return ()

    def _follow_step(self, spot: tuple[object, ...]) -> None:
        """The round's keys must work at each new step, whatever the GM last typed in or clicked."""
        if spot == self._spot:
            return
        resumed, self._spot = spot[0] != self._spot[0], spot
        self.setFocus()
        self.show_log(False)
        self._keep_step_in_sight()
        if resumed:
            self.tray.resume_typing()
        if is_listening():
            from gui.duel.spoken_step import spoken_step

            position = wizard_state(self.controller.current)
            announce(self, spoken_step(position, quick_pace=self.session.settings.quick_pace))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._round.isVisible():
            return
        if self.tray.asking and event.key() in ENTER_KEYS:
            self.tray.submit()
        elif self.tray.asking and (first := number_character(event)):
            self.tray.start_typing(first)
        elif not self.wizard.take_key(event):
            super().keyPressEvent(event)

    def undo(self) -> None:
        duel = self.controller.current
        if duel.just_corrected:  # taking that back replays the duel
            undone = in_background("Undoing the correction", lambda _: undo_last(duel, now()).worked_out())
        else:
            undone = undo_batch(duel, now())
        step_with_warning(self, self.session, duel, undone, "Undo", self.controller.save)

    def redo(self) -> None:
        duel = self.controller.current
        step_with_warning(self, self.session, duel, redo_batch(duel, now()), "Redo", self.controller.save)

    def rematch(self) -> None:
        self.controller.rematch(self.controller.current)

    def next_fight(self) -> None:
        self.controller.next_fight(self.controller.current)

    def toggle_log(self) -> None:
        self._log_switch.click()

    def write_note(self) -> None:
        self.show_log(True)
        self.log.note.setFocus()

    def free_roll(self) -> None:
        raise NotImplementedError

    def reinforce(self) -> None:
        """Only a party fight takes any."""

    def _chat(self) -> "ChatClipboard":
        from gui.duel.chat_clipboard import ChatClipboard

        self._clipboard = self._clipboard or ChatClipboard(self.controller)
        return self._clipboard

    def copy_for_chat(self) -> None:
        self._chat().copy_next(self.wizard.offer_copy)

    def paste(self) -> None:
        self._chat().paste(self, self.tray.side_in_focus)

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
        open_preview(self, self.session, documents.record_of(self.controller.current, self.session.store.portraits))

    def save_record(self) -> None:
        documents.save(self, self.session, documents.record_of(self.controller.current, self.session.store.portraits))

    def print_record(self) -> None:
        documents.print_out(
            self, self.session, documents.record_of(self.controller.current, self.session.store.portraits)
        )

    def save_duel_file(self) -> None:
        documents.save_duel_file(self, self.session, self.controller.current)
