"""The rulings and the rewards that a duel is fought under, in words."""

from typing import NamedTuple

from engine.rules.metadata import GameMetadata, Stakes
from engine.rules.outcome import pay_text, pays
from engine.rules.setup import Rewards, Setup

ROLE_NAMES = {"win": "Win", "lose": "Lose", "yield": "Yield, or forfeit (ruling)", "flee": "Flee (ruling)"}


class Term(NamedTuple):
    title: str
    value: str
    default: str = ""  # only where the house has changed it


def rulings_in_force(metadata: GameMetadata, setup: Setup) -> tuple[Term, ...]:
    return tuple(
        _term(ruling.title, ruling.wording(setup.rulings[ruling.key]), ruling.wording(ruling.default))
        for ruling in metadata.rulings
        if ruling.for_parties or len(setup.fighters) <= metadata.fighters
    )


def rewards_in_force(stakes: Stakes, rewards: Rewards) -> tuple[Term, ...]:
    """Nothing where nothing is paid, and nothing would be by default."""
    if not pays(rewards) and not pays(stakes.rewards):
        return ()
    titles = ROLE_NAMES | ({"lose": f"Lose, {stakes.lose_condition}"} if stakes.lose_condition else {})
    usual = rewards if stakes.for_parties else stakes.rewards  # a quest's pay is the GM's to set
    return tuple(_term(titles[role], pay_text(pay), pay_text(usual[role])) for role, pay in rewards.items())


def _term(title: str, value: str, default: str) -> Term:
    return Term(title, value, "" if value == default else default)
