"""One rule set: its form, and beside that its words and its odds, which follow as the GM types."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from engine.errors import IllegalError
from engine.report.file_names import safe_name
from engine.rule_sets.wording import rules_as_text
from engine.rules.rule_set import RuleSet
from engine.words import percent, sentence
from gui.printing.documents import Document
from gui.printing.preview import open_preview
from gui.rule_sets.form import RuleSetForm
from gui.rule_sets.mistakes import mistakes_in, with_its_place
from gui.rule_sets.odds_panel import OddsPanel
from gui.rule_sets.review import Review, Reviewer
from gui.rule_sets.words_panel import WordsPanel
from gui.session import Session
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Tabs, scroll_to
from gui.widgets.layout import NARROW, Scroll, column, fill, holder, row
from gui.widgets.progress import Report
from gui.widgets.theme import px

if TYPE_CHECKING:
    from engine.report.pdf.pages import Printed

SETTLE_MS = 150  # after a key, so that the 1 on the way to 100 is not called a mistake

_UNPLAYABLE = "these rules have a mistake, which is marked in red; fix that first"
_FORM, _RESULTS = "The rules", "In plain words, and the odds"


class RuleSetEditor(QWidget):
    def __init__(self, session: Session, form: RuleSetForm) -> None:
        super().__init__()
        self._session, self._form = session, form
        self._name_problem = ""
        self._words = WordsPanel(self.copy_words, self.preview_handout, self._show_first_mistake)
        self._odds = OddsPanel()
        beside = Flow(Cell(self._words, 280, grows=True), Cell(self._odds, 280, grows=True), gap=8)
        self._form_side, self._results = Scroll(form), Scroll(holder(column(beside, None)))
        self._results.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._results.setProperty("role", "focusable")
        self._results.setAccessibleName(f"{_RESULTS}, to scroll")
        self._tabs = Tabs({_FORM: self._form_side, _RESULTS: self._results})
        self._narrow: bool | None = None
        fill(self, column(self._tabs, (row((self._form_side, 51), (self._results, 49), gap=6), 1), gap=6))
        self._reviewer = Reviewer(self)
        self._reviewer.delayed.connect(self._show_delay)
        self._reviewer.advised.connect(self._show_advice)
        self._reviewer.analysed.connect(self._show_odds)
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settling.timeout.connect(self.refresh)
        for signal in (form.changed, form.outcomes.completed, form.moves.completed):
            signal.connect(self._refresh_soon)

    def playable(self) -> RuleSet:
        """The set as typed. If it has a mistake, that is shown, and this raises IllegalError."""
        rules = self._form.value
        if self._name_problem or mistakes_in(rules):
            self._show_first_mistake()
            raise IllegalError(_UNPLAYABLE)
        return rules

    def object_to_name(self, problem: str) -> None:
        self._name_problem = problem

    def copy_words(self) -> None:
        def copy() -> None:
            QApplication.clipboard().setText(rules_as_text(self.playable()))
            self._session.tell("The rules are copied, ready to paste into a forum or a chat.")

        self._session.attempt(copy)

    def preview_handout(self) -> None:
        self._session.attempt(lambda: open_preview(self, self._session, _handout_of(self.playable())))

    def show_form(self) -> None:
        if self._narrow:
            self._tabs.turn_to(_FORM)

    def scroll_to_top(self) -> None:
        for side in (self._form_side, self._results):
            side.verticalScrollBar().setValue(0)

    def refresh(self) -> None:
        self._settling.stop()
        self._reviewer.stop()
        rules = self._form.value
        mistakes = mistakes_in(rules) | ({("name",): self._name_problem} if self._name_problem else {})
        self._form.show_problems(mistakes)
        if mistakes:
            self._words.list_mistakes([with_its_place(*each) for each in mistakes.items()])
            self._odds.say("The odds are worked out once the rules have no mistake.")
            self._clear_rows()
        else:
            self._session.withdrawn.emit(sentence(_UNPLAYABLE))
            self._words.present(rules)
            self._reviewer.start(rules)

    def _refresh_soon(self) -> None:
        self._reviewer.stop()
        self._settling.start()

    def _show_first_mistake(self) -> None:
        self.show_form()
        self.refresh()
        if problem := self._form.first_problem():
            self._form.focus_beside(problem)  # or the next key would change a field that has scrolled out of sight
            scroll_to(problem)

    def _show_delay(self) -> None:
        self._odds.say("Working out the odds…")
        for each in self._form.outcomes.rows:
            each.chance.setText("")

    def _clear_rows(self) -> None:
        self._form.outcomes.clear_remarks()
        self._form.moves.clear_remarks()
        self._form.warning.hide()

    def _show_advice(self, review: Review) -> None:
        assert review.advice
        warned, cures = {place: sentence(cause) for place, cause in review.advice[0]}, review.advice[1]
        self._form.warning.say(warned.get(("outcomes",), ""))
        for at, move in enumerate(self._form.moves.rows):
            move.advise(warned.get(("moves", at), ""))
        for at, outcome in enumerate(self._form.outcomes.rows):
            warning = warned.get(("outcomes", at), "")
            if at in cures:
                outcome.advise(f"{warning} It would apply if you moved it up.", "Move it up", cures[at] - at)
            else:
                outcome.advise(warning and f"{warning} If that is not what you meant, change its conditions.")

    def _show_odds(self, review: Review) -> None:
        rules, found = review.rules, review.analysis
        self._odds.present(rules, found)
        of = "first rolls" if rules.shrink else "rounds" if rules.contest == "clash" else "attacks"
        for at, each in enumerate(self._form.outcomes.rows):
            each.chance.setText(f"{percent(found.rows[at])} of {of}" if found else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < px(NARROW)
        if narrow != self._narrow:
            self._narrow = narrow
            self._tabs.setVisible(narrow)
            self._tabs.turn_to(_FORM)
            self._results.setVisible(not narrow)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._settling.stop()
        self._reviewer.stop()


def _handout_of(rules: RuleSet) -> Document:
    def make(paper: str, _report: Report) -> "Printed":
        from engine.report.pdf.rules_handout import rules_handout

        return rules_handout(rules, paper)

    return Document("Rules handout", safe_name(f"{rules.name} duel rules"), make)
