"""What is owed, before and after a reward is paid and its duel changes."""

import json
import shutil
from random import Random

import pytest
from msgspec.structs import replace

from engine.club.character import LedgerEntry
from engine.club.payments import all_rewards, rewards_from, rewards_of, total
from engine.errors import DamagedError, NewerVersionError, StorageError
from engine.rules.entries import Call
from engine.storage.data_store import DataStore
from engine.storage.folder import Data
from tests.characters import vega_character
from tests.duels import NOW, fighter
from tests.stores import JON, JON_YIELDS, SALLY, SALLY_YIELDS, bout, full_disk

GUESTS = [fighter("Pip"), fighter("Wren")]


def rewards(store):
    return all_rewards(store.roster.ledger(), store.payments.by_source(), store.duels.records())


def owed(store):
    return [(each.name, *each.owed) for each in rewards(store) if each.owed]


def pay_all(store):
    store.payments.mark_paid(rewards(store), NOW)


@pytest.fixture
def paid(store):
    store.duels.save(bout("a"))
    assert owed(store) == [("Jon", 100, 100), ("Sally", 25, 25)]
    pay_all(store)
    assert owed(store) == []
    return store


def test_a_correction_after_payment_leaves_the_difference_which_can_be_settled_and_taken_back(paid):
    paid.duels.save(bout("a", JON_YIELDS))
    difference = [("Jon", -75, -75), ("Sally", 75, 75)]
    assert owed(paid) == difference
    pay_all(paid)
    assert owed(paid) == []
    paid.payments.take_back(rewards(paid))
    assert owed(paid) == difference
    paid.payments.take_back(rewards(paid))
    assert owed(paid) == [("Jon", 25, 25), ("Sally", 100, 100)]


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ((Call("void", "no"),), "voided"),
        ((), "unfinished"),
        ((Call("draw", "late"),), "corrected"),
        (None, "was deleted"),
    ],
)
def test_a_duel_that_stops_paying_leaves_both_overpaid_until_it_is_back(paid, entries, why):
    paid.duels.delete("a") if entries is None else paid.duels.save(bout("a", entries))
    assert owed(paid) == [("Jon", -100, -100), ("Sally", -25, -25)]
    assert all(why in each.gone for each in rewards(paid))
    paid.duels.save(bout("a"))
    assert owed(paid) == []


def test_a_payment_stays_with_who_got_it_when_another_takes_their_place_in_the_duel(paid):
    paid.duels.save(bout("a", fighters=[fighter("Pip"), fighter("Sally", player="Sam")]))
    assert owed(paid) == [("Jon", -100, -100), ("Pip", 100, 100)]


def test_a_payment_follows_a_rename_a_deletion_and_a_guest_who_joins(paid):
    paid.duels.save(bout("b", fighters=GUESTS))
    pay_all(paid)
    pip = vega_character("Pip", "pip")
    paid.roster.save(pip)
    paid.roster.save(replace(pip, name="Pippa"), replace(JON, name="Jonas"))
    paid.roster.delete(SALLY.id)
    assert [(each.name, bool(each.owed)) for each in rewards(paid)] == [
        (name, False) for name in ("Jonas", "Pippa", "Sally", "Wren")
    ]


def test_what_a_guest_gave_back_follows_their_rename_as_what_they_were_paid_does(store):
    for entries in (SALLY_YIELDS, (Call("void", "no"),)):
        store.duels.save(bout("b", entries, fighters=GUESTS))
        pay_all(store)
    store.duels.save(bout("b", fighters=[fighter("Pippa"), fighter("Wren")]))
    assert owed(store) == [("Pippa", 100, 100), ("Wren", 25, 25)]


def test_an_entry_that_pays_is_owed_and_a_fine_is_not(store):
    entries = LedgerEntry(NOW, "Quest pay", 150, 0), LedgerEntry(NOW, "A fine", 0, -30)
    store.roster.save(replace(JON, entries=entries))
    assert owed(store) == [("Jon", 150, 0)]
    pay_all(store)
    store.roster.delete(JON.id)
    assert owed(store) == []
    store.roster.save(replace(JON, entries=entries[1:]))
    assert owed(store) == [("Jon", -150, 0)]


def test_two_guests_of_one_name_are_paid_once_as_one(store):
    store.duels.save(bout("a", fighters=[fighter("Pip"), fighter("Pip")]))
    assert owed(store) == [("Pip", 125, 125)]
    pay_all(store)
    assert owed(store) == []


