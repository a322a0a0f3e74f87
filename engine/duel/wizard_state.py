"""Where the wizard stands: at a stop that the GM is reading out, or at the duel's prompt."""

from dataclasses import dataclass
from itertools import takewhile

from engine.duel.duel import Duel, Move
from engine.presentation.models import Card, Die, Passage, Stop
from engine.rules.entries import Adjust, Choose, Note, Roll
from engine.rules.game import State
from engine.rules.prompts import Finished, RollPrompt
from engine.rules.setup import PerFighter, padded


@dataclass(frozen=True)
class WizardState:
    """All that the wizard, the cards and the players' screen show."""

    duel: Duel
    stop: Stop | None
    passage: Passage | None  # the one being read out
    state: State
    before: State | None = None  # the state that `passage` began in

    @property
    def cards(self) -> PerFighter[Card]:
        return tuple(self.duel.game.card(self.state, who) for who in self.duel.game.sides)

    @property
    def changes(self) -> PerFighter[int]:
        """How far each score has moved since the passage began. One who joined after that has none."""
        now = self.duel.game.scores(self.state)
        before = self.duel.game.scores(self.before or self.state)
        return padded(tuple(new - old for new, old in zip(now, before, strict=False)), len(self.duel.game.sides), 0)

    @property
    def steps(self) -> tuple[str, ...]:
        return self.duel.game.steps(self.state)

    @property
    def step(self) -> int:
        prompt = self.duel.prompt
        if self.stop:
            return self.stop.step
        return len(self.steps) if isinstance(prompt, Finished) else prompt.step


def last_narrated(duel: Duel) -> Move | None:
    """The latest move with a result to show."""
    return next((move for move in reversed(duel.moves) if move.passage.beats or move.passage.stops), None)


def last_rolled(duel: Duel) -> Move | None:
    """The move whose dice lie on the tray. After a round that passed without a roll there is none."""
    told = last_narrated(duel)
    if told is None or not told.passage.beats:
        return None
    return next((move for move in reversed(duel.moves) if isinstance(move.entry, Roll)), None)


def wizard_state(duel: Duel) -> WizardState:
    # Notes and adjustments come between without moving the wizard.
    played = ((move, move.entry) for move in reversed(duel.moves) if isinstance(move.entry, Roll | Choose))
    move, entry = next(played, (None, None))
    if move is None or entry is None or duel.draft.stop is None:
        return WizardState(duel, None, None, duel.state)
    # After an adjustment the stops are told again, from the present figures.
    stops = move.passage.stops if duel.state is move.after else duel.game.narrate(move.before, entry, duel.state).stops
    if not 0 <= duel.draft.stop < len(stops):
        return WizardState(duel, None, None, duel.state)
    return WizardState(duel, stops[duel.draft.stop], move.passage, stops[duel.draft.stop].state, move.before)


def next_stop(duel: Duel, *, quickly: bool) -> int | None:
    """Where going on leads. With `quickly`, only an emote that is due is worth stopping for."""
    passage = wizard_state(duel).passage
    later = list(enumerate(passage.stops))[(duel.draft.stop or 0) + 1 :] if passage else []
    given = emotes_given(duel)
    later = [(place, stop) for place, stop in later if (stop.speaker, stop.opens) not in given]
    return next((place for place, stop in later if not quickly or stop.speaker is not None), None)


def to_next_stop(duel: Duel, *, quickly: bool = False) -> Duel:
    return duel.with_draft(stop=next_stop(duel, quickly=quickly), pasted_from=None)


def past_emotes_given(duel: Duel, *, keep_results: bool) -> Duel:
    """The wizard moved on past the last emote that is on the record, unless it shows results to be kept in sight."""
    position, given = wizard_state(duel), emotes_given(duel)
    if not (position.stop and position.passage) or (keep_results and position.stop.shows_beats):
        return duel
    done = [place for place, stop in enumerate(position.passage.stops) if (stop.speaker, stop.opens) in given]
    if not done or done[-1] < (duel.draft.stop or 0):
        return duel
    return to_next_stop(duel.with_draft(stop=done[-1]))


def emote_stops(duel: Duel) -> list[Stop]:
    """The emotes that the latest result calls for, wherever the wizard stands."""
    move = next((move for move in reversed(duel.moves) if not _comes_between(move)), None)
    return [stop for stop in (move.passage.stops if move else duel.game.first_emotes()) if stop.speaker is not None]


def _comes_between(move: Move) -> bool:
    """Whether the emotes that were due before it still are."""
    return isinstance(move.entry, Note | Adjust) or (move.passage.declaration and not move.passage.stops)


def emotes_given(duel: Duel) -> set[tuple[int, bool]]:
    """Since the latest result: each speaker, and whether their emote leads into the next roll."""
    since = (move.entry for move in takewhile(_comes_between, reversed(duel.moves)))
    return {(entry.who, entry.opens) for entry in since if isinstance(entry, Note) and entry.who is not None}


def emote_due(duel: Duel) -> Stop | None:
    """The stop whose emote may be given now: the present one, or at a roll the one that led into it."""
    if stop := wizard_state(duel).stop:
        return stop if stop.speaker is not None else None
    told = last_narrated(duel)
    last = told.passage.stops[-1] if told and told.passage.stops else None
    return last if last and last.speaker is not None and isinstance(duel.prompt, RollPrompt) else None


def dice_on_show(position: WizardState, who: int) -> tuple[list[Die | None], int]:
    """A fighter's latest dice, with None for each that is still owed; and the number of their sides."""
    duel = position.duel
    if position.stop is None and isinstance(duel.prompt, RollPrompt):
        held: list[Die | None] = [Die(natural) for natural in duel.draft.held[who]]
        return held or [None] * duel.prompt.counts[who], duel.prompt.die.sides
    move = last_rolled(duel)
    if move is None or not isinstance(move.prompt, RollPrompt) or who not in move.game.sides:
        return [], 0
    return [beat.dice[who] for beat in move.passage.beats if beat.dice[who]], move.prompt.die.sides
