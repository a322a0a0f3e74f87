"""A pasted stretch of chat, line by line, for the GM to look over and change before any of it is entered."""

from collections import Counter
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from engine.duel.paste.emotes import takes_emotes
from engine.duel.paste.models import NOBODY, Paste, Plan, Row
from engine.duel.paste.names import nicks_after
from engine.duel.paste.playing import plan_paste
from engine.report.chat.roll_commands import COMMANDS
from engine.report.chat.safety import CHATS
from engine.storage.settings_store import Settings
from engine.words import counted, listed, quoted
from gui.duel.choices import press_matching
from gui.duel.paste_list import LineBox, PasteList
from gui.duel.target_keys import target_keys
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets.controls import Check
from gui.widgets.dialogs import Dialog
from gui.widgets.flow import Cell, Flow
from gui.widgets.key_button import KeyButton
from gui.widgets.key_names import with_key_names
from gui.widgets.layout import column, holder
from gui.widgets.progress import in_background
from gui.widgets.text import Text

_LONGEST_NAME = 36


class PasteDialog(Dialog):
    """It holds only the GM's changes. Where each line goes is worked out afresh by the engine after every one."""

    def __init__(self, parent: QWidget, controller: DuelController, paste: Paste, plan: Plan) -> None:
        super().__init__(parent, "Pasted from the chat", "Accept", width=940)
        self._controller, self._paste, self._plan = controller, paste, plan
        self._duel = controller.current
        self.least_height = min(640, 360 + PasteList.row_height * len(plan.rows))
        self.list, self._box = PasteList(self._duel.game), LineBox()
        self._build_buttons()
        self._whole_nick = Check(
            "Press a fighter's number to give them every line from this nickname. The nickname is remembered", True
        )
        self._whole_nick.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves Up and Down with the list
        self._summary, self._warnings = Text("", "muted"), Text("", "accent")
        keys = holder(Flow(*map(Cell, (*self._who_buttons, *self._use_buttons)), gap=6))
        self._choice_keys = Flow(gap=6)
        parts = (
            self._summary,
            self._warnings,
            (self.list, 1),
            self._box,
            keys,
            holder(self._choice_keys),
            self._whole_nick,
        )
        self.add((column(*parts, gap=6), 1))
        self.list.choice_changed.connect(self._follow_row)
        self._box.edited.connect(lambda text: self._change(text=text))
        self._box.left.connect(self.list.setFocus)
        self._show(self._row_to_answer())
        self.list.setFocus()

    def _build_buttons(self) -> None:
        game = self._duel.game
        self._who_buttons = [
            KeyButton(_shortened(game.names[who]), key, partial(self._give_to, who))
            for who, key in enumerate(target_keys(game, tuple(game.sides)))
        ]
        self._who_buttons.append(
            KeyButton("Not a fighter", "N" if game.is_party else "0", partial(self._give_to, NOBODY))
        )
        self._roll = KeyButton("Roll", "R", partial(self._change, use="roll"))
        self._response = KeyButton("Response", "E", partial(self._change, use="emote", opens=False))
        self._attack = KeyButton("Attack", "A", partial(self._change, use="emote", opens=True))
        self._leave_out = KeyButton("Leave out", "L", partial(self._change, use="left_out"))
        self._trim = KeyButton("Edit text", "T", self._edit_text)
        self._use_buttons = [self._roll, self._response, self._attack, self._leave_out, self._trim]
        self._option_buttons: list[KeyButton] = []

    @property
    def _row(self) -> Row:
        return self._plan.rows[max(0, self.list.currentIndex().row())]

    def _row_to_answer(self) -> int | None:
        return next((at for at, row in enumerate(self._plan.rows) if row.needs_answer), None)

    def _show(self, at: int | None) -> None:
        plan = self._plan
        if at is None:
            at = next((at for at, row in enumerate(plan.rows) if row.use != "left_out"), 0)
        scrolled = self.list.verticalScrollBar().value()
        self.list.show_rows(plan.rows, at)
        self.list.verticalScrollBar().setValue(scrolled)
        self.list.scrollTo(self.list.currentIndex())
        self._summary.setText(_summary(plan))
        self._warnings.say("\n".join(plan.warnings))
        self.problem.say(plan.problem)
        self.confirm_button.setEnabled(not plan.problem)

    def _follow_row(self) -> None:
        row, emotes = self._row, takes_emotes(self._plan.duel) or takes_emotes(self._duel)
        line = None if row.place is None else self._paste.lines[row.place]
        is_text = line is not None and not line.faces and line.kind != "unread"
        if not self._box.hasFocus():
            self._box.present(row.text, editable=is_text)
        for button in (*self._who_buttons, *self._use_buttons):
            button.setVisible(line is not None)
            button.setEnabled(line is not None and line.kind != "unread")
        if line:
            self._roll.setEnabled(line.kind not in ("unusable", "unread"))
            self._trim.setEnabled(is_text)
            self._response.present("Response" if emotes else "Emote", "E")
            self._attack.setVisible(emotes)
        self._whole_nick.setVisible(bool(row.nick))
        self._whole_nick.setAccessibleDescription(f"The nickname is {quoted(row.nick)}")
        self._offer_options(row)

    def _offer_options(self, row: Row) -> None:
        for place in range(len(self._option_buttons), len(row.options)):
            self._option_buttons.append(KeyButton("", "", partial(self._choose, place)))
            self._choice_keys.add(Cell(self._option_buttons[-1]))
        for place, button in enumerate(self._option_buttons):
            if place < len(row.options):
                button.present(row.options[place].label, row.options[place].key)
                button.updateGeometry()
            button.setVisible(place < len(row.options))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        buttons = [*self._who_buttons, *self._use_buttons, *self._option_buttons]
        if not press_matching([button for button in buttons if button.isVisible()], event):
            super().keyPressEvent(event)

    def _give_to(self, who: int) -> None:
        row = self._row
        if row.place is not None and row.nick and self._whole_nick.isChecked():
            self._replan(self._paste.with_nick(row.nick, who).with_line(row.place, who=None))
        else:
            self._change(who=who)

    def _change(self, **change: Any) -> None:
        if (place := self._row.place) is not None:
            self._replan(self._paste.with_line(place, **change))

    def _choose(self, place: int) -> None:
        self._replan(self._paste.with_choice(self._row.moment, self._row.options[place].key))

    def _edit_text(self) -> None:
        self._box.setFocus()
        self._box.moveCursor(QTextCursor.MoveOperation.End)

    def _replan(self, paste: Paste) -> None:
        was, nicks = self._row, self._controller.session.settings.nicks

        def replan() -> None:
            work = partial(plan_paste, self._duel, paste, nicks, now())
            # A progress dialog would take the keys from someone who is typing.
            self._plan = work() if self._box.hasFocus() else in_background("Reading the paste", lambda _: work())
            self._paste = paste

        if self._controller.session.attempt(replan):
            rows = enumerate(self._plan.rows)
            same = next((at for at, row in rows if (row.place, row.moment) == (was.place, was.moment)), None)
            moves_on = was.needs_answer and not self._box.hasFocus() and self._row_to_answer() is not None
            self._show(self._row_to_answer() if moves_on else same)

    def submit(self) -> None:
        controller, session = self._controller, self._controller.session
        controller.save(self._plan.duel)
        controller.keep_for_the_choice(self._plan.rest)
        used = (self._paste.lines[row.place] for row in self._plan.rows if row.use == "roll" and row.place is not None)
        sources = [session.settings.dice_source, *(line.source for line in used if line.source in COMMANDS)]
        nicks = nicks_after(session.settings.nicks, self._paste.nicks, self._duel.fighters)
        chat = _chat_to_copy_for(session.settings, sources[-1])
        if chat != session.settings.chat and not controller.is_practice:
            copy = with_key_names("Ctrl+C")
            session.tell(
                f"{copy} now copies for {CHATS[chat].label}. You can change that under Settings › Chat format."
            )
        if not controller.is_practice:
            session.change_settings(nicks=nicks, dice_source=sources[-1], chat=chat)
        if self._plan.rest:
            session.tell("The rest of the paste is shown again once the choice is made.")


def _chat_to_copy_for(settings: Settings, source: str) -> str:
    """The chat that the rolls came from. Only a new source changes it, so that the GM's own pick lasts."""
    return (source != settings.dice_source and COMMANDS[source].chat) or settings.chat


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _summary(plan: Plan) -> str:
    uses = Counter(row.use for row in plan.rows)
    used = [counted(uses[use], use) for use in ("roll", "emote") if uses[use]]
    parts = [f"{listed(used)} will be entered."] if used and not plan.problem else []
    if uses["left_out"]:
        parts.append(f"{counted(uses['left_out'], 'line is', 'lines are')} left out.")
    if plan.rest:
        parts.append(
            f"{counted(uses['waiting'], 'line waits', 'lines wait')} for a choice, which you can make here or "
            "afterwards."
        )
    return " ".join([*parts, "To change a line, pick it with Up or Down and press a key below."])
