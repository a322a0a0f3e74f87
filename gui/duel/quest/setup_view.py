"""Setting up a quest fight. The view holds a line-up, and all that it shows is worked out from that."""

from contextlib import suppress

from msgspec import json
from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.club import line_up_editing as editing
from engine.club.line_up import LineUp, Member
from engine.club.matching import Identity, identity
from engine.club.monsters import sample_monsters
from engine.club.next_fight import EMPTY, needs_quest_setup, next_fight, same_again
from engine.club.quest_plan import Lists, QuestPlan, plan_quest, quest_game, quest_stakes
from engine.club.samples import beside_deleted, sample_characters
from engine.conversion import convert
from engine.duel.duel import Duel
from engine.errors import DuelSheetError
from gui.duel.fighter_form import roster_labels
from gui.duel.free_roll import FreeRoll
from gui.duel.quest.dialogs import LineUpsDialog, SaveLineUpDialog
from gui.duel.quest.estimate_panel import EstimatePanel
from gui.duel.quest.picker import Picker
from gui.duel.quest.teams_editor import TeamsEditor
from gui.duel.quest.terms_panel import TermsPanel
from gui.duel_controller import DuelController
from gui.session import Session, now
from gui.widgets.controls import ENTER_KEYS, Button, Field
from gui.widgets.flow import Cell, Flow
from gui.widgets.key_button import KeyButton
from gui.widgets.layout import Panel, Scroll, column, fill, holder, labelled, row, stack_if
from gui.widgets.progress import progress
from gui.widgets.text import Text, problem_label
from gui.widgets.theme import px

_PICKERS_WIDTH, _TERMS_WIDTH, _PICKER_HEIGHT = 250, 330, 190
_SUMMARY = "A party fights monsters. Nobody dodges or resists in a quest. The rules for teams and targets are rulings."


def lists_of(session: Session) -> Lists:
    store = session.store
    return Lists(store.roster.characters, store.roster.monsters.characters, store.house_rules.current)


