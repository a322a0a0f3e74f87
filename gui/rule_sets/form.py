"""One rule set as a form that reads like sentences. It shows only what applies, and gives back what was put in it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from engine.rule_sets.checks import CREDIT_LENGTH, MOST_MOVES, MOST_OUTCOMES, Place, idle_keys
from engine.rule_sets.wording import dice_name, uses_margin
from engine.rules.rule_set import Outcome, RuleSet, SetRewards
from gui.rule_sets import new_rows
from gui.rule_sets.row_list import Rows
from gui.rule_sets.rows import MoveRow, OutcomeRow, Row
from gui.rule_sets.sentences import FigureField, Phrase, Sentence, TextField, words
from gui.widgets.controls import Button, Check
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Form, section
from gui.widgets.layout import Panel, column, fill
from gui.widgets.notes_field import NotesField
from gui.widgets.text import Text, problem_label

_CONTESTS = {
    "opposed": "the attacker and the defender both roll, and then they swap",
    "solo": "only the attacker rolls, and then they swap",
    "clash": "both roll at once, and the winner is the attacker",
}
_FIRST = {"roll": "whoever wins an opening roll", "listed": "the fighter who is named first"}
_LEVEL_SCORES = {"extra_round": "rounds are added until they differ", "draw": "it is a draw"}
_ROLES = {"win": "The winner gets", "lose": "The loser gets", "yield": "Yielding pays", "flee": "Fleeing pays"}
_DEFAULTS = RuleSet(name="", outcomes=())
_USUAL_HP, _USUAL_ROUNDS = 3, 5  # what is offered when the GM first ticks the box


class RuleSetForm(Form):
    rearranged = Signal(str)

    def __init__(self, *beside_name: QWidget) -> None:
        super().__init__()
        self._lines: dict[str, Sentence] = {}  # by each key that the line holds
        self.name, self.about = TextField("Name of the rules", "What your guild calls these rules"), Text("", "muted")
        self.outcomes, self.moves = Rows(OutcomeRow, fewest=1), Rows(MoveRow, fewest=0)
        for rows in (self.outcomes, self.moves):
            self.include(rows)
            self.changed.connect(rows.pause_building)
            rows.rearranged.connect(self._follow_rearrangement)
        naming = self._line("name", "Name", Cell(self.name, 200, grows=True), *beside_name)
        sections = self._dice(), self._ending(), self._table(), self._special_moves(), self._rewards(), self._notes()
        fill(self, column(Panel(column(naming, self.about, gap=6)), *sections, None, gap=8))
        self.changed.connect(self._show_what_applies)

    def _line(self, keys: str, *parts: str | QWidget | Cell) -> Sentence:
        line = Sentence(*parts)
        self._lines |= dict.fromkeys(keys.split(), line)
        self.include(line)
        return line

    def _dice(self) -> Panel:
        self._count, self._sides = FigureField("Number of dice"), FigureField("Highest face")
        self._lowest = Phrase("Lowest face", {1: "1", 0: "0"})
        self._numbered, self._notation = words(), Text("", "accent", wrap=False)
        self._contest, self._first = Phrase("Who rolls", _CONTESTS), Phrase("Who attacks first", _FIRST)
        self._better = Phrase("Better total", {"high": "higher", "low": "lower"})
        self._target = FigureField("Target", "0")
        self._contest.currentIndexChanged.connect(self._offer_a_target)
        self._ties = Check("Equal totals are rolled again")
        self._shrink = Check("Each roll sets the size of the next die, as in a deathroll")
        roll = self._count, self._numbered, self._lowest, "to", self._sides, self._notation
        return section(
            "The dice",
            column(
                self._line("dice lowest sides", "A roll is", *roll),
                self._line("contest", "In an attack,", self._contest),
                self._line("target", "The roll is measured against a target of", self._target),
                self._line("better", "The", self._better, "total is the better one"),
                self._line("first", "The first to attack is", self._first),
                self._line("reroll_ties", self._ties),
                self._line("shrink", self._shrink),
                gap=6,
            ),
        )

    def _ending(self) -> Panel:
        self._has_hp, self._hp = Check("Each fighter starts with"), FigureField("HP")
        self._has_rounds, self._rounds = Check("The score decides the duel after"), FigureField("Rounds")
        self._level_score = Phrase("On equal scores", _LEVEL_SCORES)
        self._endless, self.warning = problem_label(), Text("", "mark")
        self.warning.hide()
        return section(
            "How it ends",
            column(
                self._line("hp", self._has_hp, self._hp, "HP, and is knocked out at 0"),
                self._line("rounds", self._has_rounds, self._rounds, "rounds"),
                self._line("level_score", "On equal scores,", self._level_score),
                self._endless,
                self.warning,
                gap=6,
            ),
        )

    def _table(self) -> Panel:
        kinds = {
            "a critical hit": new_rows.critical_hit,
            "a fumble": new_rows.fumble,
            "another outcome": new_rows.other_outcome,
        }
        self._adders = [Button(f"Add {what}", partial(self._add, make), "small") for what, make in kinds.items()]
        hint = Text("The first outcome that matches the roll is used. If none matches, the attack misses.", "muted")
        return section("What a roll does", hint, Flow(*self._adders, gap=6), self.outcomes)

    def _special_moves(self) -> Panel:
        self._move_adder = Button("Add a special move", self._add_move, "small")
        hint = Text("A fighter declares a move before the dice are rolled.", "muted")
        return section("Special moves", hint, self.moves, Flow(self._move_adder))

    def _rewards(self) -> Panel:
        self._pay = {
            role: (FigureField(f"{text} Exp", "0"), FigureField(f"{text} money", "0")) for role, text in _ROLES.items()
        }
        lines = (
            self._line(role, Cell(words(_ROLES[role]), 110), exp, "Exp and $", money)
            for role, (exp, money) in self._pay.items()
        )
        return section("Rewards", column(*lines, gap=6))

    def _notes(self) -> Panel:
        self.notes = NotesField("Notes", "Anything that players should know. It is shown with the rules.")
        self.credit = TextField("Credit", "Who made these rules", CREDIT_LENGTH)
        return section(
            "Notes and credit",
            self._line("notes", Cell(self.notes, 200, grows=True)),
            self._line("credit", "Credit", Cell(self.credit, 200, grows=True)),
        )

    @property
    def value(self) -> RuleSet:
        """A control that is out of sight sets nothing, but keeps what it held in case it comes back."""
        rules = self._as_typed()
        return replace(rules, **{key: getattr(_DEFAULTS, key) for key in _idle(rules)})

    def _as_typed(self) -> RuleSet:
        phrases = {"contest": self._contest, "better": self._better, "first": self._first}
        chosen: dict[str, Any] = {key: each.value for key, each in phrases.items()}
        chosen["level_score"] = self._level_score.value
        rewards = SetRewards(*((exp.figure or 0, money.figure or 0) for exp, money in self._pay.values()))
        return RuleSet(
            name=self.name.value,
            credit=self.credit.value,
            notes=self.notes.value,
            dice=self._count.figure or 0,
            sides=self._sides.figure or 0,
            lowest=self._lowest.value,
            target=self._target.figure or 0,
            reroll_ties=self._ties.isChecked(),
            shrink=self._shrink.isChecked(),
            hp=(self._hp.figure or 0) if self._has_hp.isChecked() else None,
            rounds=(self._rounds.figure or 0) if self._has_rounds.isChecked() else None,
            outcomes=self.outcomes.values,
            moves=self.moves.values,
            rewards=_DEFAULTS.rewards if rewards == _DEFAULTS.rewards else rewards,  # only that very one goes unwritten
            **chosen,
        )

    def put(self, rules: RuleSet) -> None:
        with self.filling():
            self.put_texts(rules)
            self._count.put(rules.dice)
            self._sides.put(rules.sides)
            self._lowest.choose(rules.lowest)
            self._contest.choose(rules.contest)
            self._better.choose(rules.better)
            self._target.put(rules.target)
            self._first.choose(rules.first)
            self._ties.setChecked(rules.reroll_ties)
            self._shrink.setChecked(rules.shrink)
            self._has_hp.setChecked(rules.hp is not None)
            self._hp.put(_USUAL_HP if rules.hp is None else rules.hp)
            self._has_rounds.setChecked(rules.rounds is not None)
            self._rounds.put(_USUAL_ROUNDS if rules.rounds is None else rules.rounds)
            self._level_score.choose(rules.level_score)
            self.outcomes.put(rules.outcomes, rules.contest)
            self.moves.put(rules.moves, rules.contest)
            for role, pay in rules.rewards.by_role().items():
                for field, amount in zip(self._pay[role], pay, strict=True):
                    field.put(amount or None)
        self._show_what_applies()

    def put_texts(self, rules: RuleSet) -> None:
        """Only where they differ, as the GM may be typing in one."""
        with self.filling():
            for field, text in ((self.name, rules.name), (self.credit, rules.credit), (self.notes, rules.notes)):
                assert isinstance(field, TextField | NotesField)
                if field.value != text:
                    field.put(text)

    def show_problems(self, problems: Mapping[Place, str]) -> None:
        for line in set(self._lines.values()):
            places = (("rewards", key) if key in _ROLES else (key,) for key in self._lines if self._lines[key] is line)
            line.problem.say(" ".join(problems[place] for place in places if place in problems))
        self._endless.say(problems.get(("outcomes",), ""))
        tables: dict[str, Sequence[Row[Any]]] = {"outcomes": self.outcomes.rows, "moves": self.moves.rows}
        for table, rows in tables.items():
            for at, each in enumerate(rows):
                own = {place: text for place, text in problems.items() if place[:2] == (table, at)}
                each.show_problems({"".join(map(str, place[2:])): text for place, text in own.items()})

    def first_problem(self) -> QWidget | None:
        labels = (each for each in self.findChildren(QLabel) if each.property("role") == "problem")
        shown = [each for each in labels if each.isVisibleTo(self)]
        # By what holds it, as a label that has only just been shown has no place yet.
        return min(shown, key=lambda label: (label.parentWidget() or label).mapTo(self, QPoint()).y(), default=None)

    def focus_beside(self, problem: QWidget) -> None:
        line = problem.parentWidget() or self
        fields = [each for each in line.findChildren(QLineEdit) if each.isVisibleTo(self) and each.isEnabled()]
        if len(fields) == 1:
            fields[0].selectAll()
        # Of several, any may be the wrong one, so none has its text selected to be typed over.
        others = (*line.findChildren(Phrase), *line.findChildren(Check))
        controls: list[QWidget] = [*fields, *(each for each in others if each.isVisibleTo(self))]
        if controls and not any(each.hasFocus() for each in controls):
            controls[0].setFocus()

    def _offer_a_target(self) -> None:
        """Against 0 every roll would hit. The middle of the range is a fair start."""
        rules = self._as_typed()
        if rules.contest == "solo" and not rules.target and uses_margin(rules):
            with self.filling():
                self._target.put(rules.dice * (rules.lowest + rules.sides) // 2)

    def _show_what_applies(self) -> None:
        rules = self._as_typed()
        idle = _idle(rules) | (set() if rules.target or uses_margin(rules) else {"target"})
        for key in ("target", "first", "reroll_ties", "shrink", "level_score"):
            self._lines[key].setVisible(key not in idle)
        self._numbered.setText("die, numbered" if rules.dice == 1 else "dice added up, each numbered")
        self._notation.setText(dice_name(rules) if rules.dice > 0 and rules.sides > 1 else "")
        self._hp.setEnabled(rules.hp is not None)
        self._rounds.setEnabled(rules.rounds is not None)
        self.outcomes.follow(rules.contest)
        self.moves.follow(rules.contest)
        for button in self._adders:
            button.setEnabled(len(rules.outcomes) < MOST_OUTCOMES)
        self._move_adder.setEnabled(len(rules.moves) < MOST_MOVES)

    def _follow_rearrangement(self, what: str) -> None:
        self._show_what_applies()
        self.rearranged.emit(what)

    def _add(self, make: Callable[[RuleSet], Outcome]) -> None:
        self.outcomes.insert(0, make(self.value))

    def _add_move(self) -> None:
        self.moves.insert(len(self.moves.values), new_rows.special_move(self.value))


def _idle(rules: RuleSet) -> set[str]:
    """Not those in rows: to drop a condition or an effect unasked would change what the row means."""
    return {str(fault.place[0]) for fault in idle_keys(rules) if len(fault.place) == 1}
