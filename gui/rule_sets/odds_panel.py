"""How a set plays: each outcome's chance, who wins, how long it lasts, and what an advantage is worth."""

from PySide6.QtCore import Qt

from engine.rule_sets import analysis_wording as wording
from engine.rule_sets.analysis import Analysis
from engine.rules.rule_set import RuleSet
from engine.words import counted, percent
from gui.rule_sets.charts import ChanceBars, LengthPlot
from gui.widgets.layout import Panel, column, holder, row
from gui.widgets.text import Text

_WORTH_NAMING = 0.01  # the plot leaves out this much as a matter of course


class OddsPanel(Panel):
    def __init__(self) -> None:
        self._status, self._outcomes_title = Text("", "muted"), Text("", "caption")
        self._outcomes, self._wins = ChanceBars(["accent"]), ChanceBars(["side0", "side1", "muted"])
        self._plot, self._length = LengthPlot(), Text()
        self._wins_remark, self._worth_remark = Text("", "muted"), Text("", "muted")
        self._advantages, self._gains = Text(wrap=False), Text("", "strong", wrap=False)
        self._worth = holder(row(self._advantages, None, self._gains, gap=4))
        self._gains.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._figures = holder(
            column(
                column(self._outcomes_title, self._outcomes, gap=3),
                column(Text("Who wins", "caption"), self._wins, self._wins_remark, gap=3),
                column(Text("How long a duel lasts", "caption"), self._length, self._plot, gap=3),
                column(Text("What an advantage is worth", "caption"), self._worth, self._worth_remark, gap=3),
            )
        )
        super().__init__(column(Text("The odds", "heading"), self._figures, self._status, None, gap=8))

    def say(self, status: str) -> None:
        """In place of the figures."""
        self._figures.hide()
        self._status.setText(status)

    def present(self, rules: RuleSet, found: Analysis | None) -> None:
        if found is None:
            self.say(wording.TOO_LARGE)
            return
        self._outcomes_title.setText(wording.outcomes_title(rules))
        self._outcomes.present(wording.outcome_chances(rules, found))
        self._wins.present(wins := wording.win_chances(rules, found))
        self._wins_remark.say("" if wins else wording.TOO_LARGE)
        self._length.setText(" ".join(filter(None, (wording.length_text(found), _beyond_the_plot(found)))))
        self._plot.present(found.lengths)
        worth = wording.worth_lines(found)
        self._advantages.setText("\n".join(label for label, _ in worth))
        self._gains.setText("\n".join(gain for _, gain in worth))
        self._worth.setVisible(bool(worth))
        self._worth_remark.setText(wording.worth_baseline(found) if worth else wording.TOO_LARGE)
        self._status.setText(wording.ASSUMES)
        self._figures.show()


def _beyond_the_plot(found: Analysis) -> str:
    if found.lengths is None:
        return "There are too many possibilities to plot it exactly." if found.rounds else ""
    later = found.lengths.tail - (found.never_ends or 0)
    rounds = counted(len(found.lengths.by_round), "round")
    return f"Duels of more than {rounds} are {percent(later)} of all." if later > _WORTH_NAMING else ""
