"""Where the wizard stands: at a stop that the GM is reading out, or at the duel's prompt."""

from dataclasses import dataclass

from engine.duel.duel import Duel, Move
from engine.duel.entries import Choose, Roll
from engine.duel.game import State
from engine.duel.prompts import Finished
from engine.duel.setup import Pair
from engine.duel.story import Card, Passage, Stop


@dataclass(frozen=True)
class Scene:
    """All that the wizard, the cards and the players' screen show."""

    duel: Duel
    stop: Stop | None
    passage: Passage | None  # the one being read out
    state: State

    @property
    def cards(self) -> Pair[Card]:
        return self.duel.game.card(self.state, 0), self.duel.game.card(self.state, 1)

    @property
    def steps(self) -> tuple[str, ...]:
        return self.duel.game.steps(self.state)

    @property
    def step(self) -> int:
        prompt = self.duel.prompt
        if self.stop:
            return self.stop.step
        return len(self.steps) if isinstance(prompt, Finished) else prompt.step


def last_told(duel: Duel) -> Move | None:
    """The latest move with a result to show."""
    return next((move for move in reversed(duel.moves) if move.passage.beats or move.passage.stops), None)


def last_rolled(duel: Duel) -> Move | None:
    """The move whose dice lie on the tray. After a round that passed without a roll there is none."""
    told = last_told(duel)
    if told is None or not told.passage.beats:
        return None
    return next((move for move in reversed(duel.moves) if isinstance(move.entry, Roll)), None)


def scene_of(duel: Duel) -> Scene:
    # Notes and adjustments come between without moving the wizard.
    played = ((move, move.entry) for move in reversed(duel.moves) if isinstance(move.entry, Roll | Choose))
    move, entry = next(played, (None, None))
    if move is None or entry is None or duel.desk.stop is None:
        return Scene(duel, None, None, duel.state)
    # After an adjustment the stops are told again, from the present figures.
    stops = move.passage.stops if duel.state is move.after else duel.game.narrate(move.before, entry, duel.state).stops
    if not 0 <= duel.desk.stop < len(stops):
        return Scene(duel, None, None, duel.state)
    return Scene(duel, stops[duel.desk.stop], move.passage, stops[duel.desk.stop].state)


def read_on(duel: Duel, *, quickly: bool = False) -> Duel:
    """The duel with the GM one stop further, or with `quickly` past them all."""
    passage = scene_of(duel).passage
    following = (duel.desk.stop or 0) + 1
    more = passage is not None and following < len(passage.stops) and not quickly
    return duel.with_desk(stop=following if more else None)
