"""The teams of a quest set-up, and the ways to add to them."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine import limits
from engine.club import line_up_editing as editing
from engine.club.line_up import LineUp, Member, Team
from engine.club.names import free_name
from engine.club.next_fight import EMPTY
from engine.club.quest_plan import Lists, QuestPlan
from engine.errors import DuelSheetError
from engine.words import sentence
from gui.duel.quest.dialogs import NewMonsterDialog
from gui.duel.quest.team_panel import TeamPanel
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import begin_typing
from gui.widgets.layout import column, discard, fill
from gui.widgets.text import Text


class TeamsEditor(QWidget):
    """`change` is given each new line-up, and must `put` it. `view` gets the focus of a team that is removed."""

    _lists: Lists

    def __init__(self, view: QWidget, session: Session, change: Callable[[LineUp], None]) -> None:
        super().__init__()
        self._view, self._session, self._change, self._line_up = view, session, change, EMPTY
        self.panels: list[TeamPanel] = []
        self._teams, self._total = column(gap=8), Text("", "muted")
        self._new_team = Button("Add a team", self._add_team, "small")
        self._heal = Button("Heal everyone", lambda: self._change(editing.healed(self._line_up)), "small")
        under = Flow(self._new_team, self._heal, Cell(self._total, 140, grows=True))
        fill(self, column(self._teams, under, gap=8))

    def put(self, line_up: LineUp, lists: Lists, plan: QuestPlan, warning_for: Callable[[Member], str]) -> None:
        self._line_up, self._lists, teams = line_up, lists, line_up.teams
        while len(self.panels) > len(teams):
            discard(self.panels.pop())
        for place in range(len(self.panels), len(teams)):
            self.panels.append(self._make_panel(place))
        for panel, team in zip(self.panels, teams, strict=True):
            panel.put(team, plan, warning_for, removable=len(teams) > 2)
        total = f"{plan.size:,} of at most {limits.PARTY_FIGHTERS} fighters"
        self._total.setText(total if plan.size else "To start, put at least one fighter on each of two teams.")
        self._new_team.setEnabled(len(teams) < limits.PARTY_FIGHTERS)
        self._heal.setVisible(any((each.hp, each.mp) != (None, None) for team in teams for each in team.members))

    def clear_typing(self) -> None:
        for panel in self.panels:
            panel.entry.clear()
            panel.refusal.hide()

    def _make_panel(self, place: int) -> TeamPanel:
        panel = TeamPanel(place)
        panel.edited.connect(lambda team: self._change(editing.with_team(self._line_up, place, team)))
        panel.removed.connect(partial(self._remove_team, place))
        panel.name_entered.connect(partial(self._add_typed, place))
        panel.guest_wanted.connect(partial(self._add_guest, place))
        panel.monster_wanted.connect(
            lambda: NewMonsterDialog(self, self._session, panel.entry.text(), partial(self.add, place)).open()
        )
        self._teams.addWidget(panel)
        return panel

    def add(self, place: int, member: Member) -> None:
        self.panels[place].entry.clear()
        self.panels[place].refusal.hide()
        self._change(editing.added(self._line_up, place, member))

    def _add_typed(self, place: int) -> None:
        panel = self.panels[place]
        try:
            if panel.entry.text().strip():
                self.add(place, editing.member_named(panel.entry.text(), self._lists))
        except DuelSheetError as error:
            panel.refusal.say(sentence(error.cause))
        begin_typing(panel.entry)

    def _add_guest(self, place: int) -> None:
        taken = {member.name for team in self._line_up.teams for member in team.members}
        self.add(place, Member("guest", self.panels[place].entry.text().strip() or free_name("Guest", taken)))
        begin_typing(self.panels[place].rows[-1].guest_name)

    def _add_team(self) -> None:
        teams = self._line_up.teams
        name = free_name(f"Team {len(teams) + 1}", {team.name for team in teams})
        self._change(replace(self._line_up, teams=(*teams, Team(name))))
        begin_typing(self.panels[-1].name)

    def _remove_team(self, place: int) -> None:
        self._view.setFocus()
        self._change(replace(self._line_up, teams=self._line_up.teams[:place] + self._line_up.teams[place + 1 :]))
