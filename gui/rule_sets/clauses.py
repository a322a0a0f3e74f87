"""The lines of one outcome: "If the attacker wins", "and the attacker rolls 95 or more", "then …"."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.rule_sets.amounts import NAMED_AMOUNTS
from engine.rules.rule_set import AMOUNTS
from gui.rule_sets import phrases
from gui.rule_sets.phrases import Condition, Effect
from gui.rule_sets.sentences import FigureField, Phrase, Sentence
from gui.widgets.controls import Button
from gui.widgets.flow import Cell
from gui.widgets.forms import Form
from gui.widgets.layout import column, discard, fill
from gui.widgets.text import Text, set_tip

V = TypeVar("V", bound=Condition | Effect)
LEAD_WIDTH = 34  # of "If", "and" and "then", so that what follows them lines up


class Clause(Sentence, Generic[V]):
    opening, noun = "", ""

    def __init__(self, *controls: QWidget) -> None:
        self.lead = Text("", "accent", wrap=False)
        self.lead.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.subject: Phrase[str] = Phrase("", {"": ""})
        self.drop, self.more = Button("×", None, "link"), Button(f"+ {self.noun}", None, "link")
        super().__init__(Cell(self.lead, LEAD_WIDTH), self.subject, *controls, self.drop, self.more)
        set_tip(self.drop, f"Remove this {self.noun}")

    @property
    def value(self) -> V:
        raise NotImplementedError

    def put(self, value: V) -> None:
        self.subject.offer({value.subject: ""}, value.subject)

    def show_what_applies(self, name: str) -> None:
        self.subject.setAccessibleName(name)
        self.drop.setAccessibleName(f"Remove {name.lower()}")

    @staticmethod
    def offers(others: Sequence[V], contest: str, chosen: str = "") -> dict[str, str]:
        """The subjects that can stand beside the others. One that is `chosen` stays, and shows as a mistake."""
        raise NotImplementedError

    @staticmethod
    def following(others: Sequence[V], contest: str) -> V | None:
        """What one more clause would start as, if there can be one."""
        raise NotImplementedError


class ConditionClause(Clause[Condition]):
    opening, noun = "If", "condition"

    def __init__(self) -> None:
        self._first, self._second = FigureField(""), FigureField("")
        self._bound = Phrase("", phrases.bounds("roll"))
        super().__init__(self._first, self._bound, self._second)

    @property
    def value(self) -> Condition:
        return Condition(self.subject.value, self._bound.value, self._first.figure, self._second.figure)

    def put(self, value: Condition) -> None:
        super().put(value)
        self._bound.offer(phrases.bounds(value.subject), value.bound)
        self._first.put(value.first)
        self._second.put(value.second)

    def show_what_applies(self, name: str) -> None:
        super().show_what_applies(name)
        self._bound.offer(phrases.bounds(self.subject.value), self._bound.value)
        numbers, between = self.value.has_numbers, self.value.bound == "between"
        for control, what, shown in (
            (self._first, "number", numbers),
            (self._bound, "range", numbers),
            (self._second, "highest number", numbers and between),
        ):
            control.setAccessibleName(f"{name}: {what}")
            control.setVisible(shown)

    @staticmethod
    def offers(others: Sequence[Condition], contest: str, chosen: str = "") -> dict[str, str]:
        taken = {phrases.ALWAYS, *(each.key for each in others)} if others else set()
        return {
            subject: text
            for subject, text in phrases.subjects(contest).items()
            if subject == chosen or (phrases.key_of(subject) not in taken and phrases.can_happen(subject, contest))
        }

    @staticmethod
    def following(others: Sequence[Condition], contest: str) -> Condition | None:
        offers = {} if others[0].subject == phrases.ALWAYS else ConditionClause.offers(others, contest)
        return next(map(Condition, offers), None)


class EffectClause(Clause[Effect]):
    opening, noun = "then", "effect"

    def __init__(self) -> None:
        self._amount = FigureField("", "2 or 1d6", accepts=r".{0,24}")
        self._kind = Phrase("", phrases.AMOUNT_KINDS)
        set_tip(self._amount, "A number, or dice such as 2d6+1")
        super().__init__(self._amount, self._kind)

    @property
    def value(self) -> Effect:
        subject, figure = self.subject.value, self._amount.figure
        if subject == "times":
            return Effect(subject, figure or 0)
        return Effect(subject, self._kind.value or (self._amount.text() if figure is None else figure))

    def put(self, value: Effect) -> None:
        super().put(value)
        self._kind.choose(value.amount)
        self._amount.put(1 if value.amount in NAMED_AMOUNTS else value.amount)

    def show_what_applies(self, name: str) -> None:
        super().show_what_applies(name)
        harms, multiplies = self.subject.value in AMOUNTS, self.subject.value == "times"
        self._amount.setAccessibleName(f"{name}: amount")
        self._amount.setVisible(multiplies or (harms and self._kind.value == phrases.TYPED_AMOUNT))
        self._amount.setPlaceholderText("2 or 1d6" if harms else "")
        self._kind.setAccessibleName(f"{name}: kind of damage")
        self._kind.setVisible(harms)

    @staticmethod
    def offers(others: Sequence[Effect], contest: str, chosen: str = "") -> dict[str, str]:
        barred = {each.subject for each in others}
        barred |= set() if barred & set(AMOUNTS) else {"times"}
        barred |= {*(phrases.SOLE_EFFECTS if others else ()), *(("again",) if contest == "clash" else ())}
        return {key: text for key, text in phrases.EFFECTS.items() if key == chosen or key not in barred}

    @staticmethod
    def following(others: Sequence[Effect], contest: str) -> Effect | None:
        offers = {} if others[0].subject in phrases.SOLE_EFFECTS else EffectClause.offers(others, contest)
        return next((Effect(subject, 2 if subject == "times" else 1) for subject in offers), None)


class Clauses(Form, Generic[V]):
    """One or more clauses, joined by "and"."""

    rearranged = Signal(str)

    def __init__(self, make: Callable[[], Clause[V]]) -> None:
        super().__init__()
        self._make: Callable[[], Clause[V]] = make
        self._clauses: list[Clause[V]] = []
        self._name, self._contest = "", ""
        self._lines = column(gap=4)
        fill(self, self._lines)

    @property
    def keys(self) -> dict[str, Any]:
        return {key: value for clause in self._clauses for key, value in clause.value.keys.items()}

    def put(self, values: Sequence[V]) -> None:
        with self.filling():
            while len(self._clauses) > len(values):
                discard(self._clauses.pop())
            while len(self._clauses) < len(values):
                self._append()
            for clause, value in zip(self._clauses, values, strict=True):
                with clause.filling():
                    clause.put(value)
            self._show_what_applies()

    def follow(self, name: str, contest: str) -> None:
        if (name, contest) != (self._name, self._contest):
            self._name, self._contest = name, contest
            self._show_what_applies()

    def show_problems(self, problems: Mapping[str, str]) -> None:
        """By the outcome's key."""
        for clause in self._clauses:
            clause.problem.say(problems.get(clause.value.key, ""))

    def _append(self) -> None:
        clause = self._make()
        clause.changed.connect(self._follow_edit)
        clause.drop.clicked.connect(partial(self._remove, clause))
        clause.more.clicked.connect(self._add)
        self._clauses.append(clause)
        self._lines.addWidget(clause)
        clause.show()

    def _show_what_applies(self) -> None:
        values = [clause.value for clause in self._clauses]
        for at, (clause, value) in enumerate(zip(self._clauses, values, strict=True)):
            with clause.filling():
                others = [*values[:at], *values[at + 1 :]]
                clause.subject.offer(clause.offers(others, self._contest, value.subject), value.subject)
                clause.show_what_applies(f"{self._name}, {clause.noun} {at + 1}")
            clause.lead.setText("and" if at else clause.opening)
            clause.drop.setVisible(bool(others))
            clause.more.setAccessibleName(f"Add to the {clause.noun}s of {self._name.lower()}")
            clause.more.setVisible(at == len(values) - 1 and clause.following(values, self._contest) is not None)

    def _follow_edit(self) -> None:
        self._show_what_applies()
        self.changed.emit()

    def _add(self) -> None:
        values = [clause.value for clause in self._clauses]
        if added := self._clauses[-1].following(values, self._contest):
            self.put([*values, added])
            self.rearranged.emit(f"adding the {self._clauses[-1].noun}")
            self._clauses[-1].subject.setFocus()

    def _remove(self, clause: Clause[V]) -> None:
        self.put([each.value for each in self._clauses if each is not clause])
        self.rearranged.emit(f"removing the {clause.noun}")
