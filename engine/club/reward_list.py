"""Every reward beside its payments, kept so that one more paid mark does not add them all up again."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.club.ledger import Ledger
from engine.club.payments import PaymentsBySource, Reward, all_rewards, beside_payments
from engine.club.summary import Summary


@dataclass(frozen=True, eq=False)
class RewardList:
    ledger: Ledger
    payments: PaymentsBySource
    rewards: list[Reward]  # as `all_rewards` gives them


def reward_list(
    ledger: Ledger, payments: PaymentsBySource, records: Sequence[Summary], last: RewardList | None = None
) -> RewardList:
    rewards = _remarked(last, payments, records) if last and last.ledger is ledger else None
    return RewardList(ledger, payments, all_rewards(ledger, payments, records) if rewards is None else rewards)


def _remarked(last: RewardList, payments: PaymentsBySource, records: Sequence[Summary]) -> list[Reward] | None:
    """None if a payment whose line is gone came or went, since that changes which rewards there are."""
    before, rewards = last.payments, list(last.rewards)
    changed = {source for source in before.keys() | payments.keys() if before.get(source) != payments.get(source)}
    # Why a line is gone rests on the records, which may change while the ledger does not.
    changed.update(each.source for each in rewards if each.gone)
    places = [place for place, each in enumerate(rewards) if each.source in changed]
    unpaid = [replace(each, owed=each.due, payments=()) for place in places if not (each := rewards[place]).gone]
    paid = {source: made for source, made in payments.items() if source in changed}
    remarked = beside_payments(unpaid, paid, last.ledger, records)
    place_of = {_key(rewards[place]): place for place in places}
    if len(place_of) != len(places) or len(remarked) != len(places) or place_of.keys() != set(map(_key, remarked)):
        return None
    for reward in remarked:
        rewards[place_of[_key(reward)]] = reward
    return rewards


def _key(reward: Reward) -> tuple[object, ...]:
    return reward.source, reward.fighter, reward.earned
