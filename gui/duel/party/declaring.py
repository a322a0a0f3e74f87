"""A fighter's choices in a party fight, with the keys that repeat an action or give it to many."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.duel import repeating
from engine.duel.duel import Duel
from engine.duel.replay import advance
from engine.errors import DuelSheetError
from engine.rules.entries import Choose
from engine.rules.prompts import ChoosePrompt
from engine.words import counted, grouped, sentence
from gui.duel.choices import Choices, press_matching
from gui.duel.scenes.blocks import Stack
from gui.duel.scenes.cast import gm_cast
from gui.duel.scenes.steps import announcement
from gui.duel.scenes.view import SceneView
from gui.duel.target_keys import target_keys
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets.flow import Cell, Flow
from gui.widgets.key_button import KeyButton, OptionButton
from gui.widgets.keyboard_layouts import key_name
from gui.widgets.layout import column, fill, holder


class Declaring(QWidget):
    targets_changed = Signal()

    def __init__(self, controller: DuelController) -> None:
        super().__init__()
        self._controller = controller
        self._title = SceneView()
        self.choices = Choices(columns=5)
        self._again = OptionButton(self._repeat)
        self._monsters = OptionButton(lambda: self._give(repeating.monsters_actions))
        self._everyone = OptionButton(lambda: self._give(repeating.last_actions))
        self._repeat_bar = holder(
            Flow(*(Cell(each, 240, grows=True) for each in (self._again, self._monsters, self._everyone)), gap=8)
        )
        fill(self, column((self._title, 1), self.choices, self._repeat_bar, gap=6))
        self.choices.chosen.connect(self._declare)
        self.choices.list_changed.connect(self._follow_list)

    def arrange(self, *, narrow: bool) -> None:
        self.choices.set_columns(3 if narrow else 5)

    @property
    def _duel(self) -> Duel:
        return self._controller.current

    @property
    def _prompt(self) -> ChoosePrompt:
        assert isinstance(self._duel.prompt, ChoosePrompt)
        return self._duel.prompt

    def present(self) -> None:
        member = gm_cast(self._controller.session, self._duel)[self._prompt.who]
        self._title.show_scene(Stack(announcement(self._prompt.title, "", member, least=24)))
        self.choices.present(self._duel, {})
        self._repeat_bar.setVisible(not self.choices.has_list_open)
        self._present_again()
        self._present_many()

    def _present_again(self) -> None:
        game, last = self._duel.game, self._duel.game.last_choice(self._duel.state, self._prompt.who)
        if last is None:
            detail, possible = "There is no earlier action to repeat.", False
        elif last.target is not None and game.is_out(self._duel.state, last.target):
            detail, possible = "The last target is out of the fight. Pick another.", True
        else:
            aim = "" if last.target is None or last.target == last.who else f" → {game.names[last.target]}"
            detail, possible = f"{grouped(last.using) or last.action.capitalize()}{aim}", True
        if last and (bar := self._bar_to(self._retargeted(last)[0])):
            detail, possible = sentence(bar), False
        self._again.present("Repeat last action", "Enter", detail)
        self._again.setEnabled(possible)

    def _present_many(self) -> None:
        duel, lead = self._duel, repeating.monsters_lead(self._duel)
        monsters, everyone = repeating.monsters_actions(duel), repeating.last_actions(duel)
        if not monsters:
            started = lead or duel.state.round > 1
            detail = "No monster is left to declare for." if started else "Declare for one monster first."
        elif lead:
            aimed = lead.action == "attack" and lead.target is not None
            detail = (
                f"Each attacks {duel.game.names[lead.target or 0]}."
                if aimed
                else f"Each {duel.game.choice_text(lead)}."
            )
        else:
            detail = "Each monster repeats its last action."
        self._monsters.present("Same action for all monsters" if lead else "Repeat for all monsters", "M", detail)
        self._monsters.setEnabled(bool(monsters))
        self._monsters.setVisible(any(duel.game.monsters))
        detail = (
            "Each fighter repeats their last action." if everyone else "Nobody else has an earlier action to repeat."
        )
        self._everyone.present("Repeat for everyone", "E", detail)
        self._everyone.setEnabled(bool(everyone))

    @property
    def hint(self) -> str:
        if self.choices.has_list_open:
            return "Click the target's card, or press its key." if self.choices.is_aiming else ""
        game, state, who = self._duel.game, self._duel.state, self._prompt.who
        if (last := game.last_choice(state, who)) and last.target is not None and game.is_out(state, last.target):
            return f"{game.names[last.target]} is out, so {game.names[who]} needs a new target or another action."
        if waiting := len(self._duel.draft.planned):
            return (
                f"{counted(waiting, 'fighter has', 'fighters have')} an action ready. It is declared when their turn "
                "comes."
            )
        return "To attack, click a target's card or press its key."

    def _retargeted(self, last: Choose) -> tuple[Choose, tuple[int, ...]]:
        """The choice, with some possible target if its own is out; and all who could take that one's place."""
        if last.target is None or not self._duel.game.is_out(self._duel.state, last.target):
            return last, ()
        picks = (pick for option in self._prompt.options() for pick in option.picks)
        targets = next((pick.targets for pick in picks if pick.name == last.using[0]), ())
        return replace(last, target=next(iter(targets), None)), targets

    def _bar_to(self, choice: Choose) -> str:
        try:
            advance(self._duel.game, self._duel.state, choice)
        except DuelSheetError as error:
            return error.cause
        return ""

    def _follow_list(self) -> None:
        self._repeat_bar.setVisible(not self.choices.has_list_open)
        self.targets_changed.emit()

    def offered(self) -> list[KeyButton]:
        repeats = (self._again, self._monsters, self._everyone)
        return [*self.choices.offered(), *(button for button in repeats if button.isVisibleTo(self))]

    def take_key(self, event: QKeyEvent) -> bool:
        if self.choices.take_key(event) or press_matching(self.offered(), event):
            return True
        targets, name = self.choices.targets, key_name(event)
        aimed = dict(zip(target_keys(self._duel.game, targets), targets, strict=True)).get(name)
        if aimed is not None and not event.isAutoRepeat():
            self.choices.aim_at(aimed)
        return aimed is not None

    def _repeat(self) -> None:
        last = self._duel.game.last_choice(self._duel.state, self._prompt.who)
        assert last
        choice, targets = self._retargeted(last)
        if targets:
            self.choices.ask_for_target(choice, targets)
        else:
            self._declare(choice)

    def _declare(self, choice: Choose) -> None:
        self._controller.session.attempt(lambda: self._controller.save(repeating.declare(self._duel, choice, now())))

    def _give(self, actions: Callable[[Duel], Sequence[Choose]]) -> None:
        duel = self._duel
        self._controller.session.attempt(lambda: self._controller.save(repeating.give(duel, actions(duel), now())))
