"""Setting up a tournament, or editing the set-up of one. A new one's set-up is saved as it is typed."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from engine.club.tournaments.models import BEST_OF, DEFAULT_TERMS, FEWEST_ENTRANTS, SYSTEMS, Tournament
from engine.club.tournaments.pairing import THIRD_PLACE
from engine.errors import DuelSheetError, IllegalError
from engine.games import game_type_of
from engine.report.tournament.entrants import length_text, lethal_warning, unfit_warning
from engine.rules.setup import Setup
from engine.words import sentence
from gui.duel.game_picker import GamePicker
from gui.duel.terms_form import TermsForm
from gui.session import now
from gui.tournament.entrants_form import EntrantsForm
from gui.tournament.prizes_form import PrizesForm
from gui.tournament_controller import TournamentController
from gui.widgets.controls import Button, Check, Choice, Field
from gui.widgets.dialogs import ask
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Autosave
from gui.widgets.key_button import KeyButton
from gui.widgets.keys import on_key
from gui.widgets.layout import Panel, Scroll, column, fill, holder, labelled, row, stack_if
from gui.widgets.text import Text, problem_label, set_tip
from gui.widgets.theme import px

_BLANK = Tournament("", "knockout", ())


class TournamentSetupView(QWidget):
    done = Signal()

    def __init__(self, controller: TournamentController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self._base, self._filling = _BLANK, False  # what is being edited; it has no id if it is new
        self._build()
        self._autosave = Autosave(self, lambda: self._session.attempt(self._save_draft))
        for signal in (
            *(field.textEdited for field in (self._name, self._gm, self._room)),
            *(part.changed for part in (self._entrants, self._terms, self._prizes)),
            *(box.toggled for box in (self._third, self._counts_daily)),
            self._systems.idClicked,
            self._best_of.currentIndexChanged,
        ):
            signal.connect(self._follow_edit)
        self._games.changed.connect(self._follow_game)
        self._name.returnPressed.connect(self._entrants.name.setFocus)
        self._session.data_changed.connect(self._follow_data)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            on_key(self, keys, self._start.click)

    def _build(self) -> None:
        self._title, self._name = Text("", "title", wrap=False), Field("Tournament's name")
        self._entrants, self._prizes = EntrantsForm(self._session), PrizesForm()
        self._systems = QButtonGroup(self)
        for number, label in enumerate(SYSTEMS.values()):
            button = Button(label)
            button.setCheckable(True)
            self._systems.addButton(button, number)
        self._best_of = Choice(
            "Duels in a match", {n: f"Best of {n}" if n > 1 else "One duel per match" for n in BEST_OF}
        )
        self._third, self._length = Check("Add a third-place match"), Text("", "muted")
        systems = holder(Flow(*self._systems.buttons(), Cell(self._best_of, 170), gap=6))
        self._games, self._terms = GamePicker(self._session), TermsForm("For every duel of the tournament.")
        stack_if(self._terms.halves, True)
        self._terms.halves.setStretch(0, 0)
        self._gm, self._room = (
            Field("GM", placeholder="Your name, for the record"),
            Field("Room", placeholder="Optional"),
        )
        self._counts_daily = Check("Count its duels in the daily limit")
        set_tip(
            self._counts_daily, "Unless you tick this, a tournament's duels do not count towards the limit (ruling)."
        )
        terms = column(
            Panel(column(Text("Format", "caption"), systems, self._third, self._length, gap=7)),
            self._games,
            self._terms,
            self._prizes,
            Panel(column(row(labelled("GM", self._gm), labelled("Room", self._room)), self._counts_daily)),
            None,
            gap=8,
        )
        self._halves = row((column((self._entrants, 1000), None, gap=0), 1), (holder(terms), 1))
        self._head = row(self._title, (self._name, 1), gap=18)
        self._warning, self._problem = Text("", "accent"), problem_label()
        self._start = KeyButton("", "Ctrl+Enter", self._submit, primary=True)
        self._start.setMinimumHeight(px(42))
        self._clear = Button("Clear the form…", self._clear_form)
        self._foot = row(
            (column(self._warning, self._problem, gap=2), 1),
            row(None, self._clear, Button("Back", self.done.emit), self._start, gap=6),
        )
        self._page = Scroll(holder(column(self._head, (self._halves, 1)), (14, 10, 14, 0)), self._fit)
        fill(self, column((self._page, 1), holder(self._foot, (14, 6, 14, 12)), gap=0))

    def _fit(self, narrow: bool) -> None:
        for layout in (self._halves, self._foot):
            stack_if(layout, narrow)
        # The terms may be long enough to scroll, and the seeding buttons must not go out of sight with them.
        self._entrants.setMaximumHeight(self.maximumHeight() if narrow else max(px(360), self._page.height() - px(54)))
        for layout in (self._head, self._entrants.lists):
            stack_if(layout, self.width() < px(600))

    def begin_new(self) -> None:
        self._autosave.now()
        self._put(self._session.store.tournaments.draft or self._fresh())

    def edit(self, tournament: Tournament) -> None:
        self._autosave.now()
        self._put(tournament)

    def take_focus(self) -> None:
        self._name.setFocus()

    def _fresh(self) -> Tournament:
        """On the last tournament's terms, or else on stakes that kill nobody."""
        settings, last = self._session.settings, next(iter(self._session.store.tournaments.current.values()), None)
        harmless = next(each.key for each in game_type_of(DEFAULT_TERMS).metadata.stakes if not each.kills)
        terms = last.terms if last else replace(DEFAULT_TERMS, stakes=harmless)
        return replace(_BLANK, terms=replace(terms, gm=settings.gm or terms.gm, room=settings.room or terms.room))

    def _put(self, tournament: Tournament) -> None:
        self._base, self._filling, terms = tournament, True, tournament.terms
        locked, is_new = bool(tournament.results), not tournament.id
        self._title.setText("New tournament" if is_new else "Edit the set-up")
        self._start.present("Start the tournament" if is_new else "Save the changes", "Ctrl+Enter")
        self._clear.setVisible(is_new)
        self._name.setPlaceholderText(f"Tournament of {now():%Y-%m-%d}")
        for field, text in ((self._name, tournament.name), (self._gm, terms.gm), (self._room, terms.room)):
            field.setText(text)
        self._entrants.put(tournament.entrants, locked=locked)
        self._systems.button(list(SYSTEMS).index(tournament.system)).setChecked(True)
        self._best_of.choose(tournament.best_of)
        self._best_of.setEnabled(not locked)
        for button in self._systems.buttons():
            button.setEnabled(not locked or button.isChecked())
        self._third.setChecked(tournament.third_place)
        self._third.setEnabled(all(result.match != THIRD_PLACE for result in tournament.results))
        self._counts_daily.setChecked(tournament.counts_daily)
        self._prizes.put(tournament.prizes)
        self._games.pick(terms)
        self._terms.offer(self._games.metadata)
        self._terms.pick(self._games.metadata.stakes_named(terms.stakes).key, terms.options, terms.rule_set)
        self._filling = False
        self._review()

    def tournament(self) -> Tournament:
        """As the form has it, which may not be enough to start."""
        system = list(SYSTEMS)[self._systems.checkedId()]
        entrants = self._entrants.entrants
        return replace(
            self._base,
            name=self._name.text().strip(),
            system=system,
            entrants=entrants if system == self._base.system else tuple(replace(each, seed=0) for each in entrants),
            best_of=self._best_of.value,
            third_place=system == "knockout" and self._third.isChecked(),
            terms=self._terms_of_duels(),
            prizes=self._prizes.prizes,
            counts_daily=self._counts_daily.isChecked(),
        )

    def _terms_of_duels(self) -> Setup:
        """One that has begun keeps the rulings and rewards that it began with, unless its game or stakes change."""
        form, old = self._terms, self._base.terms
        gm, room = self._gm.text().strip(), self._room.text().strip()
        terms = Setup(
            self._games.metadata.key, (), gm, room, None, form.stakes.key, form.options, rule_set=form.rule_set
        )
        if self._base.id and (terms.game, terms.stakes, terms.rule_set) == (old.game, old.stakes, old.rule_set):
            return replace(terms, rulings=old.rulings, rewards=old.rewards)
        return self._session.store.house_rules.current.applied_to(terms)

    def _follow_data(self) -> None:
        if self.isVisible():
            self._entrants.follow_roster()

    def showEvent(self, event: QShowEvent) -> None:
        """The GM may have been to the Roster page."""
        self._entrants.follow_roster()
        if self._systems.checkedButton():
            self._review()

    def _follow_game(self) -> None:
        self._terms.offer(self._games.metadata)
        self._follow_edit()

    def _follow_edit(self) -> None:
        if not self._filling:
            self._review()
            if not self._base.id:
                self._autosave.soon()

    def _review(self) -> None:
        tournament, form, metadata = self.tournament(), self._terms, self._games.metadata
        self._third.setVisible(tournament.system == "knockout")
        self._counts_daily.setVisible(form.stakes.limited_daily)
        self._length.say(length_text(tournament))
        form.show_label()
        form.explanation.say(form.stakes.explanation or metadata.summary)
        pay = form.stakes.at_stake(form.stakes.rewards | tournament.terms.rewards)
        form.at_stake.setText(f"For each duel: {pay[0].lower()}{pay[1:]}" if pay else "The duels have no rewards.")
        store = self._session.store
        unfit = unfit_warning(tournament, store.roster.characters, store.house_rules.current.tables)
        self._warning.say("\n".join(filter(None, (lethal_warning(tournament), unfit))))
        self._problem.say("")

    def _save_draft(self) -> None:
        if not self._base.id:
            self._session.store.tournaments.save_draft(self.tournament())

    def _clear_form(self) -> None:
        def clear() -> None:
            self._put(self._fresh())
            self._autosave.soon()

        ask(self, "Clear the form?", "The name, the entrants and the prizes will be emptied.", "Clear", clear)

    def _submit(self) -> None:
        if not self._entrants.add_what_is_typed():
            return
        tournament = self.tournament()
        tournament = replace(tournament, name=tournament.name or self._name.placeholderText())
        try:
            if len(tournament.entrants) < FEWEST_ENTRANTS:
                self._entrants.name.setFocus()
                raise IllegalError(f"a tournament needs at least {FEWEST_ENTRANTS} entrants")
            self._save(tournament)
        except DuelSheetError as error:
            self._problem.say(sentence(error.cause))
        else:
            self._autosave.owed = False
            self.done.emit()

    def _save(self, tournament: Tournament) -> None:
        if not tournament.id:
            self._controller.begin(tournament)
            self._controller.session.change_settings(gm=tournament.terms.gm, room=tournament.terms.room)
            return
        self._controller.open(tournament.id)
        stored = self._controller.current.tournament  # a duel may have been fought for it while this was open
        if stored.entrants != self._base.entrants or (stored.results and not self._base.results):
            raise IllegalError("the tournament has changed since this form was opened; go back, and edit it again")
        self._controller.change(replace(tournament, results=stored.results), "the edit of the set-up")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.take_focus()
