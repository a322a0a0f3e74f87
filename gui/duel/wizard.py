"""The round wizard: a view of the duel's prompt, and of how far the GM has read."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.club.summary import summary_of
from engine.duel.duel import Duel
from engine.duel.pending_roll import owed_by
from engine.duel.wizard_state import WizardState, emotes_given, last_rolled, next_stop, to_next_stop, wizard_state
from engine.presentation.models import Passage, Stop
from engine.rules.entries import Choose
from engine.rules.prompts import ChoosePrompt, RollPrompt
from gui.duel.beats_view import BeatsView
from gui.duel.choices import Choices, press_matching
from gui.duel.note_field import NoteField
from gui.duel.quick_pace import QuickPace
from gui.duel.scenes.blocks import Stack
from gui.duel.scenes.cast import Cast, gm_cast
from gui.duel.scenes.steps import announcement, roll_scene, stop_scene
from gui.duel.scenes.view import SceneView
from gui.duel.step_bar import StepBar
from gui.duel.verdict_view import VerdictView
from gui.duel_controller import DuelController
from gui.widgets.key_button import KeyButton
from gui.widgets.layout import Panel, column, fill, holder, row, stack_if
from gui.widgets.text import Text
from gui.widgets.theme import px


class Wizard(Panel):
    roll_wanted = Signal()
    copy_wanted = Signal()
    chose = Signal()
    focus_released = Signal()

    def __init__(self, controller: DuelController, ending_buttons: QWidget) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self.step_bar = StepBar()
        self._scene, self._pace = SceneView(), QuickPace(self._session)
        self._choices, self._beats, self._verdict = Choices(), BeatsView(), VerdictView()
        self._paid_before = Text("", "accent")
        self._ending_buttons = ending_buttons
        self._sentence = Text("", "sentence")
        self.emote = NoteField(controller, "emote", "Emote")
        self._copy = KeyButton("Copy for chat", "Ctrl+C", self.copy_wanted.emit)
        self._next = KeyButton("", "", self._go_on, primary=True)
        parts = column((self._scene, 1), self._choices, (self._beats, 1), (self._verdict, 1), self._paid_before, gap=6)
        said, buttons = row((self._sentence, 1000), self._pace, None, gap=0), row(None, self._copy, self._next, gap=6)
        self._foot = row((said, 100), (ending_buttons, 10_000), buttons, gap=6)
        footer = holder(column(self.emote, self._foot, gap=6), (16, 4, 10, 8))
        fill(self, column(self.step_bar, (holder(parts, (10, 4, 10, 2)), 1), footer, gap=0))
        self._choices.chosen.connect(self._declare)
        self.emote.submitted.connect(self._go_on)
        self.emote.left.connect(self.focus_released)

    def resizeEvent(self, event: QResizeEvent) -> None:
        stack_if(self._foot, self.width() < px(560))
        self._choices.set_zoom(max(1, min(1.6, self.width() / px(800), self.height() / px(350))))

    def present(self, position: WizardState) -> None:
        duel, prompt, footer = position.duel, position.duel.prompt, ""
        cast = gm_cast(self._session, duel)
        self.step_bar.present(position.steps, position.step, duel.game.names)
        if position.stop and position.passage:
            shown = self._present_stop(position, position.stop, position.passage, cast)
            footer = position.stop.text if position.stop.shows_beats else ""
        elif isinstance(prompt, ChoosePrompt):
            self._scene.show_scene(Stack(announcement(prompt.title, prompt.hint, cast[prompt.who])))
            self._choices.present(duel, self._odds(position))
            shown = {self._scene, self._choices}
        elif isinstance(prompt, RollPrompt):  # `show_roll` follows
            footer = "Roll here, or type or paste the dice."
            self._next.present("Roll", "Space")
            shown = {self._scene, self._next}
        else:
            self._verdict.present(duel, cast)
            shown = {self._verdict, self._ending_buttons}
        self._paid_before.say(self._payment_difference(duel) if self._verdict in shown else "")
        self._sentence.say(footer)
        self._pace.present(position)
        self.offer_copy("")
        parts = self._scene, self._choices, self._beats, self._verdict, self._ending_buttons, self.emote, self._next
        for part in parts:
            part.setVisible(part in shown)

    def show_roll(self, in_hand: Sequence[Sequence[int]]) -> None:
        """The dice that are owed, with those that each fighter has so far."""
        duel = self._controller.current
        self._scene.show_scene(roll_scene(owed_by(duel), gm_cast(self._session, duel), in_hand))

    def _payment_difference(self, duel: Duel) -> str:
        """A duel that has simply been played to its end is no reason to read the paid marks."""
        void = duel.result is not None and duel.result.ending == "void"
        if not (duel.amendments or void or self._session.store.payments_are_open):
            return ""
        from gui.season.payment_note import difference_text, rewards_of_duel

        return difference_text(rewards_of_duel(self._session, summary_of(duel)))

    def offer_copy(self, next_message: str) -> None:
        self._copy.present(next_message or "Copy for chat", "Ctrl+C")

    def _present_stop(self, position: WizardState, stop: Stop, passage: Passage, cast: Cast) -> set[QWidget]:
        names = position.duel.game.names
        following = next_stop(position.duel, quickly=self._session.settings.quick_pace)
        self._next.present(passage.stops[(following or 0) - 1].button, "Enter")  # as the last stop passed words it
        shown: set[QWidget] = {self._next}
        if stop.shows_beats:
            self._beats.present(_with_dice(passage, position.duel), cast)
            shown.add(self._beats)
        else:
            self._scene.show_scene(stop_scene(position, stop, cast))
            shown.add(self._scene)
        if stop.speaker is not None:
            name, given = names[stop.speaker], (stop.speaker, stop.opens) in emotes_given(position.duel)
            self.emote.setPlaceholderText(
                f"{name}'s emote is on the record. Type or paste here to add to it"
                if given
                else f"Type or paste {name}'s emote to save it on the record (optional)"
            )
            self.emote.follow()
            shown.add(self.emote)
        return shown

    def _odds(self, position: WizardState) -> dict[str, str]:
        return position.duel.game.choice_odds(position.duel.state) if self._session.settings.odds else {}

    def offered(self) -> list[KeyButton]:
        if self._choices.isVisibleTo(self):
            return self._choices.offered()
        return [self._next] if self._next.isVisibleTo(self) else []

    def take_key(self, event: QKeyEvent) -> bool:
        text = event.text()
        if self.emote.isVisible() and text.isprintable() and text.strip() and not text.isdecimal():
            self.emote.focus_at_end()
            self.emote.insert(text)
            return True
        return (
            self._choices.take_key(event) if self._choices.isVisibleTo(self) else press_matching(self.offered(), event)
        )

    def _declare(self, choice: Choose) -> None:
        if self._session.attempt(lambda: self._controller.enter(choice)):
            self.chose.emit()

    def _go_on(self) -> None:
        stop = wizard_state(self._controller.current).stop
        if stop is None:
            self.roll_wanted.emit()
        elif stop.speaker is None or self._session.attempt(lambda: self.emote.enter(stop.speaker, opens=stop.opens)):
            quickly = self._session.settings.quick_pace
            self._session.attempt(
                lambda: self._controller.save(to_next_stop(self._controller.current, quickly=quickly))
            )


def _with_dice(passage: Passage, duel: Duel) -> Passage:
    """The result of a choice has no dice of its own, so it is shown under those that it settles."""
    roll = last_rolled(duel) if len(passage.beats) == 1 and not any(passage.beats[0].dice) else None
    if roll and roll.passage.beats:
        return replace(passage, beats=(replace(passage.beats[0], dice=roll.passage.beats[0].dice),))
    return passage