def test_whatever_happens_what_is_owed_is_the_ledger_less_the_payments(store):
    source = Random(15)
    for _ in range(120):
        key, step = source.choice("abcd"), source.random()
        some = [each for each in rewards(store) if source.random() < 0.5]
        if step < 0.4:
            entries = source.choice([SALLY_YIELDS, JON_YIELDS, (), (Call("void", "no"),)])
            store.duels.save(bout(key, entries, **source.choice([{}, {}, {"fighters": GUESTS}])))
        elif step < 0.5 and store.duels.has(key):
            store.duels.delete(key)
        elif step < 0.85:
            store.payments.mark_paid(some, NOW)
        else:
            store.payments.take_back(some)
        ledger, payments, records = store.roster.ledger(), store.payments.by_source(), store.duels.records()
        account, every = ledger.account(JON), rewards(store)
        given = sum(each.exp for made in payments.values() for each in made if each.character == JON.id)
        his = rewards_of(account, ledger, payments, records)
        assert total(each.owed for each in his).exp == account.exp - JON.exp - given
        assert set(his) == {each for each in every if each.character == JON.id}
        for duel in records:
            from_duel = rewards_from(duel, ledger.matcher, ledger.tables, payments)
            assert set(from_duel) == {each for each in every if each.duel_id == duel.id}


def test_payments_are_in_backups_and_a_restore_takes_later_ones_away(paid, tmp_path):
    paid.backups.save_to(tmp_path / "all.zip")
    paid.payments.take_back(rewards(paid))
    paid.backups.restore(tmp_path / "all.zip")
    assert owed(paid) == [] and owed(DataStore.open(paid.folder.path, write=False)) == []


def test_a_second_copy_adds_its_marks_and_brings_back_none_that_was_taken_back(paid, tmp_path_factory):
    paid.duels.save(bout("b", fighters=GUESTS))
    laptop = shutil.copytree(paid.folder.path, tmp_path_factory.mktemp("laptop") / "data")
    paid.payments.take_back(rewards(paid)[:1])
    with DataStore.open(laptop) as other:
        pay_all(other)
    copy = shutil.copy(laptop / "books" / "payments.json", paid.folder.root / "payments (laptop).json")
    assert paid.conflict_copies.paths() == [copy]
    assert paid.conflict_copies.settle_payments(copy, paid.conflict_copies.read(copy))
    assert owed(paid) == [("Jon", 100, 100)] and not paid.conflict_copies.paths()


def test_a_damaged_file_is_named_and_mended_from_the_last_save_and_a_newer_one_is_refused(paid):
    path = paid.folder.root / "payments.json"
    content = json.loads(path.read_bytes())
    content["payments"]["1"]["exp"] = "lots"
    path.write_text(json.dumps(content))
    with pytest.raises(DamagedError, match="“exp”"):
        owed(DataStore.open(paid.folder.path, write=False))
    assert paid.recover(Data.PAYMENTS).exists() and owed(paid) == []
    path.write_bytes(path.read_bytes().replace(b'"version":1', b'"version":2'))
    with pytest.raises(NewerVersionError):
        owed(DataStore.open(paid.folder.path, write=False))


def test_a_mark_that_cannot_be_saved_is_not_shown(store):
    store.duels.save(bout("a"))
    with full_disk(), pytest.raises(StorageError):
        pay_all(store)
    assert len(owed(store)) == 2


def test_a_paid_guest_whose_name_is_corrected_stays_paid(store):
    store.duels.save(bout("b", fighters=GUESTS))
    pay_all(store)
    store.duels.save(bout("b", fighters=[fighter("Pip Underbough", player="Max"), fighter("Wren")]))
    assert owed(store) == [] and [each.name for each in rewards(store)] == ["Pip Underbough", "Wren"]


def test_a_guest_typed_with_and_without_a_player_is_owed_as_one(store):
    store.duels.save(bout("a", fighters=GUESTS))
    pay_all(store)
    store.duels.save(bout("b", fighters=[fighter("Pip", player="Max"), fighter("Wren")]))
    pips = [each for each in rewards(store) if each.name == "Pip"]
    assert {each.fighter for each in pips} == {("pip", "max")} and total(each.owed for each in pips) == (100, 100)
