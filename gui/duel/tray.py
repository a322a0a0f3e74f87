"""The dice tray: each side's dice, rolled here or typed in from the table."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.duel import pending_roll
from engine.duel.duel import Duel
from engine.duel.named_dice import has_name
from engine.duel.wizard_state import WizardState, last_rolled
from engine.errors import DuelSheetError, MalformedError
from engine.rules.entries import Roll
from engine.rules.prompts import RollPrompt
from engine.rules.setup import with_side
from engine.words import counted, sentence
from gui.duel.dice_row import DiceRow
from gui.duel.free_roll import FreeRoll
from gui.duel_controller import DuelController
from gui.session import Session, now
from gui.widgets import theme
from gui.widgets.controls import ENTER_KEYS, Button, Check, Field
from gui.widgets.drawing import TextStyle, smooth_painter, write
from gui.widgets.flow import Cell, Flow
from gui.widgets.keyboard_layouts import number_character, retyped
from gui.widgets.layout import Panel, column, fill, holder, row, stack_if
from gui.widgets.per_fighter import FighterWidgets
from gui.widgets.text import Text, problem_label, set_tip
from gui.widgets.theme import px


class DiceField(Field):
    undoes_itself = False  # Ctrl+Z does what the Undo button says
    submitted = Signal()
    roll_wanted = Signal()
    paste_wanted = Signal()
    left = Signal()

    def continue_with(self, text: str) -> None:
        """Begins the next number."""
        self.focus_at_end()
        self.insert(text if not self.text() or self.text().endswith(" ") else f" {text}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.submitted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif event.key() == Qt.Key.Key_Space and not self.text().strip():
            if not event.isAutoRepeat():
                self.roll_wanted.emit()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste_wanted.emit()
        elif has_name(self.text()[: self.cursorPosition()]):  # the é of René is no 2
            super().keyPressEvent(event)
        else:
            super().keyPressEvent(retyped(event, number_character(event)))


class _Heading(QWidget):
    """The fighter's whole name, and where their dice came from if there is room for that too."""

    def __init__(self, who: int) -> None:
        super().__init__()
        self._style, self._name, self._source = TextStyle(12, theme.side(who), bold=True), "", ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, name: str, source: str) -> None:
        if (name, source) != (self._name, self._source):
            self._name, self._source = name, source
            self.setAccessibleDescription(f"{name}: {source}" if source else name)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, px(15))

    def paintEvent(self, event: QPaintEvent) -> None:
        line, muted = QRectF(self.rect()), TextStyle(12, "muted")
        with smooth_painter(self) as painter:
            line.setLeft(write(painter, line, self._name, self._style) + px(8))
            if muted.width(self._source) <= line.width():
                write(painter, line, self._source, muted)


class _Side(Panel):
    def __init__(self, who: int) -> None:
        super().__init__(role="well")
        self.heading = _Heading(who)
        self.dice, self.field, self.roll = DiceRow(who), DiceField(""), Button("Roll", role="small")
        self.problem = problem_label()
        self.entry = holder(row((self.field, 1), self.roll, gap=6))
        self._below = row(self.dice, (self.entry, 100), None, gap=6)
        fill(self, column(self.heading, self._below, self.problem, None, gap=0), (10, 3, 8, 2))

    def arrange(self, *, stacked: bool) -> None:
        """Side by side, the entry adds no height, so the tray never jumps."""
        stack_if(self._below, stacked)


