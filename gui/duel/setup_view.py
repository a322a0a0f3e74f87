"""Setting up a duel. It opens ready to start: two unregistered fighters need nothing filled in."""

from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine import limits
from engine.club.admission import Admission, admission
from engine.club.daily_limit import counting
from engine.club.matching import identity
from engine.club.samples import sample_characters
from engine.duel.duel import Duel
from engine.duel.wizard_state import wizard_state
from engine.errors import DuelSheetError
from engine.games import game_for, game_named
from engine.rules.metadata import GameMetadata
from engine.rules.rule_set import CUSTOM, RuleSet
from engine.rules.setup import Fighter, Setup
from engine.words import sentence
from gui.duel.cards import CardView
from gui.duel.fighter_form import NOT_ON_ROSTER, FighterForm, roster_labels
from gui.duel.forecast_line import ForecastLine
from gui.duel.free_roll import FreeRoll
from gui.duel.game_picker import GamePicker
from gui.duel.terms_form import TermsForm
from gui.duel_controller import DuelController
from gui.season.tournament_duels import tournaments_by_duel
from gui.session import now
from gui.widgets.controls import ENTER_KEYS, Button, Field
from gui.widgets.key_button import KeyButton
from gui.widgets.layout import Panel, Scroll, column, fill, holder, labelled, row, stack_if
from gui.widgets.per_fighter import FighterWidgets
from gui.widgets.progress import progress
from gui.widgets.text import Text, problem_label, set_tip
from gui.widgets.theme import px


