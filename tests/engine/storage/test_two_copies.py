from dataclasses import replace as changed

import pytest
from msgspec.structs import replace

from engine.duel.corrections import correct_entry
from engine.errors import ChangedOutsideError, ConflictError
from engine.formats.duel_file import LAST_REVISION, encode_duel
from engine.rules.entries import Call, Note
from engine.storage import duel_store
from engine.storage.data_store import DataStore
from tests.duels import JON_FIRST, NOW, fighter
from tests.stores import JON, JON_YIELDS, SALLY_YIELDS, bout, club, totals

VOID = Call("void", "the wrong sheet")


def deleted_logs(store):
    return [duel.log for duel in store.duels.deleted_copies("a")]


def test_the_copy_that_was_played_further_stands_and_the_other_is_kept_once(store):
    stale, void = bout("a", revision=99), bout("a", (*SALLY_YIELDS, VOID), revision=3)
    store.duels.import_duel(stale)
    assert store.duels.import_duel(void) == "replaced"
    assert [store.duels.import_duel(stale) for _ in range(2)] == ["kept", "kept"]
    assert (totals(store), deleted_logs(store), store.duels.load("a").revision) == ((10, 20), [stale.log], 99)


def test_a_stale_copy_that_was_never_stored_can_be_had_back_too(store):
    store.duels.import_duel(bout("a"))
    assert store.duels.import_duel(bout("a", ())) == "kept"
    store.duels.restore("a")
    assert (store.duels.load("a").log, deleted_logs(store)) == ((), [SALLY_YIELDS])


CONFLICTS = {
    "another log": bout("a", (JON_FIRST, *JON_YIELDS)),
    "a longer log that parts from it": bout("a", (Note("hm"), JON_FIRST, *SALLY_YIELDS)),
    "another set-up": bout("a", (JON_FIRST, *SALLY_YIELDS, VOID), room="elsewhere"),
    "other amendments": correct_entry(bout("a", (JON_FIRST, *JON_YIELDS)), 1, *SALLY_YIELDS).applied("slip", NOW),
    "those very entries undone": bout("a", (JON_FIRST, *SALLY_YIELDS)).undo(NOW),
    "another declared result": changed(bout("a", (JON_FIRST, *SALLY_YIELDS)), declared=bout("a", JON_YIELDS).result),
    "a note, and another declared result": changed(
        bout("a", (JON_FIRST, *SALLY_YIELDS, Note("hm"))), declared=bout("a", JON_YIELDS).result
    ),
}


@pytest.mark.parametrize("other", CONFLICTS.values(), ids=CONFLICTS)
@pytest.mark.parametrize("turned", [False, True])
def test_any_other_difference_is_a_conflict_that_changes_nothing(store, other, turned):
    first, second = (bout("a", (JON_FIRST, *SALLY_YIELDS)), other)[:: -1 if turned else 1]
    store.duels.import_duel(first)
    with pytest.raises(ConflictError):
        store.duels.import_duel(second)
    assert (store.duels.load("a").log, store.duels.load("a").result, deleted_logs(store)) == (
        first.log,
        first.result,
        [],
    )


def test_having_undone_some_other_entry_is_no_conflict(store):
    store.duels.import_duel(bout("a", JON_YIELDS).undo(NOW))
    assert store.duels.import_duel(bout("a")) == "replaced"


def test_copies_that_differ_only_in_what_redo_holds_are_no_conflict(store):
    store.duels.import_duel(bout("a", ()))
    assert store.duels.import_duel(bout("a").undo(NOW)) == "kept"


def test_a_longer_copy_that_the_gm_has_put_away_does_not_come_back_unasked(store):
    store.duels.import_duel(bout("a", ()))
    store.duels.import_duel(bout("a"))
    store.duels.restore("a")
    with pytest.raises(ConflictError):
        store.duels.import_duel(bout("a"))


def test_a_duel_replaced_twice_lists_both_earlier_copies_and_either_comes_back(tmp_path, store):
    for room in ("first", "second", "third"):
        store.duels.import_duel(bout("a", room=room), replace=True)
    for opened in (store, DataStore.open(tmp_path, write=False)):
        assert [(duel.room, duel.copy) for duel in opened.duels.deleted()] == [("second", 2), ("first", 1)]
    store.duels.restore("a", 1)
    assert [duel.room for duel in (*store.duels.records(), *store.duels.deleted())] == ["first", "third", "second"]
    assert totals(store) == (110, 120)


def test_a_copy_that_a_sync_program_put_among_the_deleted_is_not_overwritten(tmp_path, store):
    store.duels.import_duel(bout("a", room="first"))
    store.duels.import_duel(bout("a", room="second"), replace=True)
    [binned] = (tmp_path / "books" / "deleted").iterdir()
    binned.with_name(binned.name.replace(".1.", ".2.")).write_bytes(encode_duel(bout("a", room="synced")))
    store.duels.delete("a")
    assert [duel.room for duel in store.duels.deleted()] == ["second", "synced", "first"]


