"""Listing the rewards that are not yet marked as paid."""

from typing import TYPE_CHECKING, Any

from engine.cli.data_commands import stored_ledger, stored_records
from engine.cli.terminal import DONE, say, say_json

if TYPE_CHECKING:
    from engine.club.payments import Reward


def owed(*, as_json: bool) -> int:
    from engine.club.payments import all_rewards
    from engine.report.owed import balances, change_text
    from engine.storage.data_store import DataStore

    with DataStore.open(write=False) as store:
        records = stored_records(store)
        found = balances(all_rewards(stored_ledger(store), store.payments.by_source(), records))
    if as_json:
        say_json([_keys(reward) for balance in found for reward in balance.rewards])
        return DONE
    for balance in found:
        say(str(balance))
        for reward in balance.rewards:
            day = reward.earned.date() if reward.earned else "No date"
            say(f"  {day}  {reward.text}: {change_text(reward) if reward.changed else reward.due}")
    if not found:
        say("Nothing is owed.")
    return DONE


def _keys(reward: "Reward") -> dict[str, Any]:
    return {
        "name": reward.name,
        "player": reward.player,
        "character": reward.character or None,
        "duel": reward.duel_id or None,
        "tournament": reward.tournament_id or None,
        "earned": reward.earned.isoformat() if reward.earned else None,
        "for": reward.text,
        **{key: list(getattr(reward, key)) for key in ("due", "paid", "owed")},
    }
