"""A quest's pay, whether it is deadly, and its optional rules."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from msgspec.structs import replace

from engine.club.line_up import LineUp
from engine.club.quest_plan import quest_game
from engine.rules.setup import ROLES, Rewards, Setup
from gui.widgets.controls import Check, Number
from gui.widgets.forms import Form
from gui.widgets.layout import Panel, column, fill, holder, row
from gui.widgets.option_presets import OptionPresets
from gui.widgets.text import Text, problem_label
from gui.widgets.theme import px

T = TypeVar("T", LineUp, Setup)

_FATES = {"win": "Each winner", "lose": "Each loser", "yield": "Giving up", "flee": "Getting away"}
_PAY_NOTE = "Monsters are never paid. The original game's quests paid 100 to 200 Exp per player."
_DEADLY_NOTE = "A character who falls is marked dead (ruling)."


class TermsPanel(Form):
    def __init__(self) -> None:
        super().__init__()
        self._pay = {role: (Number(f"{fate}: Exp"), Number(f"{fate}: money")) for role, fate in _FATES.items()}
        lines = []
        for role, (exp, money) in self._pay.items():
            fate = Text(_FATES[role], wrap=False)
            fate.setMinimumWidth(px(100))
            lines.append(row(fate, (exp, 1), Text("Exp and $", "muted", wrap=False), (money, 1), gap=5))
            for figure in (exp, money):
                figure.setMinimumWidth(px(48))
                figure.valueChanged.connect(self.changed)
        self._others, self._other_lines = Check("Reward those who do not win"), holder(column(*lines[1:], gap=4))
        self._others.toggled.connect(self._other_lines.setVisible)
        self._other_lines.hide()
        self._deadly = Check("Deadly")
        self._options = {option.key: Check(option.label) for option in quest_game().options}
        self._problems = {key: problem_label() for key in self._options}
        self._option_lines = {
            each.key: holder(
                column(self._options[each.key], Text(each.explanation, "muted"), self._problems[each.key], gap=1)
            )
            for each in quest_game().options
        }
        for box in (self._others, self._deadly, *self._options.values()):
            box.toggled.connect(self.changed)
        pay = column(
            Text("Quest rewards", "caption"),
            lines[0],
            self._others,
            self._other_lines,
            Text(_PAY_NOTE, "muted"),
            gap=5,
        )
        deadly = column(self._deadly, Text(_DEADLY_NOTE, "muted"), gap=1)
        self._presets = OptionPresets()
        self._presets.offer(quest_game(), self._options)
        rules = column(
            row(Text("Rules", "caption", wrap=False), None, self._presets), deadly, *self._option_lines.values(), gap=5
        )
        fill(self, column(*(Panel(part, margins=(14, 9, 14, 9)) for part in (pay, rules)), gap=8))

    def put(self, options: Collection[str], rewards: Rewards, *, deadly: bool) -> None:
        with self.filling():
            for role, figures in self._pay.items():
                for figure, amount in zip(figures, rewards[role], strict=True):
                    figure.setValue(amount)
            self._others.setChecked(any(any(rewards[role]) for role in ROLES[1:]))
            self._deadly.setChecked(deadly)
            for key, box in self._options.items():
                box.setChecked(key in options)

    def applied_to(self, terms: T) -> T:
        paid = ROLES if self._others.isChecked() else ROLES[:1]
        rewards = {
            role: (exp.value(), money.value()) if role in paid else (0, 0) for role, (exp, money) in self._pay.items()
        }
        options = tuple(key for key, box in self._options.items() if box.isChecked())
        return replace(terms, options=options, deadly=self._deadly.isChecked(), rewards=rewards)

    def leave_out_options(self) -> None:
        """For a form that has the optional rules elsewhere."""
        for part in (self._presets, *self._option_lines.values()):
            part.hide()

    def follow(self, fighters: int, option_problems: Mapping[str, str]) -> None:
        """A rule for two is offered only to two, but stays in sight for as long as it is ticked."""
        self._presets.setVisible(fighters == 2)
        for option in quest_game().options:
            offered = option.for_parties or fighters == 2 or self._options[option.key].isChecked()
            self._option_lines[option.key].setVisible(offered)
            self._problems[option.key].say(option_problems.get(option.key, ""))
