"""One team of the set-up: its name, its members, and the field that adds more."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent

from engine.club.character import character_sheets, main_game
from engine.club.line_up import Member, Team
from engine.club.quest_plan import QuestPlan
from engine.rules.setup import with_side
from engine.words import counted
from gui.duel.quest.member_row import MemberRow
from gui.widgets import theme
from gui.widgets.controls import ENTER_KEYS, Button, Field
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import small_button
from gui.widgets.layout import Panel, column, discard, fill, row
from gui.widgets.text import Text, problem_label


class TeamPanel(Panel):
    edited = Signal(object)  # the Team as it now is
    removed = Signal()
    name_entered, guest_wanted, monster_wanted = Signal(), Signal(), Signal()

    def __init__(self, place: int) -> None:
        super().__init__()
        self._place, self._team, title = place, Team(""), f"team {place + 1}"
        self.name = Field(f"Name of {title}", placeholder="The team's name")
        self.name.textEdited.connect(lambda text: self.edited.emit(replace(self._team, name=text)))
        self._size = Text("", "muted", wrap=False)
        self._remove = small_button("Remove team", f"Remove {title}", self.removed.emit)
        self.rows: list[MemberRow] = []
        self._list = column(gap=4)
        self.entry = Field(f"Add to {title}", placeholder="Type a name, such as Goblin × 4")
        self.refusal, self._problem = problem_label(), problem_label()
        self.entry.textEdited.connect(self.refusal.hide)
        buttons = (
            _button("Add", f"Add the name to {title}", self.name_entered.emit),
            _button("Guest", f"Add a guest to {title}", self.guest_wanted.emit),
            _button("New monster…", f"New monster for {title}…", self.monster_wanted.emit),
        )
        head = row(Text(f"Team {place + 1}", theme.side(place), wrap=False), (self.name, 1), self._size, self._remove)
        adding = Flow(Cell(self.entry, 190, grows=True), *buttons, gap=6)
        fill(self, column(head, self._problem, self._list, adding, self.refusal, gap=6), (14, 10, 14, 10))

    def put(self, team: Team, plan: QuestPlan, warning_for: Callable[[Member], str], *, removable: bool) -> None:
        self._team = team
        if self.name.text() != team.name:
            self.name.setText(team.name)
        self._size.setText(counted(sum(member.count for member in team.members), "fighter"))
        self._remove.setVisible(removable)
        while len(self.rows) > len(team.members):
            discard(self.rows.pop())
        for at in range(len(self.rows), len(team.members)):
            self.rows.append(made := MemberRow(character_sheets()[main_game()].most_brought))
            made.changed.connect(partial(self._follow_row, at))
            made.removed.connect(partial(self._remove_row, at))
            self._list.addWidget(made)
        for at, (each, member) in enumerate(zip(self.rows, team.members, strict=True)):
            each.put(member, plan.members[self._place, at], warning_for(member))
        self._problem.say(plan.team_problems.get(self._place, "") if plan.size else "")

    def _follow_row(self, at: int) -> None:
        self.edited.emit(replace(self._team, members=with_side(self._team.members, at, self.rows[at].typed())))

    def _remove_row(self, at: int) -> None:
        self.entry.setFocus()
        self.edited.emit(replace(self._team, members=self._team.members[:at] + self._team.members[at + 1 :]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.entry.hasFocus() and self.entry.text().strip():
            self.name_entered.emit()
        else:
            super().keyPressEvent(event)


def _button(text: str, name: str, pressed: Callable[[], object]) -> Button:
    button = Button(text, pressed)
    button.setAccessibleName(name)
    return button
