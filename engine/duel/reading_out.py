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


def last_played(duel: Duel) -> Move | None:
    """The latest roll or choice; notes and adjustments come between without moving the wizard."""
    return next((move for move in reversed(duel.moves) if isinstance(move.entry, Roll | Choose)), None)


def last_rolled(duel: Duel) -> Move | None:
    return next((move for move in reversed(duel.moves) if isinstance(move.entry, Roll)), None)


def scene_of(duel: Duel) -> Scene:
    move = last_played(duel)
    if move is None or duel.desk.stop is None or not 0 <= duel.desk.stop < len(move.passage.stops):
        return Scene(duel, None, None, duel.state)
    stop = move.passage.stops[duel.desk.stop]
    adjusted_since = duel.state is not move.after
    if not adjusted_since:
        return Scene(duel, stop, move.passage, stop.state)
    # The stop's text gives figures from before the adjustment, so it is told again from the present ones.
    assert isinstance(move.entry, Roll | Choose)
    retold = duel.game.narrate(move.before, move.entry, duel.state).stops[duel.desk.stop]
    return Scene(duel, retold, move.passage, retold.state)


def read_on(duel: Duel, *, quickly: bool = False) -> Duel:
    """The duel with the GM one stop further, or with `quickly` past them all."""
    passage = scene_of(duel).passage
    following = (duel.desk.stop or 0) + 1
    more = passage is not None and following < len(passage.stops) and not quickly
    return duel.with_desk(stop=following if more else None)
