"""Putting a slip in the set-up right, without starting the duel again."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from engine.duel.corrections import Correction, correct_setup
from engine.games import game_for
from engine.rules.metadata import GameMetadata
from engine.rules.setup import Fighter, Rewards, Setup
from gui.duel.correction_dialog import CorrectionDialog
from gui.duel.fighter_form import roster_labels
from gui.duel.quest.terms_panel import TermsPanel
from gui.duel.stats_correction import StatsCorrection
from gui.duel_controller import DuelController
from gui.widgets.controls import Check, Choice
from gui.widgets.flow import Cell, Flow, captioned
from gui.widgets.forms import Form, NameField, Tabs
from gui.widgets.layout import Panel, column, fill, holder, labelled, row
from gui.widgets.option_presets import OptionPresets
from gui.widgets.text import Text


class _FighterEditor(Form):
    def __init__(self, fighter: Fighter, metadata: GameMetadata, character: str, roster: dict[str, str]) -> None:
        super().__init__()
        self._fighter = fighter
        self._name, self._player = NameField("Name", fighter.name), NameField("Player", fighter.player)
        self._team, self._character = NameField("Team", fighter.team), character
        self._account = Choice("Rewards go to", ({} if character else {"": "Nobody on the roster"}) | roster, character)
        self._account.currentIndexChanged.connect(self.changed)
        account = holder(labelled("Rewards go to", self._account))
        names = _name_fields(self, self._name, self._player, self._team)
        parts = column(Panel(column(Flow(*names), account)))
        self._stats, sheet = None, metadata.character_sheet
        if sheet and sheet.has_own_stats(fighter):
            self._stats = StatsCorrection(sheet, fighter)
            self.include(self._stats)
            parts.addWidget(self._stats)
        elif sheet:
            parts.addWidget(Text(sheet.guest_correction_note, "muted"))
        fill(self, parts)
        account.setVisible(not fighter.monster)
        for cell, shown in zip(names, (True, not fighter.monster, bool(fighter.team)), strict=True):
            cell.widget.setVisible(shown)

    def typed(self) -> Fighter:
        fighter = replace(self._fighter, name=self._name.value, player=self._player.value, team=self._team.value)
        renamed = (fighter.name, fighter.player) != (self._fighter.name, self._fighter.player)
        if self._account.value != self._character or (renamed and self._character):
            fighter = replace(fighter, id=self._account.value)
        return self._stats.applied_to(fighter) if self._stats else fighter


def _name_fields(form: Form, *fields: NameField) -> list[Cell]:
    for field in fields:
        field.textChanged.connect(form.changed)
    return [captioned(field.accessibleName(), field, 170, grows=True) for field in fields]


class SetupCorrectionDialog(CorrectionDialog):
    def __init__(self, parent: QWidget, controller: DuelController) -> None:
        super().__init__(parent, controller, "Correct the set-up", width=860)
        self.least_height = 760
        game, setup, roster = self.duel.game.at_start, self.duel.setup, controller.session.store.roster
        self._gm, self._room = NameField("GM", setup.gm), NameField("Room", setup.room)
        self._quest_terms = TermsPanel() if game.has_quest_terms else None
        self._quest_pay: TermsPanel | None = None
        self._roster, self._characters = roster_labels(roster.characters), roster.characters_in(self.duel)
        self._fighters: dict[int, _FighterEditor] = {}
        # Replaying a long duel takes a moment, so keys that come together are reviewed together.
        self._reviewing = QTimer(self, singleShot=True, interval=0)
        self._reviewing.timeout.connect(self.review)
        self._terms_form = self._terms_of_quest(self._quest_terms) if self._quest_terms else self._terms()
        self._terms_form.changed.connect(self._reviewing.start)
        self._forms = column(self._terms_form)
        self.add(self._list_of_parts() if game.is_party else self._tabs(), holder(self._forms), None)
        self._gm.setFocus()
        self.review()

    def _editor(self, who: int) -> _FighterEditor:
        """Made when first shown, as 24 would take a while."""
        if who not in self._fighters:
            fighter = self.duel.fighters[who]
            roster = {} if fighter.monster else self._roster
            made = self._fighters[who] = _FighterEditor(fighter, self.duel.game.metadata, self._characters[who], roster)
            made.changed.connect(self._reviewing.start)
            self._forms.addWidget(made)
        return self._fighters[who]

    def _tabs(self) -> QWidget:
        fighters = {f"Fighter {who + 1}": self._editor(who) for who in self.duel.game.sides}
        tabs = Tabs({"The duel": self._terms_form, **fighters})
        for name, fighter in zip(fighters, self.duel.game.names, strict=True):
            tabs.relabel(name, fighter)
        return tabs

    def _list_of_parts(self) -> QWidget:
        names = dict[int | None, str](enumerate(self.duel.game.names))
        choice = Choice[int | None]("What to correct", {None: "The rewards and the rules", **names})

        def show_chosen() -> None:
            chosen = self._terms_form if choice.value is None else self._editor(choice.value)
            for form in (self._terms_form, *self._fighters.values()):
                form.setVisible(form is chosen)

        choice.currentIndexChanged.connect(show_chosen)
        return holder(Flow(captioned("What to correct: the duel or a fighter", choice, 320)))

    def _terms_of_quest(self, panel: TermsPanel) -> Form:
        terms, setup = Form(self), self.duel.setup
        panel.put(setup.options, setup.rewards, deadly=setup.deadly)
        terms.include(panel)
        parts = column(Panel(column(Flow(*_name_fields(terms, self._gm, self._room)))), panel)
        fill(terms, parts)
        panel.follow(len(setup.fighters), {})
        return terms

    def _terms(self) -> Form:
        terms, metadata, setup = Form(self), self.duel.game.metadata, self.duel.setup
        self._stakes = Choice("Stakes", {stakes.key: stakes.label for stakes in metadata.stakes}, setup.stakes)
        self._options = {rule.key: Check(rule.label, rule.key in setup.options) for rule in metadata.options}
        parts = column(Panel(column(Flow(*_name_fields(terms, self._gm, self._room)))))
        if len(metadata.stakes) > 1:
            self._stakes.currentIndexChanged.connect(terms.changed)
            note = Text("If you change the stakes, the rewards come from your current house rules.", "muted")
            parts.addWidget(Panel(column(Flow(captioned("Stakes", self._stakes, 170)), note, gap=6)))
        else:  # without a parent, only Python's collector would delete it
            self._stakes.setParent(terms)
            self._stakes.hide()
        if metadata.options:
            for rule, check in zip(metadata.options, self._options.values(), strict=True):
                check.toggled.connect(terms.changed)
                check.setAccessibleDescription(rule.explanation)
                check.setToolTip(rule.explanation)
            note = Text(
                (
                    "The optional rules cannot change once a duel has begun (ruling). Change them here only if the "
                    "duel was set up with different rules from those you announced."
                ),
                "muted",
            )
            checks, presets = Flow(*self._options.values(), gap=14), OptionPresets()
            presets.offer(metadata, self._options)
            head = row(Text("Optional rules", "caption", wrap=False), presets, None)
            parts.addWidget(Panel(column(head, checks, note, gap=6)))
        if any(stakes.for_parties for stakes in metadata.stakes):
            self._quest_pay = pay = TermsPanel()
            pay.leave_out_options()
            terms.include(pay)
            parts.insertWidget(2, pay)  # under the stakes
            self._stakes.currentIndexChanged.connect(self._follow_stakes)
        fill(terms, parts)
        self._follow_stakes()
        return terms

    def _follow_stakes(self) -> None:
        """A quest of one against one has its own pay, and may be deadly."""
        if self._quest_pay:
            self._quest_pay.put((), self._rewards_of_stakes(), deadly=False)
            self._quest_pay.setVisible(self._is_quest)

    @property
    def _is_quest(self) -> bool:
        return any(each.for_parties for each in self.duel.game.metadata.stakes if each.key == self._stakes.value)

    def _rewards_of_stakes(self) -> Rewards:
        old, house = self.duel.setup, self.controller.session.store.house_rules.current
        return old.rewards if self._stakes.value == old.stakes else house.rewards_for(old.game, self._stakes.value)

    def setup(self) -> Setup:
        fighters = tuple(
            self._fighters[who].typed() if who in self._fighters else each
            for who, each in enumerate(self.duel.setup.fighters)
        )
        old = replace(self.duel.setup, fighters=fighters, gm=self._gm.value, room=self._room.value)
        if self._quest_terms:
            return self._quest_terms.applied_to(old)
        new = replace(old, stakes=self._stakes.value, rewards=self._rewards_of_stakes())
        if self._quest_pay and self._is_quest:
            new = self._quest_pay.applied_to(new)
        return replace(new, options=tuple(key for key, check in self._options.items() if check.isChecked()))

    def correction(self) -> Correction:
        late = {who: form.typed() for who, form in self._fighters.items() if who >= len(self.duel.setup.fighters)}
        changed = {who: fighter for who, fighter in late.items() if fighter != self.duel.fighters[who]}
        return self.worked_out(partial(correct_setup, self.duel, game_for(self.setup()), changed))
