"""A fighter's choices as keyed buttons, and the list that "Spells…" opens."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from engine.duel.duel import Duel
from engine.errors import DuelSheetError
from engine.rules.entries import Choose
from engine.rules.prompts import ChoosePrompt, Option, Pick
from engine.words import figure, sentence
from gui.widgets.controls import ENTER_KEYS
from gui.widgets.key_button import KeyButton, OptionButton
from gui.widgets.layout import column, fill, holder, row
from gui.widgets.text import Text
from gui.widgets.theme import px

COLUMNS = 3


class Choices(QWidget):
    chosen = Signal(object)  # a Choose

    def __init__(self) -> None:
        super().__init__()
        self._duel: Duel | None = None
        self._odds: Mapping[str, str] = {}
        self._options: tuple[Option, ...] = ()
        self._open: Option | None = None  # the option whose list is showing
        self._picked: list[Pick] = []
        self._aiming: tuple[Choose, tuple[int, ...]] | None = (
            None  # a choice that lacks only its target, and the targets
        )
        self._buttons: list[OptionButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(8)
        for place in range(COLUMNS):
            self._grid.setColumnStretch(place, 1)
        self._summary = Text()
        self._back = KeyButton("Back", "Esc", self._close_list)
        self._declare = KeyButton("Declare", "Enter", self._declare_picks, primary=True)
        self._list_bar = holder(row((self._summary, 1), self._back, self._declare))
        fill(self, column(self._list_bar, self._grid, gap=8))

    def present(self, duel: Duel, odds: Mapping[str, str]) -> None:
        """`duel` must be waiting for a choice."""
        assert isinstance(duel.prompt, ChoosePrompt)
        if self._duel is None or duel.state is not self._duel.state:
            self._open, self._picked, self._aiming = None, [], None
        self._duel, self._odds, self._options = duel, odds, duel.prompt.options()
        self._who = duel.prompt.who
        self._show()

    def offered(self) -> list[KeyButton]:
        return [button for button in (*self._buttons, self._back, self._declare) if button.isVisibleTo(self)]

    def take_key(self, event: QKeyEvent) -> bool:
        if self._open and not self._aiming and event.key() == Qt.Key.Key_Backspace:
            del self._picked[-1:]
            self._show()
            return True
        return press_matching(self.offered(), event)

    def _show(self) -> None:
        if self._aiming and self._duel:
            game, state = self._duel.game, self._duel.state
            cards = [game.card(state, who) for who in self._aiming[1]]
            rows = [
                (card.name, _digit(at), f"{figure(card.score)} {card.unit}", "", "") for at, card in enumerate(cards)
            ]
            self._summary.setText("Who is the target?")
        elif self._open:
            picks = self._open.picks
            rows = [
                (pick.name, _digit(place), pick.detail, self._bar_to(pick), pick.odds_key)
                for place, pick in enumerate(picks)
            ]
            self._summary.setText(self._picked_text())
            self._declare.setEnabled(bool(self._picked))
        else:
            rows = [(option.label, option.key, option.detail, option.barred, option.key) for option in self._options]
        self._list_bar.setVisible(bool(self._open or self._aiming))
        self._declare.setVisible(not self._aiming)
        self._make_buttons(len(rows))
        for button, (label, key, detail, barred, odds_key) in zip(self._buttons, rows, strict=False):
            lines = [sentence(barred)] if barred else [detail, self._odds.get(odds_key, "")]
            button.present(label, key, "\n".join(filter(None, lines)))
            button.setEnabled(not barred)
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(rows))
        self._fit_buttons()

    def _fit_buttons(self) -> None:
        shown = [button for button in self._buttons if button.isVisibleTo(self)]
        height = max((button.height_needed(max(px(90), self.width() // COLUMNS - 6)) for button in shown), default=0)
        for button in shown:
            button.setFixedHeight(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_buttons()

    def _make_buttons(self, count: int) -> None:
        for place in range(len(self._buttons), count):
            self._buttons.append(OptionButton(partial(self._press, place)))
            self._grid.addWidget(self._buttons[-1], *divmod(place, COLUMNS))

    def _picked_text(self) -> str:
        if not self._picked:
            return "Pick one for each roll, in order. The same one may be picked again."
        names = ", ".join(pick.name for pick in self._picked)
        return f"{names} ({len(self._picked)} of {self._picked[0].most}). Backspace takes the last one back."

    def _bar_to(self, pick: Pick) -> str:
        if pick.barred or not self._picked or not self._duel:
            return pick.barred
        if len(self._picked) >= self._picked[0].most:
            return "the round is full"
        if pick.action != self._picked[0].action:
            return "one kind of action a round (ruling)"
        try:
            target = next(iter(self._open.targets), None) if self._open else None
            self._duel.played([replace(self._choice([*self._picked, pick]), target=target)])
        except DuelSheetError as error:
            return error.cause
        return ""

    def _choice(self, picks: list[Pick]) -> Choose:
        return Choose(self._who, picks[0].action, tuple(pick.name for pick in picks))

    def _press(self, place: int) -> None:
        if self._aiming:
            self.chosen.emit(replace(self._aiming[0], target=self._aiming[1][place]))
            return
        if self._open:
            self._picked.append(self._open.picks[place])
        elif self._options[place].picks:
            self._open = self._options[place]
        else:
            option = self._options[place]
            self._aim(Choose(self._who, option.action, option.using), option.targets)
            return
        self._show()

    def _close_list(self) -> None:
        self._open, self._picked, self._aiming = None, [], None
        self._show()

    def _declare_picks(self) -> None:
        self._aim(self._choice(self._picked), self._open.targets if self._open else ())

    def _aim(self, choice: Choose, targets: tuple[int, ...]) -> None:
        if len(targets) > 1:
            self._aiming = choice, targets
            self._show()
        else:
            self.chosen.emit(replace(choice, target=next(iter(targets), None)))


def _digit(place: int) -> str:
    return str(place + 1) if place < 9 else ""


def press_matching(buttons: list[KeyButton], event: QKeyEvent) -> bool:
    """Clicks the button whose key this is. Gives whether there was one."""
    modifiers = Qt.KeyboardModifier
    if event.modifiers() & (modifiers.ControlModifier | modifiers.AltModifier | modifiers.MetaModifier):
        return False
    named = {**dict.fromkeys(ENTER_KEYS, "Enter"), Qt.Key.Key_Space: "Space", Qt.Key.Key_Escape: "Esc"}
    name = next((name for key, name in named.items() if key == event.key()), event.text().upper())
    button = next((button for button in buttons if name and button.key == name), None)
    # A key held down must not run through the round.
    if button and not event.isAutoRepeat():
        button.click()
    return button is not None
