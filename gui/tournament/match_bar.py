"""Under the bracket: the match that is picked, what can be done with it, and who is next."""

from collections.abc import Callable

from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.match import Match
from engine.report.tournament.wording import match_name, outcome_text, pair_text
from gui.widgets.key_button import KeyButton
from gui.widgets.layout import Panel, column, fill, row, stack_if
from gui.widgets.text import ElidedLabel, Text
from gui.widgets.theme import px


class MatchBar(Panel):
    def __init__(
        self, open_match: Callable[[], object], type_result: Callable[[], object], pick_next: Callable[[], object]
    ) -> None:
        super().__init__()
        self._caption, self._outcome, self._coming = ElidedLabel("", "mark"), Text("", "heading"), Text("", "muted")
        self.main = KeyButton("", "Enter", open_match, primary=True)
        self._result, self._next = KeyButton("", "R", type_result), KeyButton("Next ready match", "N", pick_next)
        self._buttons = row(self._next, self._result, self.main, gap=6)
        self._parts = row((column(self._caption, self._outcome, self._coming, gap=2), 1), self._buttons)
        fill(self, self._parts, (16, 8, 10, 8))

    def arrange(self, *, narrow: bool) -> None:
        stack_if(self._parts, narrow)
        stack_if(self._buttons, self.window().width() < px(540))

    def offered(self) -> list[KeyButton]:
        return [button for button in (self.main, self._result, self._next) if button.isVisible()]

    def present(self, bracket: Bracket, match: Match, *, has_duel: bool) -> None:
        ready, is_next = match.state == "ready", bool(bracket.ready) and match is bracket.ready[0]
        state = "In progress" if match.open_duel else "Next" if is_next else "Ready" if ready else ""
        self._caption.setText(" · ".join(filter(None, (state, match_name(bracket.tournament, match.id)))))
        outcome = outcome_text(bracket, match)
        self._outcome.setText(outcome if match.decided else outcome.removesuffix("."))
        self._coming.say(_coming_text(bracket, match))
        start = "Resume the duel" if match.open_duel else "Start the duel"
        self.main.present(start if ready else "Open the duel", "Enter")
        self.main.setVisible(ready or has_duel)
        self._result.present("Enter a result…" if ready else "Change the result…", "R")
        self._result.setVisible(ready or match.state == "played")
        self._next.setVisible(len(bracket.ready) > ready)


def _coming_text(bracket: Bracket, picked: Match) -> str:
    if bracket.is_over:
        return ""
    following = next((match for match in bracket.ready if match is not picked), None)
    if following is None:
        return "No other match is ready yet."
    more = len(bracket.ready) - 1 - (picked.state == "ready")
    others = f" {more:,} more {'is' if more == 1 else 'are'} ready." if more else ""
    return f"{'Next' if following is bracket.ready[0] else 'Then'}: {pair_text(bracket, following)}.{others}"
