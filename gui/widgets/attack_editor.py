"""The editor of a fighter's attacks and spells, on the roster and in a corrected set-up."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import count
from typing import Generic, Literal, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine import limits
from engine.games.vega.sheet import MOST_ATTACKS, Attack, Spell
from gui.widgets.controls import Button, Check, Choice, Number
from gui.widgets.flow import Cell, Flow, captioned
from gui.widgets.forms import Form, NameField, OptionalNumber, begin_typing, section, small_button
from gui.widgets.layout import Panel, column, discard, fill, holder, row
from gui.widgets.text import Text, problem_label

Item = TypeVar("Item", Attack, Spell)
Kind = Literal["weapon", "spell"]
Effect = Literal["heal", "ward", "escape", "other"]
Against = Literal["physical", "magic", "all"]

KINDS: dict[Kind, str] = {"weapon": "Weapon", "spell": "Attack spell"}
EFFECTS: dict[Effect, str] = {"heal": "Heals", "ward": "Wards", "escape": "Escapes", "other": "GM applies it"}
AGAINST: dict[Against, str] = {"all": "All hits", "physical": "Weapons", "magic": "Spells"}
_FIGURES_USED = {"heal": ("healing",), "ward": ("points", "percent", "against", "rounds")}


def free_name(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, or else it with the first number that makes it new, within the limit on names."""
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (wanted[: limits.NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)


class _Row(Form, Generic[Item]):
    """One attack or spell. Of the item that was put in it, whatever has no control in sight is kept as it was."""

    removed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title
        self.name = NameField(f"{title} name")
        self.name.textChanged.connect(self.changed)
        self.cost = self.number("MP cost")
        self.quest_only = Check("Quest Only")
        self.quest_only.setAccessibleName(f"{title} Quest Only")
        self.quest_only.toggled.connect(self.changed)
        self.cost_cell = captioned("MP cost", self.cost, 68)
        self.problem = problem_label()

    def number(self, what: str, least: int = 0, most: int = limits.AMOUNT) -> Number:
        number = Number(f"{self.title} {what}", 0, least, most)
        number.valueChanged.connect(self.changed)
        return number

    def lay_out(self, *cells: Cell) -> None:
        remove = small_button("Remove", f"Remove {self.title.lower()}", self.removed.emit)
        tail = Cell(holder(row(self.quest_only, None, remove), (0, 0, 0, 3)), 184, grows=True)
        name = captioned("Name", self.name, 190)
        flow = Flow(name, *cells, self.cost_cell, tail, gap=8, on_baseline=True)
        fill(self, column(Panel(column(flow, self.problem, gap=4), "group", (10, 6, 10, 8))))

    def put(self, item: Item) -> None:
        self.item: Item = item
        self.name.put(item.name)
        self.cost.setValue(item.cost)
        self.quest_only.setChecked(item.quest_only)
        self.problem.say("")

    def typed(self) -> Item:
        return replace(self.item, name=self.name.value, cost=self.cost.value(), quest_only=self.quest_only.isChecked())


class _AttackRow(_Row[Attack]):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.kind = Choice(f"{title} kind", KINDS)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self.damage = self.number("damage")
        self.bonus = self.number("own bonus", -limits.BONUS, limits.BONUS)
        self.lay_out(
            captioned("Damage", self.damage, 76),
            captioned("Kind", self.kind, 130),
            captioned("Own bonus", self.bonus, 80),
        )

    def put(self, item: Attack) -> None:
        super().put(item)
        self.kind.choose(item.kind)
        self.damage.setValue(item.damage)
        self.bonus.setValue(item.bonus)
        self._follow_kind()

    def typed(self) -> Attack:
        attack = replace(super().typed(), kind=self.kind.value, damage=self.damage.value(), bonus=self.bonus.value())
        if attack.kind == "spell":
            return attack
        return replace(attack, cost=0, quest_only=self.item.kind == "weapon" and self.item.quest_only)

    def _follow_kind(self) -> None:
        for widget in (self.cost_cell.widget, self.quest_only):
            widget.setVisible(self.kind.value == "spell")
        self.changed.emit()


class _SpellRow(_Row[Spell]):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.effect = Choice(f"{title} effect", EFFECTS)
        self.effect.currentIndexChanged.connect(self._follow_effect)
        self.healing, self.points = self.number("HP healed"), self.number("points off")
        self.percent = self.number("percent off", most=100)
        self.against = Choice(f"{title} against", AGAINST)
        self.against.currentIndexChanged.connect(self.changed)
        self.rounds = OptionalNumber(f"{title} further rounds", "whole duel", 1, limits.ROUNDS)
        self.rounds.valueChanged.connect(self.changed)
        self._figures = {
            "healing": captioned("HP healed", self.healing, 76),
            "points": captioned("Points off", self.points, 76),
            "percent": captioned("% off", self.percent, 52),
            "against": captioned("Against", self.against, 110),
            "rounds": captioned("More rounds", self.rounds, 98),
        }
        self.lay_out(captioned("Effect", self.effect, 130), *self._figures.values())

    def put(self, item: Spell) -> None:
        super().put(item)
        self.effect.choose(item.effect)
        self.healing.setValue(item.amount)
        self.points.setValue(item.amount)
        self.percent.setValue(item.percent)
        self.against.choose(item.against)
        self.rounds.put(item.rounds)
        self._follow_effect()

    def typed(self) -> Spell:
        spell, effect = super().typed(), self.effect.value
        if effect != spell.effect:
            spell = Spell(spell.name, effect, cost=spell.cost, quest_only=spell.quest_only)
        if effect == "ward":
            strength = replace(spell, amount=self.points.value(), percent=self.percent.value())
            return replace(strength, against=self.against.value, rounds=self.rounds.figure)
        return replace(spell, amount=self.healing.value()) if effect == "heal" else spell

    def _follow_effect(self) -> None:
        for figure, cell in self._figures.items():
            cell.widget.setVisible(figure in _FIGURES_USED.get(self.effect.value, ()))
        self.changed.emit()


class _Rows(Form, Generic[Item]):
    def __init__(self, kind: type[_Row[Item]], title: str, most: int, adders: Sequence[QWidget]) -> None:
        super().__init__()
        self._kind: type[_Row[Item]] = kind
        self._title, self._most, self._adders = title, most, adders
        self.rows: list[_Row[Item]] = []
        self._list: QBoxLayout = column(gap=6)
        fill(self, column(self._list, Flow(*adders, gap=6), gap=8))

    def put(self, items: Sequence[Item]) -> None:
        """Rows are used again, as making them anew would slow down a walk through the roster."""
        with self.filling():
            while len(self.rows) > len(items):
                discard(self.rows.pop())
            for place in range(len(self.rows), len(items)):
                made = self._kind(f"{self._title} {place + 1}")
                made.removed.connect(partial(self._remove, place))
                self.include(made)
                self.rows.append(made)
                self._list.addWidget(made)
            for each, item in zip(self.rows, items, strict=True):
                each.put(item)
                each.show()
            for adder in self._adders:
                adder.setEnabled(len(items) < self._most)

    def typed(self) -> tuple[Item, ...]:
        return tuple(each.typed() for each in self.rows)

    def add(self, item: Item) -> None:
        items = list(self.typed())
        items.append(item)
        self.put(items)
        self.changed.emit()
        begin_typing(self.rows[-1].name)

    def _remove(self, place: int) -> None:
        items = self.typed()
        self.put(items[:place] + items[place + 1 :])
        self.changed.emit()
        self._adders[0].setFocus()


class AttackEditor(Form):
    """With `in_duel`, it takes only as many attacks as a fighter may bring."""

    def __init__(self, *, in_duel: bool = False) -> None:
        super().__init__()
        add_attack = [
            Button(f"Add {label.lower()}", partial(self._add_attack, kind), "small") for kind, label in KINDS.items()
        ]
        self._attacks = _Rows(_AttackRow, "Attack", MOST_ATTACKS if in_duel else limits.SPELLS, add_attack)
        self._spells = _Rows(_SpellRow, "Spell", limits.SPELLS, [Button("Add spell", self._add_spell, "small")])
        self.include(self._attacks)
        self.include(self._spells)
        limit = f"A fighter brings up to {MOST_ATTACKS} to a duel{'' if in_duel else ', and may own more'}."
        numbers = (
            "The texts give no numbers for spells: take them from the character's sheet. The four effects are our "
            "ruling. A ward takes its percent and its points off each later hit."
        )
        fill(
            self,
            column(
                section("Weapons and attack spells", Text(limit, "muted"), self._attacks),
                section("Other spells", Text(numbers, "muted"), self._spells),
            ),
        )

    def put(self, attacks: Sequence[Attack], spells: Sequence[Spell]) -> None:
        self._attacks.put(attacks)
        self._spells.put(spells)

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return self._attacks.typed()

    @property
    def spells(self) -> tuple[Spell, ...]:
        return self._spells.typed()

    @property
    def names(self) -> list[tuple[NameField, Text]]:
        """Each attack's, then each spell's, with the label that says what is wrong with it."""
        return [(each.name, each.problem) for rows in (self._attacks, self._spells) for each in rows.rows]

    def _add_attack(self, kind: Kind) -> None:
        self._attacks.add(Attack(self._new_name(KINDS[kind]), 0, kind))

    def _add_spell(self) -> None:
        self._spells.add(Spell(self._new_name("Spell"), "heal"))

    def _new_name(self, wanted: str) -> str:
        return free_name(wanted, [field.value for field, _ in self.names])
