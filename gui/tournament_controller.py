"""The tournament that is open. Every change to it is saved here before anything shows it."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.club.character import new_id
from engine.club.summary import summary_of
from engine.club.tournaments.bracket import Bracket
from engine.club.tournaments.duels import Fit, fits_of, last_duel_of, setup_for
from engine.club.tournaments.edits import with_entry_replaced, with_result
from engine.club.tournaments.match import Match
from engine.club.tournaments.models import MatchResult, Tournament
from engine.club.tournaments.owners import fighter_claims, with_local_characters
from engine.duel.duel import Duel
from engine.errors import IllegalError, StorageError
from engine.games import game_for
from engine.rules.setup import Fighter, Setup
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets.progress import progress

_LAST_RESULT = "the last result"


@dataclass(frozen=True)
class _Step:
    name: str  # of the change that led from it, or to it
    tournament: Tournament


class TournamentController(QObject):
    """There is one for a window: see `of`. Its methods raise DuelSheetError."""

    changed = Signal()

    def __init__(self, duels: DuelController) -> None:
        super().__init__(duels)
        self.duels, self.session = duels, duels.session
        self._bracket: Bracket | None = None
        self._history_of: Tournament | None = None  # as it was last saved here; any other change ends the history
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        self._open_id = self.session.settings.current_tournament
        self.session.data_changed.connect(self._follow_data)
        self.session.settings_changed.connect(self._follow_settings)

    @classmethod
    def of(cls, duels: DuelController) -> "TournamentController":
        return duels.findChild(cls) or cls(duels)

    @property
    def bracket(self) -> Bracket | None:
        """Of the tournament that is open, if one is."""
        stored = self._stored()
        if stored is None:
            return None
        if self._bracket is None or self._bracket.tournament.id != stored.id:
            self._bracket = self.bracket_of(stored)
        return self._bracket

    @property
    def current(self) -> Bracket:
        if bracket := self.bracket:
            return bracket
        raise IllegalError("no tournament is open; open one from the list, or start a new one")

    def bracket_of(self, tournament: Tournament) -> Bracket:
        with progress("Reading the records") as shown:
            return self.session.store.tournaments.bracket(tournament, shown)

    def open(self, tournament_id: str) -> None:
        """With no id, the list shows instead."""
        self.session.store.settings.change(current_tournament=tournament_id)

    def begin(self, tournament: Tournament) -> None:
        store = self.session.store
        with self.session.batch():
            self.open(store.tournaments.save(replace(tournament, started=now()), clear_draft=True).id)

    # Changes

    def change(self, tournament: Tournament, name: str) -> None:
        """`name` is what Undo calls it."""
        before = _Step(name, self.current.tournament)
        self._save(tournament, [*self._history()[0], before], [])

    @property
    def undo_name(self) -> str:
        """After a restart, Undo takes back the results one by one."""
        undo, stored = self._history()[0], self._stored()
        return undo[-1].name if undo else _LAST_RESULT if stored and stored.results else ""

    @property
    def redo_name(self) -> str:
        redo = self._history()[1]
        return redo[-1].name if redo else ""

    def undo(self) -> None:
        (undo, redo), bracket, name = self._history(), self.current, self.undo_name
        if not name:
            raise IllegalError("there is nothing to undo")
        earlier = undo[-1].tournament if undo else with_entry_replaced(bracket, len(bracket.tournament.results) - 1)
        self._save(earlier, undo[:-1], [*redo, _Step(name, bracket.tournament)])

    def redo(self) -> None:
        undo, redo = self._history()
        if not redo:
            raise IllegalError("there is nothing to redo")
        self._save(redo[-1].tournament, [*undo, _Step(redo[-1].name, self.current.tournament)], redo[:-1])

    def _history(self) -> tuple[list[_Step], list[_Step]]:
        return (self._undo, self._redo) if self._history_of == self._stored() else ([], [])

    def _save(self, tournament: Tournament, undo: list[_Step], redo: list[_Step]) -> None:
        with self.session.batch():
            try:
                self.session.store.tournaments.save(tournament)
            except StorageError as error:
                raise StorageError(
                    f"that change was not saved, so the tournament is as it was: {error.cause}"
                ) from error
            self._history_of, self._undo, self._redo, self._bracket = self._stored(), undo, redo, None

    # Duels

    def setup_for(self, match: Match) -> Setup:
        store, tournament = self.session.store, self.current.tournament
        earlier = {who: fighter for who in match.entrants if (fighter := self._last_fighter(tournament, who))}
        local = with_local_characters(tournament, store.roster.matcher())
        setup = setup_for(local, match.entrants, store.roster.characters, store.house_rules.current.tables, earlier)
        return replace(setup, gm=setup.gm or self.session.settings.gm, started=now())

    def start(self, match: Match, setup: Setup) -> None:
        duel = Duel(game_for(setup), new_id())
        with self.session.batch():
            # The entry comes first. Without its duel it counts for nothing, so a kill between the two does no harm.
            self.change(with_result(self.current, MatchResult(match.id, match.entrants, duel=duel.id)), "the duel")
            self.duels.take_up(self.session.store.duels.save(duel))

    def matches_for(self, duel: Duel) -> list[tuple[Tournament, Fit]]:
        """Each match between this duel's fighters that it could count for."""
        store, summary = self.session.store, summary_of(duel)
        if duel.id in store.tournaments.by_duel():
            return []
        characters, found = store.roster.characters_in(duel), []
        with progress("Looking for its match") as shown:
            for done, tournament in enumerate(tournaments := list(store.tournaments.current.values())):
                shown(done, len(tournaments))
                bracket = store.tournaments.bracket(tournament, shown)
                entrants = with_local_characters(tournament, store.roster.matcher()).entrants
                found += [(tournament, fit) for fit in fits_of(bracket, entrants, summary, characters)]
        return found

    def count(self, tournament_id: str, result: MatchResult, typed: int | None = None) -> None:
        """Enters a duel that was not started from the bracket, once it is in the records."""
        with self.session.batch():
            self.open(tournament_id)
            self._bracket = None
            bracket = self.current
            counted = with_result(bracket, result) if typed is None else with_entry_replaced(bracket, typed, result)
            self.change(counted, "the result")
            self._credit_entrants(result)

    def _credit_entrants(self, result: MatchResult) -> None:
        store = self.session.store
        if duel := store.duels.readable(result.duel):
            claims = fighter_claims(self.current.tournament, result, summary_of(duel), store.roster.matcher())
            store.roster.add_claims(claims)

    def _last_fighter(self, tournament: Tournament, who: int) -> Fighter | None:
        result = last_duel_of(tournament, who)
        duel = self.session.store.duels.readable(result.duel) if result else None
        same_game = duel and (duel.setup.game, duel.setup.rule_set) == (
            tournament.terms.game,
            tournament.terms.rule_set,
        )
        return duel.setup.fighters[result.pair.index(who)] if result and duel and same_game else None

    def _stored(self) -> Tournament | None:
        open_id = self.session.settings.current_tournament
        return self.session.store.tournaments.current.get(open_id) if open_id else None

    def _follow_data(self) -> None:
        self._bracket, self._open_id = None, self.session.settings.current_tournament
        self.changed.emit()

    def _follow_settings(self) -> None:
        if self._open_id != self.session.settings.current_tournament:
            self._follow_data()
