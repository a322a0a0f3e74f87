"""The rules told in plain words, to be copied or printed. While the set has mistakes, it lists those."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from engine.rule_sets.wording import Section, credit_line, rules_in_words
from engine.rules.rule_set import RuleSet
from engine.words import counted, one_line
from gui.widgets.controls import Button
from gui.widgets.flow import Flow
from gui.widgets.layout import Panel, column, holder
from gui.widgets.text import Text, breakable

_MOST_MISTAKES_LISTED = 6


class WordsPanel(Panel):
    def __init__(self, copy: Callable[[], object], print_out: Callable[[], object], find: Callable[[], object]) -> None:
        self._notes, self._credit = Text("", "muted"), Text("", "muted")
        self._text = Text()
        self._text.setTextFormat(Qt.TextFormat.RichText)  # for the space between its sentences
        buttons = Flow(Button("Copy", copy, "small"), Button("Print a handout…", print_out, "small"), gap=6)
        self._words = holder(column(buttons, self._notes, self._text, self._credit))
        self._count, self._mistakes = Text("", "strong"), Text("", "problem")
        self._trouble = holder(column(self._count, self._mistakes, Flow(Button("Show me", find, "small"))))
        super().__init__(column(Text("In plain words", "heading"), self._words, self._trouble, None, gap=8))

    def present(self, rules: RuleSet) -> None:
        self._notes.say(rules.notes.strip())
        self._credit.say(credit_line(rules))
        # Not Text's own setText, whose places to break a long word would spoil the markup.
        QLabel.setText(self._text, "".join(map(_markup, rules_in_words(rules))))
        self._trouble.hide()
        self._words.show()

    def list_mistakes(self, mistakes: Sequence[str]) -> None:
        count = counted(len(mistakes), "mistake")
        self._count.setText(f"These rules cannot be played until you fix {count}. What you have typed is kept.")
        self._mistakes.setText("\n".join(mistakes[:_MOST_MISTAKES_LISTED]))
        self._words.hide()
        self._trouble.show()


def _markup(section: Section) -> str:
    lines = (f"<p style='margin: 4px 0'>{html.escape(breakable(one_line(line)))}</p>" for line in section.lines)
    return f"<p style='margin: 12px 0 0 0'><b>{section.title}</b></p>{''.join(lines)}"
