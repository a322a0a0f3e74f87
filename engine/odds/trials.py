"""An estimate from seeded trial fights, played by the game's own rules, where no exact forecast is in reach."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any

from engine.duel.duel import Duel
from engine.rules.entries import Choose
from engine.rules.game import Game, State
from engine.rules.prompts import RollPrompt

SEED = 2001
MOST_TRIALS, LEAST_TRIALS = 1000, 40
MOST_STEPS = 50_000  # choices and rolls in all, so that a large fight gets fewer trials and takes no longer
MOST_ROUNDS = 50
_Z = 1.96  # for 95 in 100


@dataclass
class Trials:
    """What the trial fights have shown so far. A team is known by the place of its first member."""

    count: int = 0
    wins: Counter[int] = field(default_factory=Counter)  # by team
    unfinished: int = 0  # still going after MOST_ROUNDS
    falls: Counter[int] = field(default_factory=Counter)  # by fighter
    with_a_fall: int = 0  # in which someone other than a monster fell
    rounds: list[int] = field(default_factory=list)

    def margin(self, times: int) -> float:
        """How far the true chance may be from `times` in `count`: the wider side of Wilson's 95% interval."""
        share, spread = times / self.count, _Z**2 / self.count
        middle = (share + spread / 2) / (1 + spread)
        return abs(middle - share) + _Z * sqrt((share * (1 - share) + spread / 4) / self.count) / (1 + spread)

    def rounds_at(self, share: float) -> int:
        """That share of the fights took no more rounds than this."""
        return sorted(self.rounds)[min(self.count - 1, int(share * self.count))]

    def note(self, game: Game[Any], end: State) -> None:
        self.count += 1
        self.rounds.append(min(end.round, MOST_ROUNDS))
        if end.decision is None:
            self.unfinished += 1
        elif end.decision.winner is not None:
            self.wins[game.teams[end.decision.winner]] += 1
        fallen = [who for who, score in enumerate(game.scores(end)) if score <= 0]
        self.falls.update(fallen)
        self.with_a_fall += any(not game.monsters[who] for who in fallen)


def run_trials(duel: Duel, trials: Trials) -> Iterator[None]:
    """Fills in `trials`. It pauses after every step, so the caller decides when it runs, and may drop it."""
    dice, steps = Random(SEED), 0
    while trials.count < MOST_TRIALS and (steps < MOST_STEPS or trials.count < LEAST_TRIALS):
        end, taken = yield from _fight(duel.game, duel.state, dice)
        trials.note(duel.game, end)
        steps += taken


def _fight(game: Game[Any], state: State, dice: Random) -> Generator[None, None, tuple[State, int]]:
    last: dict[int, Choose] = {}
    steps = 0
    while state.decision is None and state.round <= MOST_ROUNDS:
        prompt = game.prompt(state)
        if isinstance(prompt, RollPrompt):
            faces = prompt.die.faces
            state = game.roll(state, tuple([tuple(dice.choices(faces, k=count)) for count in prompt.counts]))
        else:
            last[prompt.who] = game.trial_choice(state, prompt.who, last.get(prompt.who), dice.random())
            state = game.choose(state, last[prompt.who])
        steps += 1
        yield
    return state, steps
