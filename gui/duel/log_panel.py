"""The log beside the wizard, with what was set aside and a line for notes."""

from PySide6.QtCore import Signal

from engine.duel.corrections import waiting_entries
from engine.duel.duel import Duel
from engine.duel.narration import describe
from engine.words import counted
from gui.duel.log_view import LogView
from gui.duel.note_field import NoteField
from gui.duel_controller import DuelController
from gui.widgets.controls import Button, Choice
from gui.widgets.layout import Panel, column, fill, row, stack_if
from gui.widgets.text import Text
from gui.widgets.theme import px


class LogPanel(Panel):
    correction_wanted = Signal(int)  # the entry's place in the log; -1 for the latest
    amendments_wanted = Signal()
    focus_released = Signal()

    def __init__(self, controller: DuelController) -> None:
        super().__init__()
        self._controller = controller
        self._names: tuple[str, ...] = ()
        self.view = LogView()
        self._correct = Button("Correct…", lambda: self.correction_wanted.emit(-1), "small")
        self._amendments = Button("", self.amendments_wanted.emit, "small")
        self._set_aside = Text("", "problem")
        self._speaker = Choice[int | None]("Who the emote or note is from", {None: "GM"})
        self._speaker.setMinimumContentsLength(4)
        self.note = NoteField(controller, "note", "Emote or note", "Emote or note")
        head = row(Text("Duel log", "caption", wrap=False), None, self._correct)
        writing = row(self._speaker, (self.note, 1), gap=6)
        # A fighter's name needs the line to itself.
        self._speaker.currentIndexChanged.connect(lambda place: stack_if(writing, place > 0))
        self._writing = writing
        fill(self, column(head, (self.view, 1), self._set_aside, self._amendments, writing, gap=6), (14, 10, 12, 12))
        self.view.entry_picked.connect(self.correction_wanted)
        self.note.submitted.connect(self._add_note)
        self.note.left.connect(self.focus_released)

    def present(self, duel: Duel) -> None:
        self.view.present(duel)
        self.note.follow()
        self._correct.setEnabled(bool(duel.log))
        if self._names != duel.game.names:
            self._names = duel.game.names
            self._speaker.offer({None: "GM", **dict(enumerate(self._names))})
            self._speaker.view().setMinimumWidth(self._speaker.view().sizeHintForColumn(0) + px(24))
            stack_if(self._writing, False)
        waiting = waiting_entries(duel)
        listed = "; ".join(describe(duel.game, item.entry) for item in waiting[:2])
        self._set_aside.say(f"{len(waiting):,} set aside: {listed}{'; …' * (len(waiting) > 2)}" if waiting else "")
        self._amendments.setText(f"Show {counted(len(duel.amendments), 'correction')}…")
        self._amendments.setVisible(bool(duel.amendments))

    def _add_note(self) -> None:
        if self._controller.session.attempt(lambda: self.note.enter(self._speaker.value)):
            self.focus_released.emit()
