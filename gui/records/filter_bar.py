"""The filters that the list of duels, the standings and a fighter's history all follow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.club.duel_filter import EVERY_DUEL, QUEST_TERMS, DuelFilter, is_quest
from engine.club.summary import Summary
from engine.games import GAMES
from engine.words import folded
from gui.records.period import PeriodPicker
from gui.season.tournament_duels import tournaments_by_duel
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
        self._game = Choice("Game", {EVERY_DUEL: ""})
        self._period = PeriodPicker(self)
        self._gm = Choice("GM", {"": ""})
        self._gms: dict[str, str] = {}  # as each was last written, by their folded name
        self._games = _games_in([], EVERY_DUEL)
        self._tournament = Choice("In tournament", {"": ""})
        self._tournaments: dict[str, tuple[str, frozenset[str]]] = {}  # by id, each one's name and duels
        controls = (*leading, self._game, self._period.choice, self._gm, self._tournament)
        fill(self, column(Flow(*(Cell(each, _WIDTH, grows=True) for each in controls)), self._period.dates))
        self._offer_as(self)
        self._period.changed.connect(self.changed)
        for choice in (self._game, self._gm, self._tournament):
            choice.currentIndexChanged.connect(self.changed)

    @property
    def wanted(self) -> DuelFilter:
        name, duels = self._tournaments.get(self._tournament.value, ("", None))
        gm = self._gms.get(self._gm.value, "")
        return replace(self._game.value, period=self._period.period, gm=gm, tournament=name, tournament_duels=duels)

    def take_focus(self) -> None:
        self._game.setFocus()

    def offer_those_of(self, newest_first: Sequence[Summary]) -> None:
        """The rule sets and GMs that occur in these duels, and the tournaments. A chosen game or GM stays on offer."""
        named = dict.fromkeys(duel.gm for duel in newest_first)
        gms = {folded(gm): gm.strip() for gm in (self.wanted.gm, *reversed(named))}
        if "" not in map(folded, named):
            gms.pop("", None)
        offers = _games_in(newest_first, self._game.value), gms, self._read_tournaments()
        if offers != (self._games, self._gms, self._tournaments):
            self._games, self._gms, self._tournaments = offers
            self._offer_as(self)

    def _read_tournaments(self) -> dict[str, tuple[str, frozenset[str]]]:
        found = {each.id: each for each in tournaments_by_duel(self._session).values()}
        names = Counter(each.name for each in found.values())  # a weekly one may keep its name
        dates = {
            key: f", {each.started.date()}" for key, each in found.items() if each.started and names[each.name] > 1
        }
        return {key: (each.name + dates.get(key, ""), frozenset(each.duel_ids)) for key, each in found.items()}

    def follow(self, other: "FilterBar") -> None:
        """Takes over another view's filters, without a signal."""
        self._games, self._gms, self._tournaments = other._games, other._gms, other._tournaments
        self._offer_as(other)
        self._period.follow(other._period)

    def clear(self) -> None:
        for choice in (self._game, self._period.choice, self._gm, self._tournament):
            choice.setCurrentIndex(0)

    def _offer_as(self, chosen: "FilterBar") -> None:
        game, gm, tournament = chosen._game.value, chosen._gm.value, chosen._tournament.value
        self._game.offer(self._games, game)
        self._gm.offer({"": "All GMs"} | {key: f"GM {self._gms[key]}" for key in sorted(self._gms) if key}, gm)
        self._gm.setVisible(bool(gm) or len(self._gms) > 1)
        names = {key: name for key, (name, _) in self._tournaments.items()}
        self._tournament.offer({"": "In any tournament or none"} | names, tournament)
        self._tournament.setVisible(bool(names))


def _games_in(duels: Sequence[Summary], chosen: DuelFilter) -> dict[DuelFilter, str]:
    games = [(key, each.metadata.title) for key, each in GAMES.items()]
    played = {(duel.game, duel.game_title) for duel in duels} | ({chosen.game} if chosen.game else set())
    games += sorted(played - set(games), key=lambda each: folded(each[1]))
    quests = QUEST_TERMS if chosen.quests is not None or any(map(is_quest, duels)) else {}
    return (
        {EVERY_DUEL: "All games"}
        | {DuelFilter(game): game[1] for game in games}
        | {DuelFilter(quests=only): words for only, words in quests.items()}
    )
