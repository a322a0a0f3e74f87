"""Offering a duel from a file to the tournament match that it fits."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from engine.duel.duel import Duel
from engine.errors import DuelSheetError
from engine.report.tournament.wording import match_name
from gui.duel_controller import DuelController
from gui.tournament_controller import TournamentController
from gui.widgets.controls import Choice
from gui.widgets.layout import fill, labelled


class MatchOffer(QWidget):
    """It hides itself if there is no match that the duel could count for."""

    def __init__(self, duels: DuelController, duel: Duel) -> None:
        super().__init__()
        self._controller, self._matches = TournamentController.of(duels), []
        with suppress(DuelSheetError):  # the duel can be added all the same
            self._matches = self._controller.matches_for(duel)
        self._labels = [
            f"{each.name}: "
            f"{match_name(each, result.match)}{'' if typed is None else ', in place of the result entered by hand'}"
            for each, (result, typed) in self._matches
        ]
        self._choice = Choice("Count it as", dict(enumerate([*self._labels, "No match"])))
        fill(self, labelled("These fighters meet in a tournament. Count this duel as", self._choice))
        if not self._matches:
            self.hide()

    @property
    def has_matches(self) -> bool:
        return bool(self._matches)

    def accept(self) -> str:
        """Once the duel is in the records. Gives what to tell the GM, if it now counts for a match."""
        if self._choice.value == len(self._matches):
            return ""
        tournament, fit = self._matches[self._choice.value]
        self._controller.count(tournament.id, *fit)
        return f"It counts as {self._labels[self._choice.value]}."
