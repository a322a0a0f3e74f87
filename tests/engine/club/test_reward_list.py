import random
from unittest.mock import Mock

import pytest

from engine.club.payments import all_rewards
from engine.club.reward_list import reward_list
from engine.errors import CancelledError, StorageError
from engine.rules.entries import Call
from tests.duels import NOW, fighter
from tests.stores import JON_YIELDS, SALLY_YIELDS, bout, club, full_disk


def test_a_list_that_is_kept_up_to_date_equals_one_made_afresh(tmp_path):
    dice, last, reused = random.Random(1), None, 0
    guests = {"fighters": [fighter("Wren"), fighter("Pip")]}
    with club(tmp_path) as store:
        for _ in range(200):
            key, step = dice.choice("abcd"), dice.randrange(8)
            if step == 0 or not (last and last.rewards):
                duel = bout(key, dice.choice([SALLY_YIELDS, JON_YIELDS, ()]), **guests if key == "d" else {})
                store.duels.save(duel.enter(Call("void", "A slip"), NOW) if dice.random() < 0.2 else duel)
            elif step == 1 and store.duels.has(key):
                store.duels.delete(key)
            elif step < 6:
                store.payments.mark_paid([dice.choice(last.rewards)], NOW)
            else:
                store.payments.take_back([dice.choice(last.rewards)])
            now = store.roster.ledger(), store.payments.by_source(), store.duels.records()
            before, last = last, reward_list(*now, last)
            assert last.rewards == all_rewards(*now)
            reused += bool(before and set(map(id, before.rewards)) & set(map(id, last.rewards)))
        marks = store.payments.database.value
    with club(tmp_path) as store:
        assert store.payments.database.value == marks
    assert reused > 50


def test_a_mark_that_could_not_be_taken_back_still_stands_after_the_next_save(tmp_path):
    with club(tmp_path) as store:
        store.duels.save(bout("a"))

        def rewards():
            return all_rewards(store.roster.ledger(), store.payments.by_source(), store.duels.records())

        store.payments.mark_paid(rewards()[:1], NOW)
        paid = rewards()[:1]
        with full_disk(), pytest.raises(StorageError):
            store.payments.take_back(paid)
        store.payments.mark_paid(rewards()[1:], NOW)
        assert [bool(reward.owed) for reward in rewards()] == [False, False]


def test_a_mark_that_is_cancelled_at_any_step_is_not_saved(tmp_path):
    with club(tmp_path) as store:
        store.duels.save(bout("a"))
        rewards = all_rewards(store.roster.ledger(), {}, ())
        for steps in range(3):
            cancel_at = [*[None] * steps, CancelledError("it was cancelled")]
            with pytest.raises(CancelledError):
                store.payments.mark_paid(rewards, NOW, Mock(side_effect=cancel_at))
            assert not store.payments.by_source() and not store.payments.database.path.exists()
        store.payments.mark_paid(rewards, NOW, Mock())
        assert len(store.payments.database.value.payments) == 2
