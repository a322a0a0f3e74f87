"""Saving a line-up, picking a saved one, and making a monster on the spot."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine import limits
from engine.club.line_up import LineUp, Member, Team
from engine.club.line_up_editing import healed
from engine.club.monsters import USUAL_DAMAGE, USUAL_HP, name_and_count, new_monster
from engine.errors import MalformedError
from engine.words import folded, quoted
from gui.session import Session
from gui.widgets.controls import Button, Field, Number
from gui.widgets.dialogs import Dialog, ask
from gui.widgets.fitting import WrappingList
from gui.widgets.flow import Flow, captioned
from gui.widgets.layout import labelled
from gui.widgets.screen_text import screen_line
from gui.widgets.text import Text


class SaveLineUpDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, line_up: LineUp, saved: Callable[[str], object]) -> None:
        super().__init__(parent, "Save this line-up", "Save")
        self._session, self._line_up, self._saved = session, line_up, saved
        self._name = Field("Name", line_up.name, "Ambush at the ford")
        self._name.selectAll()
        self._name.textChanged.connect(self._follow_name)
        self._replaces = Text("", "mark")
        kept = (
            "A line-up saves the teams, the rules and the rewards. Each time you use it, everyone starts at full HP "
            "with their latest stats."
        )
        self.add(labelled("Name", self._name), Text(kept, "muted"), self._replaces, None)
        self._follow_name()

    def _follow_name(self) -> None:
        known = self._name.text().strip() in self._session.store.roster.line_ups.saved
        self._replaces.setText("Saving replaces the line-up that has this name." if known else "")
        self.confirm_button.setText("Replace" if known else "Save")

    def submit(self) -> None:
        name = self._name.text().strip()
        self._session.store.roster.line_ups.save(replace(healed(self._line_up), name=name))
        self._saved(name)
        self._session.tell(f"The line-up {quoted(name)} is saved.")


class LineUpsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, use: Callable[[LineUp], object]) -> None:
        super().__init__(parent, "Saved line-ups", "Use it", width=640)
        self.least_height = 440
        self._store, self._use = session.store.roster.line_ups, use
        self._list = WrappingList("Saved line-ups")
        self._list.doubleClicked.connect(self.confirm)
        self._none = Text("No line-up is saved. Set up a fight, and press “Save line-up…”.", "muted")
        self._delete = Button("Delete…", self._ask_to_delete)
        self.buttons.insertWidget(0, self._delete)
        self.add(self._none, (self._list, 1))
        self._show()
        self._list.setFocus()

    def _show(self) -> None:
        self._line_ups = sorted(self._store.saved.values(), key=lambda each: folded(each.name))
        self._list.clear()
        self._list.addItems([f"{screen_line(each.name)}\n{screen_line(_teams_text(each))}" for each in self._line_ups])
        self._list.setCurrentRow(0)
        self._none.setVisible(not self._line_ups)
        for button in (self.confirm_button, self._delete):
            button.setEnabled(bool(self._line_ups))

    def _ask_to_delete(self) -> None:
        name = self._line_ups[self._list.currentRow()].name

        def delete() -> None:
            self._store.delete(name)
            self._show()

        words = f"{quoted(name)} will be deleted. Its characters, monsters and past fights are not deleted."
        ask(self, "Delete this line-up?", words, "Delete", delete)

    def submit(self) -> None:
        if self._line_ups:
            self._use(self._line_ups[self._list.currentRow()])


def _teams_text(line_up: LineUp) -> str:
    def members(team: Team) -> str:
        return ", ".join(each.name + (f" × {each.count}" if each.count > 1 else "") for each in team.members)

    return " against ".join(members(team) for team in line_up.teams if team.members)


class NewMonsterDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, typed: str, add: Callable[[Member], object]) -> None:
        super().__init__(parent, "New monster", "Add it")
        self._store, self._add = session.store.roster.monsters, add
        name, count = name_and_count(typed)
        self._name, self._count = Field("Name", name), Number("How many", count, 1, limits.PARTY_FIGHTERS - 1)
        self._level, self._hp = Number("Level", 1, 1), Number("HP", USUAL_HP, 1)
        self._damage, self._armor = Number("Damage per hit", USUAL_DAMAGE), Number("Armor")
        figures = (self._level, self._hp, self._damage, self._armor)
        self.add(
            Flow(captioned("Name", self._name, 240, grows=True), captioned("How many", self._count, 90)),
            Flow(*(captioned(each.accessibleName(), each, 100, grows=True) for each in figures)),
            Text(
                "It is kept under Roster › Monsters, where you can give it spells, more attacks and bonuses.", "muted"
            ),
            None,
        )

    def submit(self) -> None:
        name = self._name.text().strip()
        if any(folded(each.name) == folded(name) for each in self._store.characters.values()):
            raise MalformedError(f"there is a monster named {quoted(name)} already")
        monster = new_monster(name, self._level.value(), self._hp.value(), self._damage.value(), self._armor.value())
        self._store.save(monster)
        self._add(Member("monster", name, monster.id, count=self._count.value()))
