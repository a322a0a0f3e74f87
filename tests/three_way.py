"""A game that exists only in the tests: three fighters and a d6. No other module knows of it."""

from functools import partial

from msgspec.structs import replace

from engine.dice.kinds import DieKind
from engine.duel.replay import require_plain_choice, target_of
from engine.rules.game import Game, GameType, State
from engine.rules.metadata import GameMetadata, Stakes
from engine.rules.outcome import Decision, won_by
from engine.rules.prompts import ChoosePrompt, Option, OwedDie, RollPrompt


class BrawlState(State, frozen=True):
    lives: tuple[int, ...]
    targets: tuple[int, ...] = ()  # of those still standing who have chosen


class Brawl(Game):
    """Each names a target, then all roll. A die in its upper half takes a life. The last one standing wins."""

    choice_words = {"punch": ("punches", "punch")}  # noqa: RUF012

    def __init__(self, game_type, setup, die, lives):
        super().__init__(game_type, setup)
        self.die, self.lives = die, lives

    def start(self):
        return BrawlState((self.lives,) * len(self.sides))

    def scores(self, state):
        return state.lives

    def standing(self, state):
        return [who for who in self.sides if state.lives[who] > 0]

    def prompt(self, state):
        standing = self.standing(state)
        if len(state.targets) < len(standing):
            who = standing[len(state.targets)]
            punch = Option("punch", "Punch", "P", targets=tuple(other for other in standing if other != who))
            title = f"Whom does {self.names[who]} punch?"
            return ChoosePrompt(0, f"round {state.round} fighter {who}", title, "", who, lambda: (punch,))
        owed = tuple((OwedDie("Punch"),) * (who in standing) for who in self.sides)
        return RollPrompt(1, f"round {state.round} roll", "All roll", f"A {self.die} each.", owed, self.die)

    def choose(self, state, choice):
        require_plain_choice(choice, "punch")
        return replace(
            state, targets=(*state.targets, target_of(self, choice, self.prompt(state).options()[0].targets))
        )

    def roll(self, state, dice):
        lives = list(state.lives)
        for who, target in zip(self.standing(state), state.targets, strict=True):
            lives[target] -= dice[who][0] > self.die.sides // 2
        after = replace(state, lives=tuple(max(0, each) for each in lives), targets=())
        left = self.standing(after)
        if len(left) > 1:
            return replace(after, round=state.round + 1)
        return replace(after, decision=won_by(left[0], len(lives), "knockout") if left else Decision(None, "draw"))


def brawl(key="brawl", fighters=3, die=DieKind(6), lives=2):  # noqa: B008 (it is frozen)
    pay = {"win": (30, 20), "lose": (5, 1), "yield": (0, 0), "flee": (0, 0)}
    summary = "Name a target, and roll in the upper half to take a life."
    metadata = GameMetadata(
        key, key.title(), summary, "the tests", "Lives", (), (Stakes("", "", "", pay),), fighters=fighters
    )
    return GameType(metadata, partial(Brawl, die=die, lives=lives))
