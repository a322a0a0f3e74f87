import pytest
from msgspec.structs import replace

from engine.errors import DamagedError, MalformedError
from engine.formats.rule_set_file import bundled_rule_sets
from engine.rules.rule_set import Outcome, Range
from engine.storage.data_store import DataStore
from engine.storage.folder import Data

BUNDLED = list(bundled_rule_sets())
MINE = replace(BUNDLED[0], name="Ninefold", hp=7)
UNFINISHED = replace(MINE, name="Unfinished", sides=1, outcomes=(Outcome(margin=Range(), damage="2d"),))


def test_a_set_with_mistakes_is_kept_as_typed_but_is_not_playable(tmp_path):
    with DataStore.open(tmp_path) as store:
        store.rule_sets.save(UNFINISHED)
        store.rule_sets.save(MINE)
    with DataStore.open(tmp_path) as store:
        assert store.rule_sets.own == (UNFINISHED, MINE)
        assert store.rule_sets.playable() == [MINE, *BUNDLED]


def test_names_are_unique_whatever_their_case(store):
    sets = store.rule_sets
    sets.save(MINE)
    for name in (" NINEFOLD", "deathroll"):
        with pytest.raises(MalformedError, match="there is already a rule set named"):
            sets.save(replace(MINE, name=name))
    assert sets.own == (MINE,)
    assert (sets.free_name("Ninefold"), sets.free_name("Other")) == ("Ninefold 2", "Other")


def test_a_backup_holds_them_and_so_does_a_new_folder(store, tmp_path_factory):
    backup, other = tmp_path_factory.mktemp("backup") / "all.zip", tmp_path_factory.mktemp("other")
    store.rule_sets.save(MINE)
    store.backups.save_to(backup)
    store.rule_sets.save_all([])
    assert store.rule_sets.playable() == BUNDLED
    store.backups.restore(backup)
    assert store.rule_sets.own == (MINE,)
    store.move_to(other)
    assert store.rule_sets.own == (MINE,)


def test_a_damaged_file_stops_no_start_and_is_never_overwritten(tmp_path):
    with DataStore.open(tmp_path) as store:
        store.rule_sets.save(MINE)
    (tmp_path / "books" / "rule-sets.json").write_text("{oops")
    with DataStore.open(tmp_path) as store:
        assert store.rule_sets.playable() == BUNDLED
        with pytest.raises(DamagedError):
            store.rule_sets.save(UNFINISHED)
        assert store.recover(Data.RULE_SETS).read_text() == "{oops"
        assert store.rule_sets.own == (MINE,)


def test_a_second_copy_from_a_sync_program_loses_no_set(store, tmp_path_factory):
    store.rule_sets.save_all([MINE, UNFINISHED])
    with DataStore.open(tmp_path_factory.mktemp("laptop")) as laptop:
        laptop.rule_sets.save_all([replace(MINE, hp=9), replace(UNFINISHED, name="Renamed")])
        copy = store.folder.root / "rule-sets (conflicted copy).json"
        copy.write_bytes(laptop.rule_sets.database.content)
    copies = store.conflict_copies
    assert copies.paths() == [copy]
    other = copies.read(copy)
    assert copies.settle_rule_sets(copy, other) == ["Ninefold 2", "Renamed"]
    assert store.rule_sets.own == (MINE, UNFINISHED, replace(MINE, name="Ninefold 2", hp=9), other[1])
    assert not copies.paths()
    assert store.rule_sets.merge((*other, MINE)) == []
