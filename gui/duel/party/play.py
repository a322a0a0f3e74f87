"""A party fight in play: the cards by team, the wizard with its dice, and the log."""

from engine.duel.wizard_state import WizardState
from engine.rules.prompts import ChoosePrompt
from gui.duel.free_roll import FreeRoll
from gui.duel.party.board import Board
from gui.duel.party.wizard import PartyWizard
from gui.duel.play_base import BasePlay
from gui.duel_controller import DuelController
from gui.widgets.layout import column, holder, row


class PartyView(BasePlay):
    is_for_parties = True
    wizard: PartyWizard

    def __init__(self, controller: DuelController) -> None:
        super().__init__(controller)
        self.setAccessibleName("Party fight in play")
        self.board, self.wizard = Board(), PartyWizard(controller, self.ending_buttons)
        self.tray, self._free_roll = self.wizard.tray, FreeRoll(self.session)
        self._reinforce = self.command_button("Reinforcements…", self.reinforce)
        self.commands.insertWidget(self.commands.indexOf(self.end_button), self._reinforce)
        self._round = holder(column(self.bring_back_notice, (self.wizard, 1), gap=6))
        self._side = holder(column((self.log, 1), self._free_roll, gap=6))
        self.lay_out(column(self.head, self.board, (row((self._round, 73), (self._side, 27)), 1), gap=5))
        self.board.picked.connect(self._pick)
        self.wizard.declaring.targets_changed.connect(self._offer_targets)
        self.wizard.copy_wanted.connect(self.copy_for_chat)
        self.tray.paste_wanted.connect(lambda: self.session.attempt(self.paste))
        for released in (self.tray.focus_released, self._free_roll.left):
            released.connect(self.setFocus)

    def _fit(self, narrow: bool) -> None:
        self.wizard.arrange(narrow=narrow)
        self._reinforce.setVisible(not narrow)  # the Duel menu has it too
        super()._fit(narrow)

    def _keep_step_in_sight(self) -> None:
        """Where the page scrolls, the cards give way to what the GM must do now."""
        self._scroll_to(self.wizard)

    def _present(self, position: WizardState) -> None:
        duel, prompt = position.duel, position.duel.prompt
        asked = prompt.who if position.stop is None and isinstance(prompt, ChoosePrompt) else None
        self.board.present(
            duel.game, position.cards, self.session.store.portraits.of_duel(duel), asked, duel.draft.planned
        )
        self._reinforce.setEnabled(not duel.state.decision)
        self.wizard.present(position)
        self._offer_targets()
        super()._present(position)

    def _offer_targets(self) -> None:
        choices, declaring = self.wizard.declaring.choices, self.wizard.is_declaring
        over = self.controller.current.state.decision is not None
        self.board.offer(choices.targets if declaring else (), aiming=declaring and choices.is_aiming, keys=not over)

    def _pick(self, who: int) -> None:
        choices = self.wizard.declaring.choices
        self.setFocus()
        if self.wizard.is_declaring and who in choices.targets:
            choices.aim_at(who)
        elif self.tray.asking:
            self.wizard.tray.mark(who)

    def free_roll(self) -> None:
        self.show_log(True)
        self._free_roll.setFocus()

    def reinforce(self) -> None:
        from gui.duel.party.join_dialog import JoinDialog

        JoinDialog(self, self.controller).open()