class Tray(Panel):
    in_hand_changed = Signal(object)  # each fighter's dice so far, while some are owed
    paste_wanted = Signal()
    focus_released = Signal()

    def __init__(self, controller: DuelController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self.sides = FighterWidgets(row(), self._make_side)
        self._stacked = False
        self.asking = False
        self._totals = totals_check(self._session)
        self.free_roll = FreeRoll(self._session)
        self.free_roll.left.connect(self.focus_released)
        head = Flow(
            Text("Dice tray", "caption", wrap=False), self._totals, Cell(self.free_roll, 130, grows=True), gap=16
        )
        self.wells = holder(self.sides.layout)
        fill(self, column(head, self.wells, gap=4), (14, 5, 10, 7))

    def _make_side(self, who: int) -> _Side:
        side = _Side(who)
        side.arrange(stacked=self._stacked)
        side.field.textEdited.connect(partial(self._typed, who))
        side.field.submitted.connect(partial(self._submit, who))
        side.field.roll_wanted.connect(self.roll_all)
        side.field.paste_wanted.connect(self.paste_wanted)
        side.field.left.connect(self.focus_released)
        side.roll.clicked.connect(lambda: self._roll([who]))
        return side

    def arrange(self, width: int) -> None:
        """For a page of that width."""
        self._stacked = width < px(335) * len(self.sides)
        for side in self.sides:
            side.arrange(stacked=self._stacked)
            side.dice.make_room_for(max(1, (6 if width < px(480) * len(self.sides) else 8) // len(self.sides)))

    @property
    def _duel(self) -> Duel:
        return self._controller.current

    @property
    def _takes_totals(self) -> bool:
        sheet = self._duel.game.metadata.character_sheet
        return bool(sheet and sheet.adds_bonus_to_each_die)

    def present(self, position: WizardState) -> None:
        duel = position.duel
        self.asking = position.stop is None and isinstance(duel.prompt, RollPrompt)
        self._totals.setChecked(self._session.settings.totals)
        self._totals.setVisible(self._takes_totals)
        move = last_rolled(duel)
        last = move.entry if move and isinstance(move.entry, Roll) else Roll(((),) * len(self.sides))
        faces = move.prompt.die.sides if move and not self.asking and isinstance(move.prompt, RollPrompt) else 0
        for who, side in enumerate(self.sides):
            name = duel.game.names[who]
            side.entry.setVisible(self.asking and not pending_roll.is_settled(duel, who))
            if self.asking:
                self._present_asking(who)
                continue
            side.problem.say("")
            side.dice.present(name, last.dice[who], faces)
            side.heading.present(name, dice_source(last.dice[who], last.typed[who]))
        if self.asking:
            self._tell_in_hand()

    def _tell_in_hand(self) -> None:
        self.in_hand_changed.emit([side.dice.naturals for side in self.sides])

    def _present_asking(self, who: int) -> None:
        duel, side = self._duel, self.sides[who]
        name, count = duel.game.names[who], pending_roll.owed_by(duel).counts[who]
        if side.field.text() != duel.draft.typing[who]:
            side.field.setText(duel.draft.typing[who])
        kind = ("total",) if self._session.settings.totals and self._takes_totals else ("die", "dice")
        side.field.setPlaceholderText(f"Type {counted(count, *kind)}")
        side.field.setAccessibleName(f"{name}'s dice")
        side.roll.setAccessibleName(f"Roll for {name}")
        side.roll.setEnabled(not duel.draft.typing[who].strip() and not duel.draft.held[who])
        dice = self._check(who, partly=True) or ()
        side.dice.present(name, dice, pending_roll.owed_by(duel).die.sides, count)
        side.heading.present(
            name, dice_source(dice, not pending_roll.is_settled(duel, who)) or ("to roll" if count else "no roll")
        )

    def _check(self, who: int, *, partly: bool) -> tuple[int, ...] | None:
        """This side's dice so far. If the typing is wrong it is flagged in place, and there are none."""
        try:
            dice = pending_roll.dice_in_hand(self._duel, who, totals=self._session.settings.totals, partly=partly)
        except DuelSheetError as error:
            self.sides[who].problem.say(sentence(error.cause))
            return None
        self.sides[who].problem.say("")
        return dice

    def side_in_focus(self) -> int:
        """The side whose field has the focus, or else the first that still owes dice."""
        duel = self._duel
        open_sides = [who for who in pending_roll.owed_by(duel).order if not pending_roll.is_settled(duel, who)]
        focused = [who for who in open_sides if self.sides[who].field.hasFocus()]
        wanting = [who for who in open_sides if len(self.in_hand(who)) < pending_roll.owed_by(duel).counts[who]]
        return next(iter([*focused, *wanting, *open_sides]), 0)

    def in_hand(self, who: int) -> tuple[int, ...]:
        try:
            return pending_roll.dice_in_hand(self._duel, who, totals=self._session.settings.totals, partly=True)
        except MalformedError:
            return ()

    def resume_typing(self) -> None:
        """Puts the caret back after half-typed dice, so that the next digit may finish a number."""
        typed = [
            who for who in range(len(self.sides)) if self.sides[who].entry.isVisible() and self.sides[who].field.text()
        ]
        if self.asking and typed:
            self.sides[self.side_in_focus() if len(typed) > 1 else typed[0]].field.focus_at_end()

    def start_typing(self, text: str) -> None:
        self.sides[self.side_in_focus()].field.continue_with(text)

    def roll_all(self) -> None:
        if self._all_in_order():
            self._roll(self._duel.game.sides)

    def submit(self) -> None:
        """Enters the roll if it is whole. Otherwise the focus goes to what is missing."""
        if self._all_in_order():
            self._roll(())
            self._focus_missing()

    def _submit(self, who: int) -> None:
        if self._check(who, partly=False) is not None:
            self.submit()

    def _all_in_order(self) -> bool:
        wrong = [who for who in range(len(self.sides)) if self._check(who, partly=False) is None]
        if wrong:
            self.sides[wrong[0]].field.setFocus()
        return not wrong

    def _focus_missing(self) -> None:
        order = pending_roll.owed_by(self._duel).order if self.asking else ()
        missing = [who for who in order if not pending_roll.is_settled(self._duel, who) and not self.in_hand(who)]
        if missing:
            self.sides[missing[0]].field.setFocus()

    def _typed(self, who: int, text: str) -> None:
        self._session.attempt(lambda: self._controller.save_draft(typing=with_side(self._duel.draft.typing, who, text)))
        self._present_asking(who)
        self._tell_in_hand()

    def _roll(self, sides: Collection[int]) -> None:
        before = self._duel
        rolled = pending_roll.roll_for(before, sides, self._session.dice)
        saved = self._session.attempt(lambda: self._controller.save(gathered(rolled, self._session)))
        if saved and self._session.settings.tumble:
            for who in range(len(self.sides)):
                if rolled.draft.held[who] != before.draft.held[who]:
                    self.sides[who].dice.tumble()


def gathered(duel: Duel, session: Session) -> Duel:
    """`duel` with the roll entered, if the dice in hand make it whole."""
    try:
        return pending_roll.entered_if_whole(duel, now(), totals=session.settings.totals)
    except MalformedError:
        return duel  # another side's typing is wrong, and is flagged there


def totals_check(session: Session) -> Check:
    check = Check("Type dice as totals")
    check.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_tip(check, "When this is ticked, type each die with its bonus already added. Press F8 to turn it on or off.")
    check.clicked.connect(lambda on: session.change_settings(totals=on))
    return check


def dice_source(dice: tuple[int, ...], typed: bool) -> str:
    return "" if not dice else "typed or pasted" if typed else "rolled by the app"
