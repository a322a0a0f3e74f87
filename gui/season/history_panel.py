"""One fighter's finished duels, against everyone or against one opponent."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.club.history import FighterKey, by_opponent, outcome_of, streaks_in, tally_of
from engine.club.ledger import Ledger, Part
from engine.rules.outcome import pay_text
from engine.words import counted, folded
from gui.season.cells import OUTCOME_STYLES, date_cell, game_cell, how_it_ended
from gui.season.scoreboard import Scoreboard
from gui.widgets.controls import Button, Choice
from gui.widgets.drawing import TextStyle
from gui.widgets.empty import EmptyState
from gui.widgets.flow import Cell as FlowCell
from gui.widgets.flow import Flow, captioned
from gui.widgets.grid import Cell, Grid, GridColumn
from gui.widgets.layout import column, fill

_NAME = TextStyle(bold=True)
EVERYONE = ""


def _opponent_cell(part: Part) -> Cell:
    enemies = part.duel.enemies_of(part.who)
    return Cell(
        part.duel.group_text(enemies), ", ".join(filter(None, (part.duel.players[who] for who in enemies))), _NAME
    )


def _result_cell(part: Part) -> Cell:
    outcome = outcome_of(part)
    return Cell(
        f"{outcome}{', and stayed dead' if part.stayed_dead else ''}", how_it_ended(part.duel), OUTCOME_STYLES[outcome]
    )


_COLUMNS: list[GridColumn[Part]] = [
    GridColumn("Date", lambda part: date_cell(part.duel.started), 98),
    GridColumn("Opponent", _opponent_cell, 262, 5),
    GridColumn("Result", _result_cell, 170, 2),
    GridColumn("Game", lambda part: game_cell(part.duel), 170, 2, spare=True),
    GridColumn("Reward", lambda part: Cell(pay_text(part.pay) if any(part.pay) else ""), 150, 1, spare=True),
]


class HistoryPanel(QWidget):
    """`leading` stands before the choice of opponent."""

    duel_wanted = Signal(str)

    def __init__(self, *leading: FlowCell) -> None:
        super().__init__()
        self._history: Sequence[Part] = ()
        self._by_opponent: dict[FighterKey, list[Part]] = {}
        self._name, self._names = "", dict[FighterKey, tuple[str, str]]()
        self.against = Choice[FighterKey]("Against", {EVERYONE: "Everyone"})
        self.against.currentIndexChanged.connect(self._show)
        self._scoreboard = Scoreboard()
        self.grid = Grid("History", _COLUMNS)
        self.grid.opened.connect(self._open_duel)
        self._empty = EmptyState(self.grid)
        self._open = Button("Open the duel", self._open_duel)
        choices = Flow(*leading, captioned("Against", self.against, 300, grows=True), self._open, on_baseline=True)
        fill(self, column(choices, self._scoreboard, (self.grid, 1), (self._empty, 1)))

    def put(
        self,
        ledger: Ledger,
        fighter: FighterKey,
        history: Sequence[Part],
        names: Mapping[FighterKey, tuple[str, str]],
        against: FighterKey | None = None,
    ) -> None:
        """`names` has everyone's name and player. Without `against`, the opponent stays as chosen."""
        self._history, self._name, self._names = history, names[fighter][0], dict(names)
        met = self._by_opponent = by_opponent(ledger, history)
        others = sorted(names.keys() - {fighter}, key=lambda key: (-len(met.get(key, ())), folded(names[key][0])))
        labels = {key: f"{label_of(*names[key])}: {tally_of(met[key]) if key in met else 'not met'}" for key in others}
        self.against.offer({EVERYONE: "Everyone"} | labels, self.against.value if against is None else against)
        self._show()

    def _show(self) -> None:
        opponent = self.against.value
        parts = self._by_opponent.get(opponent, []) if opponent else self._history
        other = self._names[opponent][0] if opponent else ""
        self._scoreboard.present(self._name, other, tally_of(parts), _runs_text(parts))
        chosen = [part.duel.id for part in self.grid.chosen]
        rows = parts[::-1]
        self.grid.show_rows(rows, next((at for at, part in enumerate(rows) if part.duel.id in chosen), 0))
        self._scoreboard.setVisible(bool(parts))
        self._open.setEnabled(bool(parts))
        if parts:
            self._empty.give_way()
        elif opponent:
            self._empty.say(f"{self._name} and {other} have not met", "Only finished one-on-one duels count.")
        else:
            self._empty.say(f"{self._name} has no finished duels", "Void duels are left out.")

    def _open_duel(self) -> None:
        self.duel_wanted.emit((self.grid.chosen or self.grid.rows)[0].duel.id)


def label_of(name: str, player: str) -> str:
    return f"{name} ({player})" if player else name


def _runs_text(parts: Sequence[Part]) -> str:
    if not (streaks := streaks_in(parts)):
        return ""
    outcome, length = streaks[-1]
    best = max((each.length for each in streaks if each.outcome == "Won"), default=0)
    last = f"{outcome} the last {f'{length:,} duels' if length > 1 else 'duel'}."
    return f"{last} The longest winning streak is {counted(best, 'win')}." if best > 1 else last
