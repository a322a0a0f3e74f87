"""How a duel ended, and what it pays."""

from msgspec import Struct

from engine.rules.setup import PerFighter, Rewards, padded


class Decision(Struct, frozen=True):
    """Who won, or that nobody did. Closing questions may still be open. What is per fighter may be left empty."""

    winner: int | None
    ending: str
    roles: PerFighter[str | None] = ()  # each fighter's row of the reward table; None is paid nothing
    finished: bool = True
    finisher: str | None = None
    died: PerFighter[bool] = ()
    stayed_dead: PerFighter[bool] = ()
    cause: str = ""  # what in play brought it about, in the game's own words
    by_gm: bool = False  # a concession or the GM's call, not play
    reason: str = ""  # the GM's, for a call


def won_by(winner: int, fighters: int, ending: str, loser_role: str = "lose", *, finished: bool = True) -> Decision:
    return Decision(winner, ending, tuple("win" if who == winner else loser_role for who in range(fighters)), finished)


class Result(Struct, frozen=True, gc=False):
    """A finished duel's result, as files and the command line give it."""

    winner: int | None
    ending: str
    rewards: PerFighter[tuple[int, int]]
    finisher: str | None = None


def result_of(decision: Decision, fighters: int, rewards: Rewards) -> Result:
    paid = tuple(rewards[role] if role else (0, 0) for role in padded(decision.roles, fighters, None))
    return Result(decision.winner, decision.ending, paid, decision.finisher)


def pay_text(pay: tuple[int, int]) -> str:
    return f"{pay[0]:,} Exp and ${pay[1]:,}"


def pays(rewards: Rewards) -> bool:
    return any(any(pay) for pay in rewards.values())
