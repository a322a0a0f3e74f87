"""What is still owed, added up for each fighter."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.club.history import FighterKey
from engine.club.payments import Amount, Reward, balance_text, total


class Balance(NamedTuple):
    name: str
    player: str
    owed: Amount
    rewards: list[Reward]

    def __str__(self) -> str:
        return f"{self.name}{f' ({self.player})' if self.player else ''} {balance_text(self.owed)}."


def balances(rewards: Iterable[Reward]) -> list[Balance]:
    """Of each fighter who has a reward that is not settled."""
    by_fighter: dict[FighterKey, list[Reward]] = {}
    for reward in rewards:
        if reward.owed:
            by_fighter.setdefault(reward.fighter, []).append(reward)
    return [Balance(own[0].name, own[0].player, total(each.owed for each in own), own) for own in by_fighter.values()]


def change_text(reward: Reward) -> str:
    """Why a reward that was paid is open again."""
    now = f"{reward.gone}." if reward.gone else f"It now pays {reward.due}."
    return f"Paid {reward.paid}. {now}"
