"""The tables that turn a level or an attribute into a bonus, and the experience chart."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine import limits
from engine.club.house_rules import HouseRules
from engine.errors import DuelSheetError
from engine.rules.tables import ATTRIBUTES, MOST_EXP, MOST_STEPS, PUBLISHED_POINTS, Steps, Tables, check_tables
from engine.words import sentence, signed
from gui.rules.part import Origin, RulesPart
from gui.widgets.controls import Button, Check, Number
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import begin_typing, section, small_button
from gui.widgets.layout import column, discard, fill, holder, labelled, row
from gui.widgets.text import Text, problem_label

OURS = Tables()
KEPT = "Until you fix that, the previous numbers are used."
LEVEL_14 = "The game's own page prints +6 for level 14, where +7 may have been meant. It is kept as printed."


class _TablePart(RulesPart):
    """On the way to a figure that is refused the GM types others that are not, and those must not stay in force."""

    def __init__(self) -> None:
        super().__init__()
        self.in_force = self.before_typing = OURS

    def watch(self, number: Number) -> None:
        number.valueChanged.connect(self.changed)
        number.editingFinished.connect(self.settle)

    def settle(self) -> None:
        self.before_typing = self.in_force


class _Step(QWidget):
    def __init__(self, table: str, number: int, remove: Button) -> None:
        super().__init__()
        self.least = Number(f"{table} row {number} from")
        self.bonus = Number(f"{table} row {number} bonus", 0, -limits.BONUS, limits.BONUS)
        self.origin = Origin()
        for field in (self.least, self.bonus):
            field.setMinimumWidth(1)
        words = Text("From", "muted", wrap=False), Text("gives", "muted", wrap=False)
        line = row(words[0], (self.least, 3), words[1], (self.bonus, 2), remove, gap=6)
        fill(self, column(line, self.origin, gap=1))


class BonusTable(_TablePart):
    """Rows may be typed in any order."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._title = name, name.title()
        self._steps: list[_Step] = []
        self._list = column(gap=4)
        self._origin, self._problem = Origin(), problem_label()
        self._add = small_button("Add a row", f"Add a {self._title} row", self._add_step)
        self._confirmed = Check("Confirm this table")
        self._confirmed.setAccessibleName(f"Confirm the {self._title} table")
        self._confirmed.toggled.connect(self.changed)
        note = LEVEL_14
        if name in ATTRIBUTES:
            score, bonus = PUBLISHED_POINTS[name]
            note = (
                f"The published rules give only {signed(bonus)} at {score}. Enter the real table, or confirm this one."
            )
        parts = self._origin, Text(note, "muted"), self._list, self._problem, row(self._add, None), self._confirmed
        fill(self, column(section(self._title, *parts)))

    def put(self, rules: HouseRules) -> None:
        self.in_force = self.before_typing = rules.tables
        self._put_steps(getattr(rules.tables, self._name))
        self._confirmed.setChecked(self._name not in rules.tables.settled().assumed)

    def applied_to(self, rules: HouseRules) -> HouseRules:
        name, typed = self._name, self._typed()
        steps, ours = tuple(sorted(typed)), getattr(OURS, name)
        for step, figures in zip(self._steps, typed, strict=True):
            step.origin.mark("" if figures in ours else _departure(figures[0], ours), stands_out=True)
        twice = [least for least, rows in Counter(least for least, _ in steps).items() if rows > 1]
        self._problem.say(f"Two rows start from {twice[0]:,}. {KEPT}" if twice else "")
        if twice:
            steps = getattr(self.before_typing, name)
        self._confirmed.setVisible(name in ATTRIBUTES and steps == ours)
        assumed = name in ATTRIBUTES and steps == ours and not self._confirmed.isChecked()
        self._origin.mark(self._status(assumed, steps != ours), stands_out=assumed or steps != ours)
        marked = tuple(each for each in ATTRIBUTES if (assumed if each == name else each in rules.tables.assumed))
        self.in_force = replace(rules.tables, assumed=marked, **{name: steps})
        return replace(rules, tables=self.in_force)

    def _status(self, assumed: bool, differs: bool) -> str:
        if self._name not in ATTRIBUTES:
            return "House rule: not the published table" if differs else "Published"
        return (
            "A guess: the real table is not published"
            if assumed
            else "Entered by you"
            if differs
            else "Confirmed by you"
        )

    def _typed(self) -> Steps:
        return tuple((step.least.value(), step.bonus.value()) for step in self._steps)

    def _put_steps(self, steps: Steps) -> None:
        with self.filling():
            while len(self._steps) > len(steps):
                discard(self._steps.pop())
            for place in range(len(self._steps), len(steps)):
                remove = small_button("×", f"Remove {self._title} row {place + 1}", partial(self._remove_step, place))
                step = _Step(self._title, place + 1, remove)
                self.watch(step.least)
                self.watch(step.bonus)
                self._steps.append(step)
                self._list.addWidget(step)
                step.show()
            for step, (least, bonus) in zip(self._steps, steps, strict=True):
                step.least.setValue(least)
                step.bonus.setValue(bonus)
            self._add.setEnabled(len(steps) < MOST_STEPS)

    def _add_step(self) -> None:
        least, bonus = max(self._typed(), default=(0, 0))
        self._put_steps((*self._typed(), (least + 1, bonus)))
        self.changed.emit()
        self.settle()
        begin_typing(self._steps[-1].least)

    def _remove_step(self, place: int) -> None:
        steps = self._typed()
        self._put_steps(steps[:place] + steps[place + 1 :])
        self.changed.emit()
        self.settle()
        self._add.setFocus()


