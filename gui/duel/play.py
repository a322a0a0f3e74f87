"""A duel in play: the cards, the wizard, the tray and the log."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.duel.duel import Duel
from engine.duel.wizard_state import WizardState
from gui.duel.cards import CardView
from gui.duel.choices import press_matching
from gui.duel.forecast_line import ForecastLine
from gui.duel.play_base import BasePlay
from gui.duel.tray import Tray
from gui.duel.wizard import Wizard
from gui.duel_controller import DuelController
from gui.season.tournament_duels import tournaments_by_duel
from gui.widgets.layout import column, holder, row, stack_if
from gui.widgets.per_fighter import FighterWidgets
from gui.widgets.theme import px

if TYPE_CHECKING:
    from gui.duel.next_match import NextMatchBar


class PlayView(BasePlay):
    wizard: Wizard
    tray: Tray
    _height_for_tray, _is_over = 0, False

    def __init__(self, controller: DuelController) -> None:
        super().__init__(controller)
        self.setAccessibleName("Duel in play")
        self._cards, self._forecast = FighterWidgets(row(), CardView), ForecastLine()
        self.wizard, self.tray = Wizard(controller, self.ending_buttons), Tray(controller)
        self._round_parts = column(self.bring_back_notice, (self.wizard, 1), self.tray, gap=8)
        self._round, self._side = holder(self._round_parts), self.log
        self._next_match: NextMatchBar | None = None  # made for the first duel of a tournament
        halves = row((self._round, 73), (self.log, 27))
        self.lay_out(column(self.head, self._cards.layout, self._forecast, (halves, 1), gap=8))
        self.wizard.roll_wanted.connect(self.tray.roll_all)
        self.tray.in_hand_changed.connect(self.wizard.show_roll)
        self.wizard.copy_wanted.connect(self.copy_for_chat)
        self.wizard.chose.connect(lambda: self.session.attempt(self._go_on_with_the_paste))
        for field in (self.tray, self.wizard.emote):
            field.paste_wanted.connect(lambda: self.session.attempt(self.paste))
        for part in (self.wizard, self.tray):
            part.focus_released.connect(self.setFocus)

    def _fit(self, narrow: bool) -> None:
        self.tray.arrange(self.width())
        stack_if(self._cards.layout, self.width() < px(300) * len(self._cards))
        super()._fit(narrow)

    def _arrange(self) -> None:
        super()._arrange()
        self._fit_tray()

    def _fit_tray(self) -> None:
        """The results show the same dice, so where room is short the tray shows them only while they are owed."""
        roomy = not self._narrow and self.height() >= px(self._height_for_tray)
        self.tray.wells.setVisible(self.tray.asking or (roomy and not self._is_over))

    def _keep_step_in_sight(self) -> None:
        """Where large text makes the page scroll, the cards give way to what the GM must do now."""
        if self.tray.asking:
            self._scroll.verticalScrollBar().setValue(self._scroll.verticalScrollBar().maximum())
        else:
            self._scroll_to(self.wizard)

    def _make_room_for(self, fighters: int) -> None:
        if self._cards.use(fighters):
            self.tray.sides.use(fighters)
            self._fit(self._narrow)
            holders = (self._round, *self._round.findChildren(QWidget))
            self._changing[1:] = filter(None, (widget.layout() for widget in holders))

    def _present(self, position: WizardState) -> None:
        portraits = self.session.store.portraits.of_duel(position.duel)
        for view, card, portrait in zip(self._cards, position.cards, portraits, strict=True):
            view.present(card, portrait)
        self.wizard.present(position)
        self.tray.present(position)
        beats = position.passage.beats if position.passage else ()
        self._height_for_tray = 690 if len(beats) > 4 else 620
        self._is_over = position.step == len(position.steps) and not position.stop
        self._fit_tray()
        super()._present(position)
        duel, settings = position.duel, self.session.settings
        between_rounds = not (position.stop and position.stop.shows_beats) and not duel.state.decision
        self._forecast.present(duel if settings.odds and between_rounds else None, settings.tactics)

    def _present_match(self, duel: Duel, finished: bool) -> tuple[str, ...]:
        tournament = tournaments_by_duel(self.session).get(duel.id)
        if tournament and self._next_match is None:
            from gui.duel.next_match import NextMatchBar

            self._next_match = NextMatchBar(self.controller)
            self._round_parts.addWidget(self._next_match)
        return self._next_match.present(tournament, duel.id, finished=finished) if self._next_match else ()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self._next_match and press_matching(self._next_match.offered(), event)):
            super().keyPressEvent(event)

    def write_note(self) -> None:
        if self.wizard.emote.isVisible():
            self.wizard.emote.setFocus()
        else:
            super().write_note()

    def free_roll(self) -> None:
        self.show_log(False)
        self.tray.free_roll.setFocus()

    def paste(self) -> None:
        self._chat().paste(self, self.tray.side_in_focus, self.wizard.emote)

    def _go_on_with_the_paste(self) -> None:
        if rest := self.controller.paste_after_the_choice():
            self._chat().preview(self, rest)
