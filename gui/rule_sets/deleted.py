"""Picking a deleted rule set to bring back."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from engine.rule_sets.wording import rules_as_text
from engine.rules.rule_set import RuleSet
from gui.rule_sets.mistakes import mistakes_in
from gui.widgets.controls import Choice
from gui.widgets.dialogs import Dialog
from gui.widgets.text import Text
from gui.widgets.theme import px


class DeletedRulesDialog(Dialog):
    def __init__(self, parent: QWidget, deleted: Sequence[RuleSet], bring_back: Callable[[int], object]) -> None:
        super().__init__(parent, "Deleted rule sets", "Restore")
        self._deleted, self._bring_back = deleted, bring_back
        self.least_height = px(460)
        self._picked = Choice("Deleted rule set", {at: deleted[at].name for at in reversed(range(len(deleted)))})
        self._words = Text()
        self.add(
            Text("The set that was deleted or replaced last comes first.", "muted"), self._picked, self._words, None
        )
        self._picked.currentIndexChanged.connect(self._show_words)
        self._show_words()

    def _show_words(self) -> None:
        rules = self._deleted[self._picked.value]
        self._words.setText("This rule set has a mistake in it." if mistakes_in(rules) else rules_as_text(rules))

    def submit(self) -> None:
        self._bring_back(self._picked.value)
