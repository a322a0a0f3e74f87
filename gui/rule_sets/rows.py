"""One outcome, or one special move, as a row of the form."""

from collections.abc import Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.rules.rule_set import Outcome, SpecialMove
from gui.rule_sets.clauses import LEAD_WIDTH, Clauses, ConditionClause, EffectClause
from gui.rule_sets.phrases import conditions_of, effects_of
from gui.rule_sets.sentences import FigureField, Phrase, Sentence, TextField, words
from gui.widgets.controls import Button
from gui.widgets.flow import Cell
from gui.widgets.forms import Form
from gui.widgets.layout import Panel, column, fill, holder, row
from gui.widgets.text import ElidedLabel, Text, set_tip

V = TypeVar("V", bound=Outcome | SpecialMove)


class Row(Form, Generic[V]):
    noun = ""
    move_wanted = Signal(int)  # by how many places; up is negative
    rearranged = Signal(str)

    def __init__(self, placeholder: str, *lines: Form) -> None:
        super().__init__()
        self.title, self.chance = TextField("", placeholder), ElidedLabel("", "muted")
        self.up, self.down = (
            Button(arrow, partial(self._ask_to_move, by), "small") for arrow, by in (("↑", -1), ("↓", 1))
        )
        self.remove = Button("Remove", None, "small")
        set_tip(self.up, "Move up")
        set_tip(self.down, "Move down")
        buttons = holder(row(self.up, self.down, self.remove, gap=4))
        self.number = Text("", "caption", wrap=False)
        self.number.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        title, chance = Cell(self.title, 230, grows=True), Cell(self.chance, 130)
        self._head = Sentence(Cell(self.number, LEAD_WIDTH), title, chance, buttons)
        self._warning, self._cure = Text("", "mark"), Button("", None, "small")
        self._cure.clicked.connect(self._ask_for_cure)
        self._cure_by, self._has_problems = 0, False
        self._advice = holder(row((self._warning, 1), self._cure))
        self._advice.hide()
        fill(self, column(Panel(column(self._head, *lines, self._advice, gap=5), "group", (10, 8, 10, 8))))
        for line in (self._head, *lines):
            self.include(line)

    @property
    def value(self) -> V:
        raise NotImplementedError

    def put(self, value: V) -> None:
        raise NotImplementedError

    def follow(self, name: str, contest: str) -> None:
        self.title.setAccessibleName(f"{name}: name")
        self.up.setAccessibleName(f"Move {name.lower()} up")
        self.down.setAccessibleName(f"Move {name.lower()} down")
        self.remove.setAccessibleName(f"Remove {name.lower()}")

    def show_problems(self, problems: Mapping[str, str]) -> None:
        """By key."""
        if problems or self._has_problems:
            self._has_problems = bool(problems)
            self._place_problems(problems)

    def _place_problems(self, problems: Mapping[str, str]) -> None:
        self._head.problem.say(problems.get("label") or problems.get("name", ""))

    def advise(self, warning: str, cure: str = "", move_by: int = 0) -> None:
        """`cure` names a button that moves the row."""
        if warning:
            self._warning.setText(warning)
            self._cure.setText(cure)
            self._cure.setVisible(bool(cure))
            self._cure_by = move_by
        self._advice.setVisible(bool(warning))

    def clear_remarks(self) -> None:
        self.advise("")
        self.chance.setText("")

    def _ask_to_move(self, by: int) -> None:
        self.move_wanted.emit(by)

    def _ask_for_cure(self) -> None:
        self.move_wanted.emit(self._cure_by)


class OutcomeRow(Row[Outcome]):
    noun = "Outcome"

    def __init__(self) -> None:
        self._conditions, self._effects = Clauses(ConditionClause), Clauses(EffectClause)
        super().__init__("What the GM calls out", self._conditions, self._effects)
        for clauses in (self._conditions, self._effects):
            clauses.rearranged.connect(self.rearranged)

    @property
    def value(self) -> Outcome:
        return Outcome(self.title.value, **self._conditions.keys, **self._effects.keys)

    def put(self, value: Outcome) -> None:
        self.title.put(value.label)
        self._conditions.put(conditions_of(value))
        self._effects.put(effects_of(value))

    def follow(self, name: str, contest: str) -> None:
        super().follow(name, contest)
        self._conditions.follow(name, contest)
        self._effects.follow(name, contest)

    def _place_problems(self, problems: Mapping[str, str]) -> None:
        super()._place_problems(problems)
        self._conditions.show_problems(problems)
        self._effects.show_problems(problems)


class MoveRow(Row[SpecialMove]):
    noun = "Move"
    _KINDS = (("bonus", "gives a bonus of"), ("heal", "heals"))
    _OCCASIONS = (("any", "on an attack or a defence"), ("attack", "on an attack"), ("defence", "on a defence"))

    def __init__(self) -> None:
        self._uses, self._amount = FigureField(""), FigureField("")
        self._kind, self._on = Phrase("", dict(self._KINDS)), Phrase("", dict(self._OCCASIONS))
        self._times, self._instead = words(), words("instead of attacking")
        self._effect = Sentence(Cell(words(), LEAD_WIDTH), "It", self._kind, self._amount, self._on, self._instead)
        self._limit = Sentence(Cell(words(), LEAD_WIDTH), "Each fighter may use it", self._uses, self._times)
        super().__init__("The move's name", self._effect, self._limit)

    @property
    def value(self) -> SpecialMove:
        name, uses, amount = self.title.value, self._uses.figure or 0, self._amount.figure or 0
        if self._kind.value == "heal":
            return SpecialMove(name, uses, heal=amount)
        return SpecialMove(name, uses, amount, self._on.value)  # type: ignore[arg-type]

    def put(self, value: SpecialMove) -> None:
        self.title.put(value.name)
        self._uses.put(value.uses)
        self._kind.offer(dict(self._KINDS), "bonus" if value.heal is None else "heal")
        self._amount.put(value.bonus if value.heal is None else value.heal)
        self._on.offer(dict(self._OCCASIONS), value.on)

    def follow(self, name: str, contest: str) -> None:
        super().follow(name, contest)
        controls: dict[str, QWidget] = {"uses": self._uses, "effect": self._kind, "amount": self._amount}
        for what, control in (controls | {"when": self._on}).items():
            control.setAccessibleName(f"{name}: {what}")
        heals = self._kind.value == "heal"
        self._kind.offer(dict(self._KINDS[: 2 if heals or contest != "clash" else 1]), self._kind.value)
        self._on.setVisible(not heals and (contest == "opposed" or self._on.value != "any"))
        self._instead.setVisible(heals)
        self._times.setText("time in a duel" if self._uses.figure == 1 else "times in a duel")

    def _place_problems(self, problems: Mapping[str, str]) -> None:
        super()._place_problems(problems)
        self._limit.problem.say(problems.get("uses", ""))
        self._effect.problem.say(next((problems[key] for key in ("bonus", "heal", "on", "") if key in problems), ""))