def test_only_deleted_duels_that_the_index_lacks_are_read(tmp_path):
    with club(tmp_path) as store:
        for duel_id in "ab":
            store.duels.delete(store.duels.save(bout(duel_id)).id)
        store.duels.deleted()
    (tmp_path / "books" / "deleted-index.json").touch()
    read = []
    assert len(DataStore.open(tmp_path, write=False).duels.deleted(lambda *step: read.append(step))) == 2
    assert read == []


def stored_file(store):
    [path] = (path for path in (store.folder.path / "books" / "duels").iterdir() if "conflict" not in path.name)
    return path


@pytest.mark.parametrize("content", [encode_duel(bout("a", JON_YIELDS)), b"torn"], ids=["another copy", "damage"])
def test_a_save_over_a_file_that_was_replaced_from_outside_keeps_both(store, content):
    in_hand = store.duels.save(bout("a", (JON_FIRST,)))
    stored_file(store).write_bytes(content)
    with pytest.raises(ChangedOutsideError):
        store.duels.save(in_hand.enter(*SALLY_YIELDS, NOW), over=in_hand)
    assert [path.read_bytes() for path in store.conflict_copies.paths()] == [content]
    assert store.duels.load("a").log == in_hand.log
    assert store.duels.save(in_hand.enter(*SALLY_YIELDS, NOW), over=in_hand).result


@pytest.mark.parametrize(
    "meddle", [lambda path: path.write_bytes(path.read_bytes() + b" "), lambda path: path.unlink()]
)
def test_a_file_that_was_only_rewritten_or_removed_is_saved_as_usual(store, meddle):
    in_hand = store.duels.save(bout("a", ()))
    meddle(stored_file(store))
    store.duels.save(in_hand.enter(*SALLY_YIELDS, NOW), over=in_hand)
    assert (store.conflict_copies.paths(), store.duels.load("a").log) == ([], SALLY_YIELDS)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda store: store.duels.save(bout("a", JON_YIELDS)), (35, 45)),
        (lambda store: store.duels.delete("a"), (10, 20)),
    ],
    ids=["saved", "deleted"],
)
def test_a_change_made_while_the_records_are_being_read_is_the_one_that_pays(tmp_path, monkeypatch, change, expected):
    with club(tmp_path) as store:
        store.duels.save(bout("a"))
    read = duel_store._read

    def overtaken(path):
        monkeypatch.undo()
        duel = read(path)
        change(store)
        return duel

    monkeypatch.setattr(duel_store, "_read", overtaken)
    with DataStore.open(tmp_path) as store:
        assert totals(store) == expected


def test_a_copy_that_gives_way_keeps_its_half_typed_text_though_its_twin_is_in_the_bin(store):
    store.duels.save(bout("a"))
    store.duels.delete("a")
    store.duels.save(bout("a").with_draft(note="half a thought"))
    store.duels.import_duel(bout("a", JON_YIELDS), replace=True)
    assert [duel.draft.note for duel in store.duels.deleted_copies("a")] == ["half a thought", ""]


@pytest.mark.parametrize("deleted", [True, False])
def test_another_copy_pays_the_same_character_though_they_were_renamed(store, deleted):
    store.duels.import_duel(bout("a"))
    store.roster.save(replace(JON, name="Jonathan"))
    if deleted:
        store.duels.delete("a")
    store.duels.import_duel(bout("a", JON_YIELDS), replace=False)
    if not deleted:
        store.duels.restore("a")
    assert totals(store) == (35, 45)


def test_a_copy_with_another_fighter_does_not_pay_the_earlier_one(store):
    store.duels.import_duel(bout("a"))
    store.duels.import_duel(bout("a", fighters=[fighter("Ash"), fighter("Sally", player="Sam")]), replace=True)
    assert totals(store) == (10, 20)


def test_reading_a_file_that_was_replaced_from_outside_does_not_let_a_save_overwrite_it(tmp_path, store):
    in_hand = store.duels.save(bout("a"))
    [path] = (tmp_path / "books" / "duels").iterdir()
    path.write_bytes(encode_duel(bout("a", JON_YIELDS)))
    store.duels.load("a")
    with pytest.raises(ChangedOutsideError):
        store.duels.save(in_hand.enter(VOID, NOW), over=in_hand)


def test_a_duel_that_was_replaced_from_outside_is_listed_as_it_was_deleted(tmp_path, store):
    store.duels.save(bout("a"))
    [path] = (tmp_path / "books" / "duels").iterdir()
    path.write_bytes(encode_duel(bout("a", JON_YIELDS)))
    store.duels.delete("a")
    assert [duel.result.winner for duel in store.duels.deleted()] == [1]


def test_a_duel_at_the_last_revision_can_be_saved_and_read(store):
    store.duels.save(bout("a", revision=LAST_REVISION))
    assert store.duels.load("a").revision == LAST_REVISION
