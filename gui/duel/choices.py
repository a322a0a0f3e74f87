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
from gui.duel.target_keys import target_keys
from gui.widgets.key_button import KeyButton, OptionButton
from gui.widgets.keyboard_layouts import key_name
from gui.widgets.layout import column, discard, fill, holder, row
from gui.widgets.text import Text
from gui.widgets.theme import px


class Choices(QWidget):
    chosen = Signal(object)  # a Choose
    list_changed = Signal()  # the GM has opened or closed a list of spells or of targets

    def __init__(self, columns: int = 3) -> None:
        super().__init__()
        self._columns, self._across = columns, 0
        self._zoom = 1.0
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

    def set_columns(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            if self._duel:
                self._show()

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._fit_buttons()

    @property
    def has_list_open(self) -> bool:
        return bool(self._open or self._aiming)

    @property
    def is_aiming(self) -> bool:
        return self._aiming is not None

    @property
    def targets(self) -> tuple[int, ...]:
        """Those whom `aim_at` takes now."""
        aimed = self._aimed
        return aimed[1] if aimed else ()

    @property
    def _aimed(self) -> tuple[Choose, tuple[int, ...]] | None:
        """The choice that lacks only its target. With no list open, that is the first on offer that takes one."""
        if self.has_list_open:
            return self._aiming
        option = next((option for option in self._options if option.targets and not option.barred), None)
        return (Choose(self._who, option.action, option.using), option.targets) if option else None

    def aim_at(self, who: int) -> None:
        assert self._aimed
        self.chosen.emit(replace(self._aimed[0], target=who))

    def ask_for_target(self, choice: Choose, targets: tuple[int, ...]) -> None:
        self._aiming = choice, targets
        self._show()
        self.list_changed.emit()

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
            targets = self._aiming[1]
            cards = zip((game.card(state, who) for who in targets), target_keys(game, targets), strict=True)
            rows = [(card.name, key, f"{figure(card.score)} {card.unit}", "", "") for card, key in cards]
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
        self._list_bar.setVisible(self.has_list_open)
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
        for button in shown:
            button.zoom = self._zoom if len(shown) <= 2 * self._across else 1  # a long list needs the room
        height = max(
            (button.height_needed(max(px(90), self.width() // self._across - 6)) for button in shown), default=0
        )
        for button in shown:
            button.setFixedHeight(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_buttons()

    def _make_buttons(self, count: int) -> None:
        across = min(self._columns, 3) if self.has_list_open else self._columns  # names need the room
        if across != self._across:
            discard(*self._buttons)
            self._buttons, self._across = [], across
            for place in range(max(across, self._grid.columnCount())):
                self._grid.setColumnStretch(place, int(place < across))
        for place in range(len(self._buttons), count):
            self._buttons.append(OptionButton(partial(self._press, place)))
            self._grid.addWidget(self._buttons[-1], *divmod(place, across))

    def _picked_text(self) -> str:
        if not self._picked:
            return "Pick one for each roll, in order. You can pick the same one more than once."
        names = ", ".join(pick.name for pick in self._picked)
        return f"{names} ({len(self._picked)} of {self._picked[0].most}). Backspace removes the last one."

    def _bar_to(self, pick: Pick) -> str:
        if pick.barred or not self._picked or not self._duel:
            return pick.barred
        if len(self._picked) >= self._picked[0].most:
            return "no rolls are left in this round"
        if pick.action != self._picked[0].action:
            return "only one kind of action per round (ruling)"
        try:
            target = next(iter(self._targets_of_picks()), None)
            self._duel.played([replace(self._choice([*self._picked, pick]), target=target)])
        except DuelSheetError as error:
            return error.cause
        return ""

    def _choice(self, picks: list[Pick]) -> Choose:
        return Choose(self._who, picks[0].action, tuple(pick.name for pick in picks))

    def _press(self, place: int) -> None:
        if self._aiming:
            self.aim_at(self._aiming[1][place])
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
        self.list_changed.emit()

    def _close_list(self) -> None:
        self._open, self._picked, self._aiming = None, [], None
        self._show()
        self.list_changed.emit()

    def _declare_picks(self) -> None:
        self._aim(self._choice(self._picked), self._targets_of_picks())

    def _targets_of_picks(self) -> tuple[int, ...]:
        own = next((pick.targets for pick in self._picked if pick.targets), ())
        return own or (self._open.targets if self._open else ())

    def _aim(self, choice: Choose, targets: tuple[int, ...]) -> None:
        if len(targets) > 1:
            self.ask_for_target(choice, targets)
        else:
            self.chosen.emit(replace(choice, target=next(iter(targets), None)))


def _digit(place: int) -> str:
    return str(place + 1) if place < 9 else ""


def press_matching(buttons: list[KeyButton], event: QKeyEvent) -> bool:
    """Clicks the button whose key this is. Gives whether there was one."""
    name = key_name(event)
    button = next((button for button in buttons if name and button.key == name), None)
    # A key held down must not run through the round.
    if button and not event.isAutoRepeat():
        button.click()
    return button is not None