class QuestSetupView(QWidget):
    duel_wanted = Signal()
    sheet_wanted = Signal()

    def __init__(self, controller: DuelController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("New quest fight")
        self.line_up, self._lists = EMPTY, lists_of(self._session)
        self._known: set[Identity] = set()  # the roster's names and players
        self._records_readable = True
        self._build()
        self._terms.changed.connect(lambda: self._change(self._terms.applied_to(self.line_up)))
        self._characters.picked.connect(self._tick)
        self._monsters.picked.connect(self._add_listed_monster)
        for field in (self._gm, self._room):
            field.textEdited.connect(self._review)
            field.editingFinished.connect(self._remember)
        self._session.data_changed.connect(self._follow_data)
        if unfinished := self._session.settings.quest_set_up:
            with suppress(DuelSheetError):
                self.offer(
                    convert(unfinished, LineUp), "This is the set-up as you left it. Click “Clear” to start again."
                )

    def _build(self) -> None:
        attempt, roster = self._session.attempt, self._session.store.roster
        samples = Button("Use sample characters", lambda: attempt(self._use_sample_characters))
        self._characters = Picker(
            "Characters", "Tick the characters who take part.", "Nobody is on the roster yet.", samples, 0
        )
        samples = Button(
            "Add sample monsters",
            lambda: attempt(
                lambda: roster.monsters.save(*beside_deleted(sample_monsters(), roster.monsters.deleted()))
            ),
        )
        self._monsters = Picker("Monsters", "Click a monster to add one.", "There are no monsters yet.", samples, 1)
        self._picker_box = column((self._characters, 1), (self._monsters, 1), gap=12)
        self._pickers = holder(column((self._picker_box, 100), None, gap=0))
        self._teams, self._news = TeamsEditor(self, self._session, self._change), Text("", "accent")
        self._news.hide()
        self._terms, self.estimate, self._problem = TermsPanel(), EstimatePanel(), problem_label()
        self._gm, self._room = Field("GM", placeholder="Your name"), Field("Room", placeholder="Optional")
        where = Panel(row(labelled("GM", self._gm), labelled("Room", self._room)), margins=(14, 8, 14, 10))
        self._side = holder(column(self._terms, where, None, gap=8))
        teams = holder(column(self._news, self._teams, None, gap=8))
        self._columns = row(self._pickers, (teams, 1), self._side, gap=12)
        head = Flow(
            Text("New quest fight", "title", wrap=False),
            Cell(Text(_SUMMARY, "muted"), 200, grows=True),
            Button("Saved line-ups…", lambda: LineUpsDialog(self, self._session, self.offer).open()),
            Button("Clear", lambda: self.offer(EMPTY)),
            Button("Back to a duel", self.duel_wanted.emit),
        )
        self._save = Button("Save line-up…", self._save_line_up)
        self._start = KeyButton("Start the fight", "Enter", lambda: attempt(self._start_fight), primary=True)
        self._start.setMinimumHeight(px(42))
        others = row(self._save, Button("Paper sheet…", self.sheet_wanted.emit), gap=6)
        self.free_roll = FreeRoll(self._session)
        self.free_roll.left.connect(self.setFocus)
        self._foot = row(others, (row((self.free_roll, 1), self._start), 1))
        self._page = column(head, (self._columns, 1))
        self._pinned = column(self.estimate, self._problem, self._foot, gap=6)
        scroll = Scroll(holder(self._page, (14, 10, 14, 0)), self._fit)
        fill(self, column((scroll, 1), holder(self._pinned, (14, 6, 14, 12)), gap=0))

    def _fit(self, narrow: bool) -> None:
        for layout in (self._columns, self._foot):
            stack_if(layout, narrow)
        stack_if(self._picker_box, not narrow or self.width() < px(520))
        for part, width in ((self._pickers, _PICKERS_WIDTH), (self._side, _TERMS_WIDTH)):
            part.setMinimumWidth(0 if narrow else px(width))
            part.setMaximumWidth(self.width() if narrow else px(width))
        for picker in (self._characters, self._monsters):
            picker.setMaximumHeight(
                px(_PICKER_HEIGHT) if narrow else max(px(_PICKER_HEIGHT), self.height() // 2 - px(110))
            )
        # A small window has no room to keep the estimate in sight.
        (self._page if narrow else self._pinned).insertWidget(2 if narrow else 0, self.estimate)

    # Showing

    def offer(self, line_up: LineUp, news: str = "") -> None:
        self._lists = lists_of(self._session)
        self._put_terms(line_up)
        self._news.say(news)
        self._teams.clear_typing()
        self._change(self._terms.applied_to(replace(line_up, teams=line_up.teams or EMPTY.teams)))
        self._monsters.team.choose(len(self.line_up.teams) - 1)
        self._characters.team.choose(0)
        self.setFocus()

    def is_needed_for(self, duel: Duel) -> bool:
        return needs_quest_setup(duel, lists_of(self._session))

    def offer_again(self, duel: Duel) -> None:
        self.offer(same_again(duel, self._session.store.roster.characters_in(duel), lists_of(self._session)))

    def offer_next_fight(self, duel: Duel) -> None:
        self.offer(*next_fight(duel, self._session.store.roster.characters_in(duel), lists_of(self._session)))
        self._teams.panels[-1].entry.setFocus()

    def fight(self) -> Duel | None:
        """None while it cannot start."""
        return self._plan().duel

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._gm.setText(self._session.settings.gm)
            self._room.setText(self._session.settings.room)
            self._follow_data()

    def _follow_data(self) -> None:
        if not self.isVisible():
            return
        self._lists, self._records_readable = lists_of(self._session), True
        self._known = {identity(each.name, each.player) for each in self._lists.characters.values()}
        self._characters.offer(roster_labels(dict(self._lists.characters)))
        self._monsters.offer(roster_labels(dict(self._lists.monsters)))
        if not self.line_up.rewards:
            self._put_terms(self.line_up)
        self._review()

    def _put_terms(self, line_up: LineUp) -> None:
        usual_pay = self._lists.house_rules.rewards_for(quest_game().key, quest_stakes().key)
        self._terms.put(line_up.options, usual_pay | line_up.rewards, deadly=line_up.deadly)

    def _plan(self, **occasion: object) -> QuestPlan:
        return plan_quest(
            self.line_up, self._lists, {"gm": self._gm.text().strip(), "room": self._room.text().strip()} | occasion
        )

    def _change(self, line_up: LineUp) -> None:
        self.line_up = line_up
        self._review()
        begun = any(team.members for team in line_up.teams)
        self._session.change_settings(quest_set_up=json.decode(json.encode(line_up)) if begun else {})

    def _review(self) -> None:
        teams, plan = self.line_up.teams, self._plan()
        self._teams.put(self.line_up, self._lists, plan, self._warning_for)
        names = [team.name.strip() or f"Team {number}" for number, team in enumerate(teams, 1)]
        self._characters.follow(names, {member.id for member in editing.characters_of(self.line_up)})
        self._monsters.follow(names)
        self._terms.follow(plan.size, plan.option_problems)
        self._problem.say(plan.problem if plan.size else "")
        self._save.setEnabled(bool(plan.size))
        self._start.setEnabled(plan.duel is not None)
        self.estimate.present(plan.duel)

    def _warning_for(self, member: Member) -> str:
        if member.kind == "guest" and identity(member.name, member.player) in self._known:
            return (
                f"{member.name} is on the roster, so their rewards go to that character. To use their stats too, tick "
                "them in the list instead."
            )
        character = self._lists.characters.get(member.id) if member.kind == "character" else None
        try:
            if character and self._records_readable and self._session.ledger().account(character).deaths_unresolved:
                return f"{character.name} is dead. You can resurrect them on the Roster page."
        except DuelSheetError:  # not tried again at every key
            self._records_readable = False
        return ""

    # What the controls do

    def _tick(self, character_id: str) -> None:
        others = editing.without_character(self.line_up, character_id)
        member = Member("character", self._lists.characters[character_id].name, character_id)
        self._change(others if others != self.line_up else editing.added(others, self._characters.team.value, member))

    def _add_listed_monster(self, monster_id: str) -> None:
        member = Member("monster", self._lists.monsters[monster_id].name, monster_id)
        self._change(editing.added(self.line_up, self._monsters.team.value, member))

    def _use_sample_characters(self) -> None:
        roster = self._session.store.roster
        samples = beside_deleted(sample_characters(), roster.deleted())
        with progress("Reading the records") as shown:
            roster.save(*samples, progress=shown)
        for sample in samples:
            self._teams.add(self._characters.team.value, Member("character", sample.name, sample.id))

    def _save_line_up(self) -> None:
        SaveLineUpDialog(
            self, self._session, self.line_up, lambda name: self._change(replace(self.line_up, name=name))
        ).open()

    def _remember(self) -> None:
        self._session.change_settings(gm=self._gm.text().strip(), room=self._room.text().strip())

    def _start_fight(self) -> None:
        if duel := self._plan(started=now()).duel:
            self._remember()
            self._controller.start(duel.game, duel.log)
            self._session.change_settings(quest_set_up={})
            self._news.hide()
            self.line_up = editing.healed(self.line_up)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self._start.click()
        else:
            super().keyPressEvent(event)
