"""A character's sheet. Whatever is typed in it makes a character that can be saved."""

from collections.abc import Collection

from msgspec.structs import replace

from engine import limits
from engine.club.character import MOST_MONEY, Character
from engine.errors import DuelSheetError, MalformedError
from engine.rules.tables import ATTRIBUTES, Tables
from engine.words import quoted, sentence
from gui.roster.bonuses import BonusEditor
from gui.widgets.attack_editor import AttackEditor, free_name
from gui.widgets.controls import Number
from gui.widgets.flow import Cell, Flow, captioned
from gui.widgets.forms import Form, NameField, OptionalNumber
from gui.widgets.layout import Panel, column, fill
from gui.widgets.text import Text, problem_label

UNNAMED = "Unnamed"


class CharacterEditor(Form):
    def __init__(self) -> None:
        super().__init__()
        self._opened = Character(UNNAMED)
        self.name, self.player = NameField("Name"), NameField("Player", placeholder="Who plays them")
        self._name_problem, self._player_problem = problem_label(), problem_label()
        self._numbers = {
            "level": Number("Level", 1, 1),
            **{attribute: Number(attribute.title()) for attribute in ATTRIBUTES},
            "armor": Number("Armor"),
            "exp": Number("Starting Exp", most=MOST_MONEY),
            "money": Number("Starting money", 0, -MOST_MONEY, MOST_MONEY),
        }
        self._hp, self._mp = OptionalNumber("HP", "none", 1), OptionalNumber("MP", "not counted")
        self._unfit = Text("", "muted")
        self._bonuses, self._kit = BonusEditor(), AttackEditor()
        figures = [*self._numbers.values()]
        figures[4:4] = self._hp, self._mp
        for number in figures:
            number.valueChanged.connect(self.changed)
        for field in (self.name, self.player):
            field.textChanged.connect(self.changed)
        self.include(self._bonuses)
        self.include(self._kit)
        names = Flow(captioned("Name", self.name, 190, grows=True), captioned("Player", self.player, 150, grows=True))
        stats = Flow(*map(_figure_cell, figures), gap=8)
        basics = Panel(column(names, self._name_problem, self._player_problem, stats, self._unfit))
        fill(self, column(basics, self._kit, self._bonuses))

    def put(self, character: Character, tables: Tables) -> None:
        self._opened = character
        with self.filling():
            self.name.put(character.name)
            self.player.put(character.player)
            for field, number in self._numbers.items():
                number.setValue(getattr(character, field))
            self._hp.put(character.hp)
            self._mp.put(character.mp)
            self._bonuses.put(character)
            self._kit.put(character.attacks, character.spells)
        self.work_out(self.applied_to(character), tables)

    def applied_to(self, character: Character) -> Character:
        """A name that will not do gets a stand-in, and says so, so that the rest of the GM's work is still saved."""
        name = _usable(self.name, self._name_problem)
        item_names = iter(self._item_names())
        return replace(
            character,
            name=name,
            player=_usable(self.player, self._player_problem, required=False),
            hp=self._hp.figure,
            mp=self._mp.figure,
            attacks=tuple(replace(attack, name=next(item_names)) for attack in self._kit.attacks),
            spells=tuple(replace(spell, name=next(item_names)) for spell in self._kit.spells),
            added=self._bonuses.added,
            outright=self._bonuses.outright,
            sample=self._opened.sample and name == self._opened.name,  # a new name makes a sample the GM's own
            **{field: number.value() for field, number in self._numbers.items()},
        )

    def work_out(self, character: Character, tables: Tables) -> None:
        self._bonuses.work_out(character, tables)
        lacking = " and ".join(
            what for what, has in (("HP", character.hp), ("an attack", character.attacks)) if not has
        )
        self._unfit.say(lacking and f"They need {lacking} for a duel with stats. The other games need only a name.")

    @property
    def naming(self) -> bool:
        return self.name.hasFocus() or self.player.hasFocus()

    def _item_names(self) -> list[str]:
        names: list[str] = []
        typed = {field.value for field, _ in self._kit.names}
        for field, problem in self._kit.names:
            names.append(_usable(field, problem, earlier=names, typed=typed))
        return names


def _figure_cell(number: Number) -> Cell:
    roomy = number.maximum() > limits.AMOUNT or isinstance(number, OptionalNumber)
    return captioned(number.accessibleName(), number, 108 if roomy else 84)


def _usable(
    field: NameField,
    problem: Text,
    *,
    required: bool = True,
    earlier: Collection[str] = (),
    typed: Collection[str] = (),
) -> str:
    name, fault = field.value, ""
    try:
        limits.check_text(name, "the name", required=required)
        if name in earlier:
            raise MalformedError("another attack or spell has this name")
    except DuelSheetError as error:
        name = free_name(name.strip() or field.original.strip() or UNNAMED, {*earlier, *typed})
        fault = f"{sentence(error.cause)} Until you put that right, it is saved as {quoted(name)}."
    problem.say(fault)
    return name
