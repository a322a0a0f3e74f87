"""Typing a match's result, or changing the results that it has."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.club.tournaments import edits
from engine.club.tournaments.duels import result_from
from engine.club.tournaments.models import MatchResult, Tournament
from engine.club.tournaments.owners import with_local_characters
from engine.report.tournament import wording
from engine.words import counted
from gui.duel.choices import press_matching
from gui.tournament.changing import change_with_warning
from gui.tournament_controller import TournamentController
from gui.widgets.dialogs import Dialog
from gui.widgets.forms import small_button
from gui.widgets.key_button import KeyButton
from gui.widgets.layout import Panel, column, holder, row
from gui.widgets.text import Text

_DUELS_OFFERED = 3


class MatchDialog(Dialog):
    """One key enters a result and closes it."""

    def __init__(self, parent: QWidget, controller: TournamentController, match_id: str) -> None:
        self._controller, self._bracket = controller, controller.current
        self._match, tournament = self._bracket.matches[match_id], self._bracket.tournament
        ready = self._match.state == "ready"
        stored = list(self._stored_duels()) if ready else []
        super().__init__(parent, wording.match_name(tournament, match_id), width=600)
        self._page = parent
        self._last = None if ready else edits.last_entry(self._bracket, self._match)
        self._options: list[KeyButton] = []
        self.add(Text(wording.outcome_text(self._bracket, self._match), "sentence"))
        if self._match.results:
            self.add(Panel(column(*map(self._entry_row, self._match.results), gap=6), margins=(12, 8, 8, 8)))
        if ready or self._last is not None:
            self.add(Text(self._question(), "caption"), column(*self._typed_options(), gap=6))
        else:
            self.add(Text("A withdrawal decided this match. To undo it, close this and click “Entrants…”.", "muted"))
        if stored:
            offers = (self._option(text, str(key), result) for key, (text, result) in enumerate(stored, 6))
            self.add(Text("Or use a duel from the records", "caption"), column(*offers, gap=6))
        self.add(None)
        self.cancel_button.setFocus()

    def _question(self) -> str:
        if self._last is not None:
            by_duel = self._bracket.tournament.results[self._last].duel
            which = "in its place" if len(self._match.results) == 1 else "in place of the last"
            return f"Enter another result {which}" + (". The duel stays in the records" if by_duel else "")
        if self._match.open_duel:
            return "Enter a result in place of the unfinished duel"
        best_of = self._bracket.tournament.best_of
        return (
            "How did it end?"
            if best_of == 1
            else f"Enter one duel at a time. {counted(best_of // 2 + 1, 'win')} are needed to win the match"
        )

    def _typed_options(self) -> Iterator[KeyButton]:
        tournament, pair = self._bracket.tournament, self._match.entrants
        result, names = partial(MatchResult, self._match.id, pair), [tournament.entrants[who].name for who in pair]
        for side, who in enumerate(pair):
            yield self._option(f"{names[side]} won", str(side + 1), result(winner=who))
        yield self._option(
            "It was a draw" if tournament.draws_count else "It was a draw, so they fight again", "D", result(draw=True)
        )
        for side, who in enumerate(pair):
            yield self._option(f"{names[side]} did not come", str(side + 3), result(absent=(who,)))
        yield self._option("Neither came, so both lose", "5", result(absent=pair))

    def _stored_duels(self) -> Iterator[tuple[str, MatchResult]]:
        """The latest between this pair since the tournament's first day, of those that belong to no tournament."""
        session, started = self._controller.session, self._bracket.tournament.started
        taken, matcher, found = session.store.tournaments.by_duel(), session.store.roster.matcher(), 0
        entrants = with_local_characters(self._bracket.tournament, matcher).entrants
        for duel in session.records():
            if found == _DUELS_OFFERED or not (started and duel.day) or duel.day < started.date():
                break
            if duel.id not in taken and (
                result := result_from(entrants, self._match, duel, matcher.characters_in(duel))
            ):
                found += 1
                yield f"{duel.started:%Y-%m-%d %H:%M} · {duel.headline or 'Unfinished'}", result

    def _option(self, text: str, key: str, result: MatchResult) -> KeyButton:
        self._options.append(KeyButton(text, key, lambda: self._enter(result)))
        return self._options[-1]

    def _entry_row(self, place: int) -> QWidget:
        tournament, duels = self._bracket.tournament, self._controller.duels
        result, number = tournament.results[place], self._match.results.index(place) + 1
        without = partial(edits.with_entry_replaced, self._bracket, place)
        parts = row((Text(f"{wording.entry_text(tournament, result)}."), 1), gap=6)
        if result.duel and duels.session.store.duels.has(result.duel):
            opening = partial(self._close_and, partial(duels.resume, result.duel))
            parts.addWidget(small_button("Open the duel", f"Open the duel of result {number}", opening))
        removing = partial(self._change, without, "removing the result")
        parts.addWidget(small_button("Remove", f"Remove result {number}", removing))
        return holder(parts)

    def _enter(self, result: MatchResult) -> None:
        if result.duel:
            self._close_and(partial(self._controller.count, self._bracket.tournament.id, result))
        elif self._last is None:
            self._change(partial(edits.with_result, self._bracket, result), "the result")
        else:
            self._change(partial(edits.with_entry_replaced, self._bracket, self._last, result), "the change of result")

    def _change(self, changed: Callable[[], Tournament], name: str) -> None:
        page, controller = self._page, self._controller
        self._close_and(lambda: change_with_warning(page, controller, changed(), name))

    def _close_and(self, action: Callable[[], object]) -> None:
        """Afterwards, as work that shows progress would delete a closed dialog in mid-call."""
        QTimer.singleShot(0, self._page, partial(self._controller.session.attempt, action))
        self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not press_matching(self._options, event):
            super().keyPressEvent(event)
