"""The offer of quick pace, made at the steps that it passes."""

from PySide6.QtCore import Qt

from engine.duel.wizard_state import WizardState
from engine.rules.prompts import ChoosePrompt
from gui.session import Session
from gui.widgets.controls import Check
from gui.widgets.text import set_tip


class QuickPace(Check):
    def __init__(self, session: Session) -> None:
        super().__init__("Quick pace: skip steps #6 and #7")
        self._session = session
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self, "After the results, Enter goes straight to the next round. Press F7 to turn this on or off.")
        self.clicked.connect(lambda on: session.change_settings(quick_pace=on))

    def present(self, position: WizardState) -> None:
        """Once it is on those steps are not seen, so it is then shown where the next round begins."""
        is_on, duel = self._session.settings.quick_pace, position.duel
        if position.stop:
            offered = bool(position.stop.shows)
        else:
            last = duel.moves[-1].passage.stops if is_on and duel.moves else ()
            offered = isinstance(duel.prompt, ChoosePrompt) and any(stop.shows for stop in last)
        self.setChecked(is_on)
        self.setVisible(offered)
