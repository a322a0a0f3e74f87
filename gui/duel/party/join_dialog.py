"""Reinforcements: a character, some monsters, or a fighter whose figures are typed."""

from PySide6.QtWidgets import QWidget

from engine import limits
from engine.club.character import Character, character_from_document, stats_of
from engine.club.reinforcements import arrivals
from engine.duel.batches import as_one_batch
from engine.errors import DuelSheetError, IllegalError
from engine.rules.entries import Join
from engine.words import listed, sentence
from gui.duel.fighter_form import roster_labels
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets.controls import Check, Choice, Field, Number
from gui.widgets.dialogs import Dialog
from gui.widgets.flow import Cell, Flow, captioned
from gui.widgets.layout import Panel, column, discard, holder
from gui.widgets.text import Text

_TYPED = ("typed", "")


class JoinDialog(Dialog):
    def __init__(self, parent: QWidget, controller: DuelController) -> None:
        self._duel = duel = controller.current
        if bar := duel.game.join_bar(duel.state):
            raise IllegalError(bar)
        super().__init__(parent, "Reinforcements", "Join the fight", width=680)
        self.least_height = 440
        self._controller, self._store = controller, controller.session.store
        roster, fighting = self._store.roster, set(self._store.roster.characters_in(duel))
        self._lists = {
            "monster": roster.monsters.characters,
            "character": {key: each for key, each in roster.characters.items() if key not in fighting},
        }
        sources = {
            (kind, key): f"{label} · {kind}"  # the name comes first, so that typing it finds it
            for kind, known in self._lists.items()
            for key, label in roster_labels(known).items()
        }
        self._source = Choice("Who joins", sources | {_TYPED: "Someone else (type their details)"})
        self._count = Number("How many", 1, 1, limits.PARTY_FIGHTERS)
        teams = {fighter.team: fighter.team for fighter in duel.fighters if fighter.team}
        self._team = Choice("Team", teams | {"": "No team"})
        self._brought: list[tuple[str, Check]] = []
        self._bringing, self._effect = Flow(gap=14), Text()
        who = Flow(
            captioned("Who joins", self._source, 300, grows=True),
            captioned("How many", self._count, 80),
            captioned("Team", self._team, 200, grows=True),
        )
        self._typed = self._typed_form()
        self.add(holder(who), self._typed, holder(self._bringing), Panel(column(self._effect)), None)
        self._source.currentIndexChanged.connect(self._follow_source)
        self._monster.toggled.connect(self._follow_source)
        for signal in (self._count.valueChanged, self._team.currentIndexChanged, self._name.textEdited):
            signal.connect(self._review)
        self._follow_source()
        self._source.setFocus()

    def _typed_form(self) -> QWidget:
        self._name, self._player = Field("Name"), Field("Player", placeholder="Optional")
        self._monster = Check("This is a monster (no rewards or ranking, and never marked dead)", True)
        self._hp, self._armor, self._damage = Number("HP", 50, 1), Number("Armor"), Number("Damage", 10)
        self._weapon, self._hit = Field("Weapon", "Weapon"), Number("To hit", 0, -limits.BONUS, limits.BONUS)
        figures = (self._hp, self._armor, self._weapon, self._damage, self._hit)
        return holder(
            column(
                Flow(*(captioned(each.accessibleName(), each, 200, grows=True) for each in (self._name, self._player))),
                Flow(*(captioned(each.accessibleName(), each, 90, grows=True) for each in figures)),
                self._monster,
            )
        )

    @property
    def _is_monster(self) -> bool:
        return self._monster.isChecked() if self._source.value == _TYPED else self._source.value[0] == "monster"

    def _character(self) -> Character:
        kind, key = self._source.value
        if (kind, key) != _TYPED:
            return self._lists[kind][key]
        if not self._name.text().strip():
            raise IllegalError("type the newcomer's name")
        attack = {"name": self._weapon.text().strip(), "damage": self._damage.value(), "bonus": self._hit.value()}
        figures = {"hp": self._hp.value(), "armor": self._armor.value(), "attacks": [attack]}
        player = "" if self._is_monster else self._player.text().strip()
        return character_from_document({"name": self._name.text().strip(), "player": player, **figures})

    def _follow_source(self) -> None:
        game, typed = self._duel.game, self._source.value == _TYPED
        self._typed.setVisible(typed)
        self._player.setEnabled(not self._is_monster)
        self._count.setEnabled(self._is_monster)
        self._team.choose(next((each.team for each in game.fighters if each.monster == self._is_monster), ""))
        discard(*(check for _, check in self._brought))
        self._brought, sheet = [], game.metadata.character_sheet
        assert sheet
        owned = () if typed else sheet.bringable(stats_of(self._character(), game.setup.game))
        for place, each in enumerate(owned if len(owned) > sheet.most_brought else ()):
            check = Check(f"Brings {each.name} {each.figure}", place < sheet.most_brought)
            check.toggled.connect(self._review)
            self._bringing.add(Cell(check))
            self._brought.append((each.name, check))
        self._review()

    def _arrivals(self) -> list[Join]:
        return arrivals(
            self._duel,
            self._character(),
            self._store.house_rules.current.tables,
            team=self._team.value,
            monsters=self._count.value() if self._is_monster else 0,
            on_roster=self._source.value[0] == "character",
            brings=[name for name, check in self._brought if check.isChecked()] if self._brought else None,
        )

    def _review(self) -> None:
        self.problem.say("")
        try:
            names = self._duel.played(self._arrivals()).game.names[len(self._duel.fighters) :]
        except DuelSheetError as error:
            self._effect.setText(sentence(error.cause))
            return
        verb, round_ = "joins" if len(names) == 1 else "join", self._duel.state.round
        self._effect.setText(f"{listed(names)} {verb} in round {round_}, last in the turn order (ruling).")

    def submit(self) -> None:
        duel = self._duel
        for join in self._arrivals():
            try:
                duel = duel.enter(join, now())
            except DuelSheetError as error:
                raise IllegalError(error.cause) from None
        self._controller.save(as_one_batch(self._duel, duel), over=self._duel)
