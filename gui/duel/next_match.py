"""Going from one duel of a tournament to the next, without leaving the Duel page."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine import limits
from engine.club.admission import admission
from engine.club.daily_limit import counting
from engine.club.tournaments.match import Match
from engine.club.tournaments.models import Tournament
from engine.errors import DuelSheetError, IllegalError
from engine.games import game_for
from engine.report.tournament.wording import match_name, pair_text, progress_text
from engine.rules.setup import Setup
from engine.words import sentence
from gui.duel_controller import DuelController
from gui.session import Session
from gui.tournament_controller import TournamentController
from gui.widgets.controls import Field
from gui.widgets.dialogs import Dialog
from gui.widgets.key_button import KeyButton
from gui.widgets.layout import Panel, column, fill, labelled, row
from gui.widgets.text import ElidedLabel, Text


def fight(parent: QWidget, controller: TournamentController, match: Match) -> None:
    """Puts a duel for a match that is ready on the table: the one that was begun, or else a new one."""
    if match.open_duel:
        controller.duels.resume(match.open_duel)
        return
    setup = controller.setup_for(match)
    if past := _past_the_limit(controller.session, controller.current.tournament, setup):
        _LimitDialog(parent, past, lambda reason: controller.start(match, replace(setup, limit_override=reason))).open()
        return
    controller.start(match, setup)
    if dead := dead_text(controller.session, setup):
        controller.session.tell(dead, stays=True)


def fight_next(parent: QWidget, controller: TournamentController) -> None:
    bracket = controller.current
    if bracket.is_over:
        raise IllegalError(f"{bracket.tournament.name} is over, so there is no next match")
    fight(parent, controller, bracket.ready[0])


def dead_text(session: Session, setup: Setup) -> str:
    characters = [session.store.roster.characters.get(fighter.id) for fighter in setup.fighters]
    return " ".join(
        f"{character.name} died in an earlier duel. You can resurrect them on the Roster page."
        for character in characters
        if character and session.ledger().account(character).deaths_unresolved
    )


def _past_the_limit(session: Session, tournament: Tournament, setup: Setup) -> str:
    if not (tournament.counts_daily and game_for(setup).stakes.limited_daily and setup.started):
        return ""
    limit, day = session.store.house_rules.current.daily_limit, setup.started.date()
    records = counting(session.records(), day, session.store.tournaments.by_duel())
    found = (admission(fighter, None, records, setup.gm, day, limit).over_limit for fighter in setup.fighters)
    return "\n".join(filter(None, found))


class _LimitDialog(Dialog):
    def __init__(self, parent: QWidget, past: str, start: Callable[[str], None]) -> None:
        super().__init__(parent, "This duel is over the daily limit", "Start the duel")
        self._start = start
        self._reason = Field("Reason to allow it", placeholder="It is printed on the record", most=limits.NOTE_LENGTH)
        self.add(
            Text(past),
            Text(
                (
                    "This tournament's duels count towards the limit. To change that, click “Edit set-up…” on the "
                    "Tournament page."
                ),
                "muted",
            ),
            labelled("To allow this duel anyway, give a reason", self._reason),
            None,
        )

    def submit(self) -> None:
        limits.check_text(self._reason.text(), "the reason", limits.NOTE_LENGTH, required=True)
        self._start(self._reason.text().strip())


class NextMatchBar(Panel):
    """Under the verdict of a tournament's duel."""

    def __init__(self, duels: DuelController) -> None:
        super().__init__(role="notice")
        self._controller, self._tournament_id = TournamentController.of(duels), ""
        attempt = duels.session.attempt
        self._caption, self._next = ElidedLabel("", "caption"), Text("", "strong")
        self._set_aside = Text("This duel no longer fits the bracket, so its result is set aside.", "problem")
        self._start = KeyButton("Next match", "N", lambda: attempt(self._start_next), primary=True)
        self._show = KeyButton("Bracket", "B", lambda: attempt(self._show_bracket))
        fill(
            self,
            row((column(self._set_aside, self._caption, self._next, gap=1), 1), self._show, self._start, gap=6),
            (14, 6, 8, 6),
        )
        self.hide()

    def offered(self) -> list[KeyButton]:
        return [button for button in (self._start, self._show) if button.isVisible()]

    def present(self, tournament: Tournament | None, duel_id: str, *, finished: bool) -> tuple[str, ...]:
        """Gives a tag that names the duel's tournament and match, if it has them."""
        self.setVisible(bool(tournament and finished))
        if tournament is None:
            return ()
        self._tournament_id = tournament.id
        place, match_id = next((at, each.match) for at, each in enumerate(tournament.results) if each.duel == duel_id)
        if finished:
            self._present_next(tournament, place)
        return (f"{tournament.name} · {match_name(tournament, match_id)}",)

    def _present_next(self, tournament: Tournament, place: int) -> None:
        try:
            bracket = self._controller.session.store.tournaments.bracket(tournament)
        except DuelSheetError as error:
            self._next.setText(sentence(error.cause))
            return
        self._set_aside.setVisible(place in bracket.set_aside)
        self._start.setVisible(not bracket.is_over)
        if bracket.is_over:
            self._caption.setText(f"{tournament.name} is over")
            self._next.setText(f"{progress_text(bracket)}.")
            return
        match = bracket.ready[0]
        score = f" ({match.wins[0]}–{match.wins[1]} so far)" if any(match.wins) else ""
        self._caption.setText(f"Next in {tournament.name}: {match_name(tournament, match.id)}")
        self._next.setText(pair_text(bracket, match) + score)
        self._start.present("Resume it" if match.open_duel else "Next duel" if match.results else "Next match", "N")

    def _start_next(self) -> None:
        self._controller.open(self._tournament_id)
        fight_next(self, self._controller)

    def _show_bracket(self) -> None:
        self._controller.open(self._tournament_id)
        self._controller.duels.bracket_wanted.emit()
