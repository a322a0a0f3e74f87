"""Correcting an earlier entry, and what has been corrected so far."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QSizePolicy, QWidget

from engine.dice.typed import read_typed
from engine.duel.corrections import Correction, bring_back, can_bring_back, correct_entry, retyped
from engine.duel.duel import Move
from engine.duel.narration import describe, describe_set_aside
from engine.errors import IllegalError, MalformedError
from engine.rules.entries import Choose, Entry, Roll
from engine.rules.prompts import RollPrompt
from gui.duel.choices import Choices
from gui.duel.correction_dialog import CorrectionDialog
from gui.duel.team_colours import team_colours
from gui.duel_controller import DuelController
from gui.widgets.controls import Check, Field
from gui.widgets.dialogs import Dialog, part_height
from gui.widgets.fitting import wrap_rows
from gui.widgets.flow import Cell, Flow
from gui.widgets.keyboard_layouts import key_name
from gui.widgets.layout import column, holder
from gui.widgets.progress import in_background
from gui.widgets.screen_text import for_screen, screen_line
from gui.widgets.text import Text

_MOST_WRAPPED = 1000  # entries; to measure more would hold the dialog up


class _EntryList(QListWidget):
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if len(name := key_name(event)) == 1 and name.isalnum():
            event.ignore()  # letters and digits pick a new declaration, as they do in the wizard
        else:
            super().keyPressEvent(event)


def _label(move: Move) -> str:
    heading = move.passage.heading or f"Round {move.before.round}"
    return screen_line(f"{heading} · {describe(move.game, move.entry)[:200]}")


class EntryCorrectionDialog(CorrectionDialog):
    def __init__(self, parent: QWidget, controller: DuelController, place: int) -> None:
        moves = controller.current.moves
        labels = in_background("Listing the entries", lambda _: [_label(move) for move in moves])
        super().__init__(parent, controller, "Correct an entry")
        game = self.duel.game
        self._choice: Choose | None = None
        self._entries = _EntryList()
        self._entries.setAccessibleName("Entries")
        if len(labels) <= _MOST_WRAPPED:
            wrap_rows(self._entries)
        else:
            self._entries.setUniformItemSizes(True)
        self._entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._entries.setMinimumHeight(part_height(self, 96, 0.14))
        self._entries.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._entries.addItems(labels)
        self._fields = [Field(f"{game.names[who]}'s dice") for who in game.sides]
        what, colours = "" if game.is_party else "'s dice, without bonuses", team_colours(game)
        self._sides = [
            holder(column(None, Text(f"{game.names[who]}{what}", colours[who]), self._fields[who], gap=3))
            for who in game.sides
        ]
        self._choices = Choices()
        self._take_out = Check("Remove this entry")
        sides = holder(Flow(*(Cell(side, 236, grows=not game.is_party) for side in self._sides)))
        self.add((self._entries, 1), sides, self._choices, self._take_out)
        self._entries.currentRowChanged.connect(self._pick)
        self._choices.chosen.connect(self._choose)
        self._take_out.toggled.connect(self.review)
        for field in self._fields:
            field.textEdited.connect(self.review)
        self._entries.setCurrentRow(place % len(self.duel.log))
        self._entries.setFocus()

    @property
    def _place(self) -> int:
        return self._entries.currentRow()

    def _pick(self) -> None:
        entry = self.duel.log[self._place]
        self._choice = None
        for who in self.duel.game.sides:
            dice = entry.dice[who] if isinstance(entry, Roll) and who < len(entry.dice) else ()
            self._fields[who].setText(" ".join(map(str, dice)))
            self._sides[who].setVisible(bool(dice))
        if isinstance(entry, Choose):
            self._choices.present(self.duel.cut_to(self._place), {})
        self._choices.setVisible(isinstance(entry, Choose))
        self._take_out.setVisible(not isinstance(entry, Roll | Choose))
        self._take_out.setChecked(False)
        self.review()

    def _choose(self, choice: Choose) -> None:
        self._choice = choice
        self.review()
        self.reason.setFocus()

    def correction(self) -> Correction:
        old = self.duel.log[self._place]
        new: Entry | None = self._retyped(old) if isinstance(old, Roll) else self._choice or old
        if self._take_out.isChecked():
            new = None
        if new == old:
            raise IllegalError("select the entry that is wrong, then correct it above")
        return self.worked_out(partial(correct_entry, self.duel, self._place, new))

    def _retyped(self, old: Roll) -> Roll:
        prompt = self.duel.moves[self._place].prompt
        assert isinstance(prompt, RollPrompt)
        sides = []
        for who in range(len(old.dice)):
            try:
                sides.append(read_typed(self._fields[who].text(), prompt.die, prompt.bonuses(who)))
            except MalformedError as error:
                raise MalformedError(f"{self.duel.game.names[who]}: {error.cause}") from None
        return retyped(old, tuple(sides))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.reason.hasFocus() or not (self._choices.isVisible() and self._choices.take_key(event)):
            super().keyPressEvent(event)


class BringBackDialog(CorrectionDialog):
    def __init__(self, parent: QWidget, controller: DuelController) -> None:
        super().__init__(parent, controller, "Restore entries", width=560)
        self.least_height = 0
        self.add(Text("A correction set these entries aside. They now fit the duel again."), None)
        self.reason.setText("They fit again")
        self.review()

    def correction(self) -> Correction:
        return self.worked_out(partial(bring_back, self.duel))


class AmendmentsDialog(Dialog):
    def __init__(self, parent: QWidget, controller: DuelController) -> None:
        duel = controller.current
        super().__init__(parent, "Corrections", "Restore…" if can_bring_back(duel) else "", "Close", 640)
        self.least_height = 440
        self._owner, self._controller = parent, controller
        paragraphs = []
        for amendment in duel.amendments:
            lines = [f"Round {amendment.round}: {amendment.text}"]
            lines += [f"Reason: {amendment.reason}"] if amendment.reason else []
            lines += [f"    Set aside: {describe_set_aside(duel.game, item)}" for item in amendment.set_aside]
            paragraphs.append(for_screen("\n".join(lines)))
        text = QPlainTextEdit("\n\n".join(paragraphs) or "Nothing has been corrected in this duel.", readOnly=True)
        text.setAccessibleName("Corrections")
        self.add((text, 1))

    def accept(self) -> None:
        super().accept()
        BringBackDialog(self._owner, self._controller).open()