class SetupView(QWidget):
    resume_wanted = Signal()
    sheet_wanted = Signal()
    editor_wanted = Signal()
    quest_wanted = Signal()

    def __init__(self, controller: DuelController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("New duel")
        self._narrow = self._previewable = False
        self._records_unread = ""  # why, if they could not be read
        self._build()
        self._follow_game()  # now, as widgets are quicker to make before they have a style
        self._terms.changed.connect(self._offer_fighters)
        self._session.settings_changed.connect(self._review)
        for field in (self._gm, self._room, self._override):
            field.textEdited.connect(self._review)
        self._session.settings_changed.connect(self._follow_settings)
        self._gm.editingFinished.connect(self._remember)
        self._games.changed.connect(self._offer)
        self._games.editor_wanted.connect(self.editor_wanted)
        self._session.data_changed.connect(self._follow_data)

    def _build(self) -> None:
        settings = self._session.settings
        self._remembered = settings.gm, settings.room
        self._games = GamePicker(self._session, leads_to_editor=True)
        self._summary = Text("", "muted")
        self._gm = Field("GM", settings.gm, "Your name, for the record")
        self._room = Field("Room", settings.room, "Optional")
        self._forms = FighterWidgets(row(), self._make_form)
        self._terms, self._forecast, self._problem = TermsForm(), ForecastLine(), problem_label()
        self._override = Field("Reason to allow it", placeholder="It is printed on the record", most=limits.NOTE_LENGTH)
        self._overriding = holder(labelled("To allow this duel anyway, give a reason", self._override))
        self._samples = Button("Use sample characters", lambda: self._session.attempt(self._use_samples))
        self._start = KeyButton(
            "Start the duel", "Enter", lambda: self._session.attempt(self._start_duel), primary=True
        )
        self._start.setMinimumHeight(px(42))
        self.free_roll = FreeRoll(self._session)
        self.free_roll.left.connect(self.setFocus)
        quest = Button("Quest fight…", self.quest_wanted.emit)
        set_tip(quest, "A party against monsters, or any fight of teams.")
        head = row(Text("New duel", "title", wrap=False), (self._games, 1), quest, gap=18)
        self._head = column(head, self._summary, gap=6)
        where = Panel(
            row((labelled("GM", self._gm), 1), (labelled("Room", self._room), 1), gap=42), margins=(16, 10, 16, 12)
        )
        self._cards = FighterWidgets(row(), CardView)
        self._preview = holder(self._cards.layout)
        self._head_to_head = Text("", "strong")
        self._head_to_head.setAlignment(Qt.AlignmentFlag.AlignCenter)
        page = column(self._head, self._forms.layout, self._head_to_head, self._preview, self._terms, where, None)
        others = (Button("Resume a duel…", self.resume_wanted.emit), Button("Paper sheet…", self.sheet_wanted.emit))
        self._foot = row(row(self._samples, *others, gap=6), (row((self.free_roll, 1), self._start), 1), gap=6)
        foot = column(self._forecast, self._problem, self._overriding, self._foot, gap=6)
        fill(self, column((Scroll(holder(page, (14, 10, 14, 0)), self._fit), 1), holder(foot, (14, 6, 14, 12)), gap=0))

    def _make_form(self, who: int) -> FighterForm:
        form = FighterForm(self._session, who)
        form.changed.connect(self._review)
        return form

    def _follow_game(self) -> None:
        self._cards.use(self._metadata.fighters)
        if self._forms.use(self._metadata.fighters):
            self._fit(self._narrow)

    def _fit(self, narrow: bool) -> None:
        stack_if(self._foot, narrow)
        stack_if(self._forms.layout, self.width() < px(330) * len(self._forms))
        stack_if(self._terms.halves, self.width() < px(660))
        self._terms.halves.setStretch(1, 2 if narrow else 1)
        self._narrow = narrow
        self._preview.setVisible(self._previewable and not narrow)

    @property
    def _metadata(self) -> GameMetadata:
        return self._games.metadata

    def setup(self) -> Setup:
        fighters = tuple(form.fighter() for form in self._forms)
        gm, room, terms = self._gm.text().strip(), self._room.text().strip(), self._terms
        setup = Setup(
            self._metadata.key, fighters, gm, room, None, terms.stakes.key, terms.options, rule_set=terms.rule_set
        )
        return self._session.store.house_rules.current.applied_to(setup)

    def offer_again(self, duel: Duel) -> None:
        setup = duel.setup
        self._games.pick(setup)
        self._follow_game()
        for form, fighter in zip(self._forms, setup.fighters, strict=True):
            form.carry(fighter, duel.game.metadata)
        self._offer()
        self._terms.pick(setup.stakes, setup.options, setup.rule_set)
        self._offer_fighters()
        characters = self._session.store.roster.characters_in(duel)
        for form, fighter, character in zip(self._forms, setup.fighters, characters, strict=True):
            form.pick(character, fighter)
        self.setFocus()

    def offer_rule_set(self, rules: RuleSet) -> None:
        self._games.pick(Setup(CUSTOM, (), rule_set=rules))
        self._offer()
        self.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._offer()

    def _follow_data(self) -> None:
        if self.isVisible():
            self._offer()

    def _offer(self) -> None:
        self._games.refresh()
        metadata, self._records_unread = self._metadata, ""
        self._follow_game()
        self._terms.offer(metadata)
        self._summary.say(metadata.summary)
        self._samples.setVisible(all(character.sample for character in self._session.store.roster.characters.values()))
        self._offer_fighters()

    def _offer_fighters(self) -> None:
        """Their forms show the HP that the terms give."""
        characters, metadata = (
            self._session.store.roster.characters,
            game_named(self._metadata.key, self._terms.rule_set).metadata,
        )
        labels = roster_labels(characters)
        for form in self._forms:
            form.offer(metadata, characters, labels)
        self._review()

    def _review(self) -> None:
        if not self.isVisible():
            return
        setup, terms = self.setup(), self._terms
        terms.show_label()
        terms.at_stake.setText(terms.stakes.at_stake(setup.rewards) or "There are no rewards.")
        bars = [
            _bar_to(replace(setup, fighters=(fighter,) * len(self._forms), gm="", room=""))
            for fighter in setup.fighters
        ]
        admissions = [self._admission(who, setup) for who in range(len(self._forms))]
        sheet = self._metadata.character_sheet
        for form, fighter, bar, found in zip(self._forms, setup.fighters, bars, admissions, strict=True):
            form.problem.say(bar or found.over_limit)
            form.standing.say("\n".join((*found.remarks, *self._namesake(form))))
            form.warning.say("\n".join(filter(None, (found.warning, *(sheet.warnings(fighter) if sheet else ())))))
        self._head_to_head.say(self._meetings(setup))
        problem = "" if any(bars) else _bar_to(setup)
        picked = [form.character.id for form in self._forms if form.character]
        if len(set(picked)) < len(picked):
            problem = "A character cannot duel themselves. Pick a different character for each fighter."
        over_limit = any(found.over_limit for found in admissions)
        self._problem.say(problem)
        self._overriding.setVisible(over_limit)
        barred = bool(problem or any(bars))
        self._start.setEnabled(not barred and (not over_limit or bool(self._override.text().strip())))
        self._show_fighters(None if barred else Duel(game_for(setup)))

    def _namesake(self, form: FighterForm) -> list[str]:
        if form.source.value != NOT_ON_ROSTER or not form.name.text().strip():
            return []
        fighter = form.fighter()
        known_as = identity(fighter.name, fighter.player)
        if any(identity(each.name, each.player) == known_as for each in self._session.store.roster.characters.values()):
            return [
                f"{fighter.name} is on the roster, so their rewards go to that character. To use their stats too, "
                "pick them above."
            ]
        return []

    def _show_fighters(self, duel: Duel | None) -> None:
        settings = self._session.settings
        self._forecast.present(duel if settings.odds else None, settings.tactics)
        rules = "\n".join(duel.game.rules_in_brief()) if duel and not self._terms.stakes.explanation else ""
        self._terms.explanation.say(self._terms.stakes.explanation or rules)
        self._previewable = duel is not None
        self._preview.setVisible(self._previewable and not self._narrow)
        if duel:
            portraits = self._session.store.portraits.of_duel(duel)
            for view, card, portrait in zip(self._cards, wizard_state(duel).cards, portraits, strict=True):
                view.present(card, portrait)

    def _admission(self, who: int, setup: Setup) -> Admission:
        fighter: Fighter = setup.fighters[who]
        if not self._needs_records(who, setup):
            return Admission()
        character = self._forms[who].character
        if self._records_unread:
            return Admission((self._records_unread,))
        try:
            records = self._session.records()
            account = self._session.ledger().account(character) if character else None
        except DuelSheetError as error:  # not tried again at every key
            self._records_unread = f"{sentence(error.cause)} The daily limit is not checked."
            return Admission((self._records_unread,))
        limit, today = self._session.store.house_rules.current.daily_limit, now().date()
        limited = limit and self._terms.stakes.limited_daily
        counted = counting(records, today, tournaments_by_duel(self._session)) if limited else None
        return admission(fighter, account, counted, setup.gm, today, limit)

    def _needs_records(self, who: int, setup: Setup) -> bool:
        """A guest with no player is on no roster and is not counted, so a plain start need not read them."""
        return self._forms[who].source.value != NOT_ON_ROSTER or bool(setup.fighters[who].player)

    def _meetings(self, setup: Setup) -> str:
        """Only once `_admission` has read the records."""
        if self._records_unread or not any(self._needs_records(who, setup) for who in range(len(self._forms))):
            return ""
        from gui.season.head_to_head import head_to_head_line

        return head_to_head_line(self._session.store.roster.ledger(), setup.fighters)

    def _use_samples(self) -> None:
        store = self._session.store
        known = {character.id: character for character, _ in store.roster.deleted()} | store.roster.characters
        with progress("Reading the records") as shown:
            store.roster.save(*(known.get(sample.id, sample) for sample in sample_characters()), progress=shown)
        for form, sample in zip(self._forms, sample_characters(), strict=False):
            form.pick(sample.id)

    def _follow_settings(self) -> None:
        """A restore brings its own GM and room."""
        stored = self._session.settings.gm, self._session.settings.room
        for field, was, text in zip((self._gm, self._room), self._remembered, stored, strict=True):
            if text != was and text != field.text().strip():
                field.setText(text)
        self._remembered = stored

    def _remember(self) -> None:
        self._session.change_settings(gm=self._gm.text().strip(), room=self._room.text().strip())

    def _start_duel(self) -> None:
        reason = self._override.text().strip() if self._overriding.isVisible() else ""
        game = game_for(replace(self.setup(), started=now(), limit_override=reason))
        self._remember()
        if game.setup.rule_set:
            self._session.change_settings(rule_set=game.setup.rule_set.name)
        self._controller.start(game)
        self._override.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        names = pairwise(form.name for form in self._forms)
        following = next((later for name, later in names if name.hasFocus()), None)
        if event.key() not in ENTER_KEYS or event.isAutoRepeat():
            super().keyPressEvent(event)
        elif following and following.isVisible() and not following.text():
            following.setFocus()
        elif self._overriding.isVisible() and not self._start.isEnabled():
            self._override.setFocus()
        else:
            self._start.click()


def _bar_to(setup: Setup) -> str:
    try:
        game_for(setup)
    except DuelSheetError as error:
        return sentence(error.cause)
    return ""
