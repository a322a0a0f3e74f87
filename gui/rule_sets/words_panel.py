"""The rules told in plain words, to be copied or printed. While the set has mistakes, it lists those."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt

from engine.rule_sets.wording import credit_line, rules_in_words
from engine.rules.rule_set import RuleSet
from engine.words import counted, one_line
from gui.widgets.controls import Button
from gui.widgets.flow import Flow
from gui.widgets.layout import Panel, column, holder
from gui.widgets.text import Text

_SECTIONS = 5
_MOST_MISTAKES_LISTED = 6


class WordsPanel(Panel):
    def __init__(self, copy: Callable[[], object], print_out: Callable[[], object], find: Callable[[], object]) -> None:
        self._notes, self._credit = Text("", "muted"), Text("", "muted")
        self._sections = [(Text("", "caption"), Text()) for _ in range(_SECTIONS)]
        for _, body in self._sections:
            body.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            body.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        buttons = Flow(Button("Copy", copy, "small"), Button("Print a handout…", print_out, "small"), gap=6)
        sections = (column(title, body, gap=2) for title, body in self._sections)
        self._words = holder(column(buttons, self._notes, *sections, self._credit))
        self._count, self._mistakes = Text("", "strong"), Text("", "problem")
        self._trouble = holder(column(self._count, self._mistakes, Flow(Button("Show me", find, "small"))))
        super().__init__(column(Text("In plain words", "heading"), self._words, self._trouble, None, gap=8))

    def present(self, rules: RuleSet) -> None:
        self._notes.say(rules.notes.strip())
        self._credit.say(credit_line(rules))
        told = rules_in_words(rules)
        for at, (title, body) in enumerate(self._sections):
            title.say(told[at].title if at < len(told) else "")
            body.say("\n".join(map(one_line, told[at].lines)) if at < len(told) else "")
        self._trouble.hide()
        self._words.show()

    def list_mistakes(self, mistakes: Sequence[str]) -> None:
        count = counted(len(mistakes), "mistake")
        self._count.setText(f"These rules cannot be played until you put right {count}. What you have typed is kept.")
        self._mistakes.setText("\n".join(mistakes[:_MOST_MISTAKES_LISTED]))
        self._words.hide()
        self._trouble.show()