def _departure(least: int, ours: Steps) -> str:
    default = dict(ours).get(least)
    return "You added this row" if default is None else f"Default: {signed(default)}"


class _Threshold(QWidget):
    def __init__(self, caption: str, published: int | None) -> None:
        super().__init__()
        self._published, self._origin = published, Origin()
        self.exp = Number(f"Exp for {caption.lower()}", most=MOST_EXP)
        fill(self, column(labelled(caption, self.exp), self._origin, None, gap=2))

    def mark(self) -> None:
        published = self._published
        departure = "House rule" if published is None else f"Published: {published:,}"
        self._origin.mark("" if self.exp.value() == published else departure, stands_out=True)


class ExperienceChart(_TablePart):
    def __init__(self) -> None:
        super().__init__()
        self._levels: list[_Threshold] = []
        self._flow = Flow()
        self._further = _Threshold("Each further level", OURS.experience_step)
        self.watch(self._further.exp)
        self._origin, self._problem = Origin(), problem_label()
        self._add = Button("Add a level", self._add_level, "small")
        self._remove = Button("Remove the last level", self._remove_level, "small")
        note = Text(
            (
                "This is the total Exp needed for each level. The roster shows who can level up, but never changes "
                "their stats."
            ),
            "muted",
        )
        buttons = Flow(self._add, self._remove, gap=6)
        parts = self._origin, note, self._problem, holder(self._flow), buttons, Flow(Cell(self._further, 140))
        fill(self, column(section("Experience chart", *parts)))

    def put(self, rules: HouseRules) -> None:
        self.in_force = self.before_typing = rules.tables
        self._put_levels(rules.tables.experience)
        self._further.exp.setValue(rules.tables.experience_step)

    def applied_to(self, rules: HouseRules) -> HouseRules:
        tables = replace(rules.tables, experience=self._typed(), experience_step=self._further.exp.value())
        for threshold in (*self._levels, self._further):
            threshold.mark()
        try:
            check_tables(tables)
        except DuelSheetError as error:
            self._problem.say(f"{sentence(error.cause)} {KEPT}")
            kept = self.before_typing
            tables = replace(tables, experience=kept.experience, experience_step=kept.experience_step)
        else:
            self._problem.say("")
        self.in_force = tables
        differs = (tables.experience, tables.experience_step) != (OURS.experience, OURS.experience_step)
        self._origin.mark("House rule: not the published chart" if differs else "Published", stands_out=differs)
        return replace(rules, tables=tables)

    def _typed(self) -> tuple[int, ...]:
        return tuple(level.exp.value() for level in self._levels)

    def _put_levels(self, chart: Sequence[int]) -> None:
        with self.filling():
            while len(self._levels) > len(chart):
                discard(self._levels.pop())
            for place in range(len(self._levels), len(chart)):
                level = _Threshold(f"Level {place + 2}", dict(enumerate(OURS.experience)).get(place))
                self.watch(level.exp)
                self._levels.append(level)
                self._flow.add(Cell(level, 140))
                level.show()
            for level, needed in zip(self._levels, chart, strict=True):
                level.exp.setValue(needed)
            self._add.setEnabled(len(chart) < MOST_STEPS)
            self._remove.setEnabled(len(chart) > 1)

    def _add_level(self) -> None:
        chart = self._typed()
        self._put_levels([*chart, min(MOST_EXP, chart[-1] + self._further.exp.value())])
        self.changed.emit()
        self.settle()
        begin_typing(self._levels[-1].exp)

    def _remove_level(self) -> None:
        self._put_levels(self._typed()[:-1])
        self.changed.emit()
        self.settle()
