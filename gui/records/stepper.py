"""A duel as it stood after any one of its entries. Stepping changes nothing."""

from dataclasses import replace
from functools import partial

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from engine.club.summary import summary_of
from engine.duel.draft import Draft
from engine.duel.duel import Duel
from engine.duel.narration import describe
from engine.storage.portrait_store import PortraitStore
from engine.words import counted, sentence
from gui.duel.beats_view import BeatsView
from gui.duel.cards import CardView
from gui.duel.log_view import LogView
from gui.duel.party.board import Board
from gui.duel.party.table import FighterTable, result_lines
from gui.duel.scenes.cast import cast_of
from gui.duel.verdict_view import VerdictView
from gui.records.labels import dispute
from gui.widgets.controls import Button
from gui.widgets.keys import on_key
from gui.widgets.layout import Panel, Scroll, column, fill, holder, row, stack_if
from gui.widgets.per_fighter import FighterWidgets
from gui.widgets.text import Text
from gui.widgets.theme import px

_Action = QSlider.SliderAction
_STEPS = {
    "First": ("Home", _Action.SliderToMinimum),
    "Previous": ("Left", _Action.SliderSingleStepSub),
    "Next": ("Right", _Action.SliderSingleStepAdd),
    "Last": ("End", _Action.SliderToMaximum),
}


class Stepper(QWidget):
    duel: Duel

    def __init__(self, portraits: PortraitStore) -> None:
        super().__init__()
        self._portraits = portraits
        self._narrow = False
        self._cards = FighterWidgets(row(), CardView)
        self._beats, self._verdict, self._log = BeatsView(), VerdictView(), LogView()
        self._place, self._account = Text("", "caption"), Text("", "sentence")
        self._dispute = Text()
        self._notice = Panel(row(self._dispute), "trouble", (12, 6, 12, 6))
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setAccessibleName("Entry")
        self._slider.valueChanged.connect(self._show_entry)
        self._buttons = [self._step_button(text, *step) for text, step in _STEPS.items()]
        self._board, self._results = Board(), FighterTable("Results")
        told = ((self._beats, 10), self._results, (self._verdict, 10))
        entry = Panel(column(self._place, self._account, *told, None))
        log = Panel(column(Text("Duel log", "caption"), (self._log, 1), gap=6))
        self._below = row((entry, 5), (log, 2))
        self._scroll = Scroll(
            holder(column(self._notice, self._cards.layout, self._board, (self._below, 1))), self._fit
        )
        steps = row(*self._buttons[:2], (self._slider, 1), *self._buttons[2:], gap=6)
        fill(self, column((self._scroll, 1), steps))

    def present(self, duel: Duel) -> None:
        """Opens it at its last entry."""
        self.duel = duel
        self._cards.use(0 if duel.game.is_party else len(duel.game.sides))
        self._board.setVisible(duel.game.is_party)
        self._dispute.setText(dispute(duel, summary_of(duel)))
        self._notice.setVisible(duel.disputed)
        self._slider.blockSignals(True)
        self._slider.setRange(0, len(duel.log))
        self._slider.setValue(len(duel.log))
        self._slider.blockSignals(False)
        self._show_entry(len(duel.log))

    def take_focus(self) -> None:
        self._slider.setFocus()

    def take_keys_of(self, owner: QWidget) -> None:
        """The keys step wherever in `owner` the focus is."""
        bar = self._scroll.verticalScrollBar()
        for key, action in _STEPS.values():
            on_key(owner, key, partial(self._slider.triggerAction, action))
        for key, action in (("PgUp", _Action.SliderPageStepSub), ("PgDown", _Action.SliderPageStepAdd)):
            on_key(owner, key, partial(bar.triggerAction, action))

    def _step_button(self, text: str, key: str, action: QSlider.SliderAction) -> Button:
        button = Button(text, partial(self._slider.triggerAction, action))
        button.setToolTip(f"Key: {key}")
        return button

    def _show_entry(self, number: int) -> None:
        game, total = self.duel.game, len(self.duel.log)
        then = replace(self.duel.cut_to(number), draft=Draft())
        move = then.moves[-1] if then.moves else None
        portraits = self._portraits.of_duel(then)
        for who, card in enumerate(self._cards):
            face = game.card(then.state, who)
            # Where room is short the dice come first; they show their own bonuses.
            card.present(structs.replace(face, stats=()) if self._narrow and move else face, portraits[who])
        self._log.present(then)
        verdict, beats = self._verdict, self._results if game.is_party else self._beats
        shown = {verdict: then.verdict is not None, beats: bool(move and move.passage.beats)}
        for part in (self._verdict, self._beats, self._results):
            part.setVisible(shown.get(part, False))
        if then.verdict:
            verdict.present(then, cast_of(then, portraits))
        if game.is_party:
            self._board.present(then.game, [then.game.card(then.state, who) for who in then.game.sides], portraits)
            self._board.offer((), keys=False)
        if move is None:
            self._place.setText(f"The start · {counted(total, 'entry', 'entries')}")
            self._account.setText("These are the fighters at the start of the duel.")
        else:
            self._place.setText(f"Entry {number:,} of {total:,} · round {move.before.round}")
            self._account.setText("\n".join(move.passage.lines) or sentence(describe(game, move.entry)))
            if game.is_party:
                self._results.present(result_lines(move.game, move.passage))
                if move.passage.stops:  # the table has the rest
                    self._account.setText(move.passage.stops[0].text)
            else:
                self._beats.present(move.passage, cast_of(then, portraits))
        for button, possible in zip(self._buttons, (number > 0,) * 2 + (number < total,) * 2, strict=True):
            if button.hasFocus() and not possible:
                self._slider.setFocus()
            button.setEnabled(possible)

    def _fit(self, narrow: bool) -> None:
        stack_if(self._below, narrow)
        stack_if(self._cards.layout, self.width() < px(560))
        self._below.setStretch(0, 0 if narrow else 5)
        self._log.setMinimumHeight(px(200) if narrow else 0)
        if narrow != self._narrow:
            self._narrow = narrow
            self._show_entry(self._slider.value())
