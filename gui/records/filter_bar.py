"""The filters that the list of duels, the standings and a fighter's history all follow."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.club.duel_filter import DuelFilter
from engine.club.summary import Summary
from engine.games import GAMES
from engine.words import folded
from gui.records.period import PeriodPicker
from gui.session import Session
from gui.widgets.controls import Choice
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import column, fill

_WIDTH = 150


class FilterBar(QWidget):
    """`leading` are a view's own filters, to stand in the same row."""

    changed = Signal()

    def __init__(self, session: Session, *leading: QWidget) -> None:
        super().__init__()
        self._session = session
        self._game = Choice[tuple[str, str] | None]("Game", {None: ""})
        self._period = PeriodPicker(self)
        self._gm = Choice("GM", {"": ""})
        self._gms: dict[str, str] = {}  # as each was last written, by their folded name
        self._games: set[tuple[str, str]] = set()
        controls = (*leading, self._game, self._period.choice, self._gm)
        fill(self, column(Flow(*(Cell(each, _WIDTH, grows=True) for each in controls)), self._period.dates))
        self._offer(None, "")
        for signal in (self._game.currentIndexChanged, self._gm.currentIndexChanged, self._period.changed):
            signal.connect(self.changed)

    @property
    def wanted(self) -> DuelFilter:
        return DuelFilter(self._game.value, self._period.period, self._gms.get(self._gm.value, ""))

    def take_focus(self) -> None:
        self._game.setFocus()

    def offer_those_of(self, newest_first: Sequence[Summary]) -> None:
        """The rule sets and GMs that occur in these duels. What is chosen stays on offer."""
        games = {(duel.game, duel.game_title) for duel in newest_first} | set(filter(None, [self._game.value]))
        named = dict.fromkeys(duel.gm for duel in newest_first)
        gms = {folded(gm): gm.strip() for gm in (self.wanted.gm, *reversed(named))}
        if "" not in map(folded, named):
            gms.pop("", None)
        if (games, gms) != (self._games, self._gms):
            self._games, self._gms = games, gms
            self._offer(self._game.value, self._gm.value)

    def follow(self, other: "FilterBar") -> None:
        """Takes over another view's filters, without a signal."""
        self._games, self._gms = other._games, other._gms
        self._offer(other._game.value, other._gm.value)
        self._period.follow(other._period)

    def clear(self) -> None:
        for choice in (self._game, self._period.choice, self._gm):
            choice.setCurrentIndex(0)

    def _offer(self, game: tuple[str, str] | None, gm: str) -> None:
        games = [(key, each.metadata.title) for key, each in GAMES.items()]
        games += sorted(self._games - set(games), key=lambda each: folded(each[1]))
        self._game.offer({None: "All games"} | {each: each[1] for each in games}, game)
        self._gm.offer({"": "All GMs"} | {key: f"GM {self._gms[key]}" for key in sorted(self._gms) if key}, gm)
        self._gm.setVisible(bool(gm) or len(self._gms) > 1)
