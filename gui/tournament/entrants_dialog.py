"""How each entrant stands. Here one withdraws or is renamed, and a latecomer joins."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.club.tournaments import edits
from engine.club.tournaments.entrants import is_same, read_entrants
from engine.club.tournaments.models import Entrant
from engine.errors import DuelSheetError, IllegalError
from engine.report.tournament.entrants import EntrantStanding, bye_text, entrant_standings, no_room_text
from engine.words import sentence
from gui.tournament.changing import change_with_warning
from gui.tournament.name_field import EntrantField
from gui.tournament_controller import TournamentController
from gui.widgets.controls import Button, Choice, Field
from gui.widgets.dialogs import Dialog
from gui.widgets.drawing import TextStyle
from gui.widgets.flow import Flow
from gui.widgets.grid import Cell, Grid, GridColumn, figure_column
from gui.widgets.layout import holder, labelled
from gui.widgets.text import Text

_NAME = TextStyle(bold=True)


def _about(entrant: Entrant) -> str:
    return " · ".join(filter(None, (entrant.player, "" if entrant.character else "Guest")))


_COLUMNS: tuple[GridColumn[EntrantStanding], ...] = (
    GridColumn("Seed", lambda each: Cell(str(each.seed)), 54),
    GridColumn("Entrant", lambda each: Cell(each.entrant.name, _about(each.entrant), _NAME), 170, 12),
    GridColumn("Status", lambda each: Cell(each.state, each.detail), 150, 12),
    figure_column("Won", lambda each: str(each.won), 50, spare=True),
    figure_column("Lost", lambda each: str(each.lost), 50, spare=True),
)


class EntrantsDialog(Dialog):
    def __init__(self, parent: QWidget, controller: TournamentController) -> None:
        super().__init__(parent, "Places" if controller.current.is_over else "Entrants", cancel="Close", width=820)
        self._controller, self.least_height = controller, 640
        self.grid: Grid[EntrantStanding] = Grid("Entrants", _COLUMNS)
        self._withdraw = Button("Withdraw", lambda: self._attempt(self._withdraw_chosen))
        self._rename = Button("Rename…", lambda: self._attempt(self._rename_chosen))
        self._latecomer = Button("Add a latecomer…", lambda: self._attempt(self._add_latecomer))
        self.add((self.grid, 1))
        self.pin(holder(Flow(self._withdraw, self._rename, self._latecomer, gap=6)))
        self.grid.choice_changed.connect(self._follow_choice)
        controller.changed.connect(self._follow)
        self._refresh()
        self.grid.setFocus()

    def _follow(self) -> None:
        self._attempt(self._refresh)

    def _refresh(self) -> None:
        chosen, rows = [each.who for each in self.grid.chosen], entrant_standings(self._controller.current)
        self.grid.show_rows(rows, next((place for place, each in enumerate(rows) if each.who in chosen), 0))

    def _follow_choice(self) -> None:
        for chosen in self.grid.chosen:
            self._withdraw.setText("Undo the withdrawal" if chosen.withdrawn else "Withdraw")
            self._withdraw.setEnabled(chosen.withdrawn or chosen.still_in)

    def _attempt(self, action: Callable[[], object]) -> None:
        self.problem.say("")
        try:
            action()
        except DuelSheetError as error:
            self.problem.say(sentence(error.cause))

    def _withdraw_chosen(self) -> None:
        for chosen in self.grid.chosen:
            edit = edits.without_withdrawal if chosen.withdrawn else edits.with_withdrawal
            name = "undoing the withdrawal" if chosen.withdrawn else "the withdrawal"
            change_with_warning(self, self._controller, edit(self._controller.current, chosen.who), name)

    def _rename_chosen(self) -> None:
        for chosen in self.grid.chosen:
            RenameEntrantDialog(self, self._controller, chosen.who).open()

    def _add_latecomer(self) -> None:
        LatecomerDialog(self, self._controller).open()


class RenameEntrantDialog(Dialog):
    def __init__(self, parent: QWidget, controller: TournamentController, who: int) -> None:
        entrant = controller.current.tournament.entrants[who]
        super().__init__(parent, "Rename an entrant", "Rename")
        self._controller, self._who = controller, who
        self._name, self._player = Field("Name", entrant.name), Field("Player", entrant.player, "Optional")
        kept = (
            "Their duels still use their name from the roster."
            if entrant.character
            else "Earlier duels keep the old name."
        )
        self.add(labelled("Name", self._name), labelled("Player", self._player), Text(kept, "muted"), None)

    def submit(self) -> None:
        tournament = self._controller.current.tournament
        entrants = list(tournament.entrants)
        renamed = replace(entrants.pop(self._who), name=self._name.text().strip(), player=self._player.text().strip())
        if not renamed.name:
            raise IllegalError("the name is empty")
        if any(is_same(renamed, other) for other in entrants):
            raise IllegalError(f"{renamed.name} is already entered")
        entrants.insert(self._who, renamed)
        self._controller.change(replace(tournament, entrants=tuple(entrants)), "the new name")


class LatecomerDialog(Dialog):
    def __init__(self, parent: QWidget, controller: TournamentController) -> None:
        bracket = controller.current
        if not (seeds := edits.free_seeds(bracket)):
            raise IllegalError(no_room_text(bracket))
        super().__init__(parent, "Add a latecomer", "Add", width=560)
        self._controller = controller
        self._name = EntrantField("Name", "A character on the roster, or a guest")
        self._name.offer(controller.session.store.roster.characters.values())
        self._bye = Choice("Takes the place of", {seed: bye_text(bracket, seed) for seed in seeds})
        self.add(labelled("Name", self._name), labelled("Takes the place of", self._bye), None)

    def submit(self) -> None:
        bracket = self._controller.current
        roster = self._controller.session.store.roster.characters
        joining = read_entrants(self._name.text(), roster, bracket.tournament.entrants)
        if len(joining.entrants) != 1:
            raise IllegalError(joining.refusals[0] if joining.refusals else "type the name of one latecomer")
        self._controller.change(edits.with_latecomer(bracket, joining.entrants[0], self._bye.value), "the latecomer")
