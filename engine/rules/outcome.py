"""How a duel ended, and what it pays."""

from msgspec import UNSET, Struct, UnsetType, field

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

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(who for who, role in enumerate(self.roles) if role == "win")


def won_by(winner: int, fighters: int, ending: str, loser_role: str = "lose", *, finished: bool = True) -> Decision:
    return Decision(winner, ending, tuple("win" if who == winner else loser_role for who in range(fighters)), finished)


class Result(Struct, frozen=True, gc=False):
    """A finished duel's result, as files and the command line give it."""

    winner: int | None
    ending: str
    rewards: PerFighter[tuple[int, int]]
    finisher: str | None = None
    listed_winners: tuple[int, ...] | UnsetType = field(default=UNSET, name="winners")  # not in a version 1 duel

    @property
    def winners(self) -> tuple[int, ...]:
        if isinstance(self.listed_winners, tuple):
            return self.listed_winners
        return () if self.winner is None else (self.winner,)


def result_of(decision: Decision, monsters: PerFighter[bool], rewards: Rewards, *, list_winners: bool) -> Result:
    roles = zip(padded(decision.roles, len(monsters), None), monsters, strict=True)
    paid = tuple(rewards[role] if role and not monster else (0, 0) for role, monster in roles)
    return Result(
        decision.winner, decision.ending, paid, decision.finisher, decision.winners if list_winners else UNSET
    )


def pay_text(pay: tuple[int, int]) -> str:
    return f"{pay[0]:,} Exp and ${pay[1]:,}"


def pays(rewards: Rewards) -> bool:
    return any(any(pay) for pay in rewards.values())
