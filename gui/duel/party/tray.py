"""A party's dice: a line for each fighter who owes some, and one field that types into the marked line."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.duel import pending_roll
from engine.duel.duel import Duel
from engine.duel.named_dice import handed_to_roller, has_name
from engine.errors import DuelSheetError
from engine.presentation.models import Die
from engine.rules.setup import with_side
from engine.words import counted, sentence
from gui.duel.party.table import FighterTable, Line, Throw
from gui.duel.team_colours import team_colours
from gui.duel.tray import DiceField, dice_source, gathered, totals_check
from gui.duel_controller import DuelController
from gui.widgets.key_button import KeyButton
from gui.widgets.keyboard_layouts import key_name
from gui.widgets.layout import Scroll, column, fill, row, stack_if
from gui.widgets.text import problem_label
from gui.widgets.theme import px

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _PartyDiceField(DiceField):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        in_name = has_name(self.text() + event.text())
        if event.key() in _STEPS or (key_name(event) == "M" and not in_name):
            event.ignore()  # these are the round's keys
        else:
            super().keyPressEvent(event)


class PartyTray(QWidget):
    paste_wanted = Signal()
    focus_released = Signal()

    def __init__(self, controller: DuelController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self.asking = False
        self._picked: tuple[object, int] = (None, 0)  # how things stood when the GM marked a line, and whose
        self._table = FighterTable("Dice to roll")
        self._scroll = Scroll(self._table)
        self.field, self._problem, self._totals = _PartyDiceField(""), problem_label(), totals_check(self._session)
        self.monsters = KeyButton("Roll for the monsters", "M", self._roll_monsters)
        self._entry = row((row((self.field, 1), self._totals), 1), self.monsters)
        fill(self, column((self._scroll, 1), self._problem, self._entry, gap=4))
        self._table.picked.connect(self.mark)
        self.field.textEdited.connect(self._typed)
        self.field.submitted.connect(self.submit)
        self.field.roll_wanted.connect(self.roll_all)
        self.field.paste_wanted.connect(self.paste_wanted)
        self.field.left.connect(self.focus_released)

    def arrange(self, *, narrow: bool) -> None:
        stack_if(self._entry, narrow)

    @property
    def _duel(self) -> Duel:
        return self._controller.current

    def _open_sides(self) -> list[int]:
        """Those whose dice may be typed: the players first."""
        duel = self._duel
        open_sides = (who for who in duel.game.sides if not pending_roll.is_settled(duel, who))
        return sorted(open_sides, key=lambda who: duel.game.monsters[who])

    def _missing(self) -> list[int]:
        owed = pending_roll.owed_by(self._duel).owed
        return [who for who in self._open_sides() if len(self._in_hand(who)) < len(owed[who])]

    def side_in_focus(self) -> int:
        """The fighter whom the GM marked, or else the first who still owes dice."""
        standing, who = self._picked
        if who in self._open_sides() and standing == self._standing(who):
            return who
        return next(iter(self._missing() or self._open_sides()), 0)

    def _standing(self, who: int) -> object:
        """A mark lasts while this does. Once a paste fills the line, typing must not go over those dice."""
        return self._duel.id, self._duel.prompt.moment, self._duel.draft.held[who]

    def _in_hand(self, who: int) -> tuple[int, ...]:
        return () if self._fault(who, partly=True) else self._read(who, partly=True)

    def _read(self, who: int, *, partly: bool) -> tuple[int, ...]:
        return pending_roll.dice_in_hand(self._duel, who, totals=self._session.settings.totals, partly=partly)

    def _fault(self, who: int, *, partly: bool) -> str:
        try:
            if self._duel.draft.typing[who]:
                self._read(who, partly=partly)
        except DuelSheetError as error:
            return f"{self._duel.game.names[who]}: {sentence(error.cause)}"
        return ""

    def present(self) -> None:
        """The duel must be waiting for dice."""
        duel, who, totals = self._duel, self.side_in_focus(), self._session.settings.totals
        prompt, colours, name = pending_roll.owed_by(duel), team_colours(duel.game), duel.game.names[who]
        self._table.present([self._line(each, colours[each]) for each in prompt.order if prompt.owed[each]], who)
        if self.field.text() != duel.draft.typing[who]:
            self.field.setText(duel.draft.typing[who])
        count = counted(len(prompt.owed[who]), *(("total",) if totals else ("die", "dice")))
        hints = f"Type {count} for {name}. For someone else, add their name", f"Type {count} for {name}"
        fitting = (hint for hint in hints if self.field.fontMetrics().horizontalAdvance(hint) < self.field.width() - 24)
        self.field.setPlaceholderText(next(fitting, f"Type {count} for the marked fighter"))
        self.field.setAccessibleName(f"{name}'s dice")
        self.field.setEnabled(bool(self._open_sides()))
        self._problem.say("" if has_name(duel.draft.typing[who]) else self._fault(who, partly=True))
        self._totals.setChecked(totals)
        self.monsters.setVisible(any(duel.game.monsters))
        self.monsters.setEnabled(any(duel.game.monsters[each] and self._is_empty(each) for each in self._open_sides()))

    def _is_empty(self, who: int) -> bool:
        return not self._duel.draft.held[who] and not self._duel.draft.typing[who].strip()

    def _line(self, who: int, colour: str) -> Line:
        duel, dice = self._duel, self._in_hand(who)
        prompt = pending_roll.owed_by(duel)
        throws = (*(Throw(Die(each)) for each in dice), *[Throw(None)] * (len(prompt.owed[who]) - len(dice)))
        source = dice_source(dice, not pending_roll.is_settled(duel, who))
        return Line(who, duel.game.names[who], colour, prompt.purposes(who), throws, source)

    def mark(self, who: int) -> None:
        if who in self._open_sides():
            self._picked = self._standing(who), who
            self.present()
            self.field.focus_at_end()
            centre = self._table.centre_of(who)
            self._scroll.ensureVisible(centre.x(), centre.y(), 0, px(16))

    def take_key(self, event: QKeyEvent) -> bool:
        sides = self._open_sides()
        if event.key() in _STEPS and sides:
            self.mark(sides[(sides.index(self.side_in_focus()) + _STEPS[event.key()]) % len(sides)])
        return event.key() in _STEPS

    def resume_typing(self) -> None:
        """Puts the caret back after half-typed dice, so that the next digit may finish a number."""
        typed = [who for who in self._open_sides() if self._duel.draft.typing[who]] if self.asking else []
        if typed:
            self.mark(next((who for who in typed if who in self._missing()), typed[-1]))

    def start_typing(self, text: str) -> None:
        if self._open_sides():
            self.mark(self.side_in_focus())
            self.field.continue_with(text)

    def _typed(self, text: str) -> None:
        who = self.side_in_focus()
        self._picked = self._standing(who), who  # the mark must not move on while a number is half typed
        self._session.attempt(lambda: self._controller.save_draft(typing=with_side(self._duel.draft.typing, who, text)))
        self.present()

    def _hand_over(self) -> bool:
        """Dice with a name after them go to that fighter. False if they cannot."""
        for typed_for in self._open_sides():
            if has_name(self._duel.draft.typing[typed_for]):
                try:
                    duel, who = handed_to_roller(self._duel, typed_for, self._session.settings.nicks)
                except DuelSheetError as error:
                    self.mark(typed_for)
                    self._problem.say(sentence(error.cause))
                    return False
                self._session.attempt(partial(self._controller.save_draft, typing=duel.draft.typing))
                self.mark(who)
        return True

    def _all_in_order(self) -> bool:
        if not self._hand_over():
            return False
        for who in (self.side_in_focus(), *self._open_sides()):
            if fault := self._fault(who, partly=False):
                self.mark(who)
                self._problem.say(fault)
                return False
        return True

    def submit(self) -> None:
        """Enters the roll if it is whole. Otherwise the mark goes to what is missing."""
        if self._all_in_order():
            self._roll(())
            if self.asking and (missing := self._missing()):
                self.mark(missing[0])

    def roll_all(self) -> None:
        if self._all_in_order():
            self._roll(self._duel.game.sides)

    def _roll_monsters(self) -> None:
        self._roll([who for who, monster in enumerate(self._duel.game.monsters) if monster])

    def _roll(self, sides: Collection[int]) -> None:
        rolled = pending_roll.roll_for(self._duel, sides, self._session.dice)
        self._session.attempt(lambda: self._controller.save(gathered(rolled, self._session)))
