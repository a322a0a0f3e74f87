"""Data folders in Dropbox or OneDrive, and on sticks."""

import json
import os
import shutil
from datetime import timedelta

import pytest
from msgspec.structs import replace

from engine.club.character import Character, LedgerEntry
from engine.club.house_rules import HouseRules
from engine.club.matching import Claim, Deleted
from engine.errors import FolderGoneError, InUseError, MalformedError
from engine.formats.duel_file import encode_duel
from engine.formats.house_rules import read_house_rules
from engine.formats.roster.import_plan import plan_import
from engine.storage import location
from engine.storage.archive import Holdings, holdings_of
from engine.storage.data_store import DataStore
from engine.storage.roster_store import Roster
from tests.characters import edited, vega
from tests.duels import NOW
from tests.stores import JON, JON_YIELDS, SALLY, bout, club, state_of, totals, unplug

ID = "905cadb2-753d-5221-a4ef-07aa39402363"
HOUR = timedelta(hours=1)
HOUSE = HouseRules({"vega": {"tie": "attacker"}})
# What sync programs put between a file's stem and ".json", or after that.
CONFLICT_NAMES = [
    "{} (Mira's conflicted copy 2026-03-14).json",
    "{}-DESKTOP-4F2K.json",
    "{}.sync-conflict-20260314-200500-ABCDEFG.json",
    "{} 2.json",
    "{} (1).json",
    "{}_conflict-20260314-200500.json",
    "{}.json.conflict1",
    "Copy of {}.json",
]
ODD_FILES = {
    f"duels/{ID} (conflicted copy).duel.json": encode_duel(bout(ID, JON_YIELDS)),
    "duels/huge.duel.json": b" " * 6_000_000,
    "roster-LAPTOP.json": b"{}",
    "portraits/jon/Łucja 龍.png": b"\x89PNG",
    ".hidden": b"",
}


@pytest.fixture
def store(tmp_path):
    with club(tmp_path / "data") as opened:
        opened.duels.save(bout(ID))
        yield opened


def put_files(store, files):
    for name, content in files.items():
        path = store.folder.path / "books" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def found(store, names):
    paths = {name: store.folder.path / "books" / name for name in names}
    return {name: path.read_bytes() for name, path in paths.items() if path.exists()}


@pytest.mark.parametrize("form", CONFLICT_NAMES)
def test_a_conflict_copy_is_found_whatever_it_is_called(store, form):
    names = ["duels/" + form.format(f"{ID}.duel"), form.format("roster"), form.format("house-rules")]
    put_files(store, dict.fromkeys(names, b""))
    assert set(store.conflict_copies.paths()) == {store.folder.path / "books" / name for name in names}
    assert (totals(store), store.duels.unreadable) == ((110, 120), [])


def test_a_doubled_folder_is_found_and_a_systems_own_files_are_not(store):
    litter = ["duels/desktop.ini", "duels/.DS_Store", f"duels/._{ID}.duel.json", "roster.json.tmp", "~roster.json"]
    put_files(store, dict.fromkeys([*litter, f"duels 2/{ID}.duel.json"], b""))
    assert [path.parent.name for path in store.conflict_copies.paths()] == ["duels 2"]


def test_a_conflict_copy_of_a_deleted_duel_pays_nothing(store):
    store.duels.delete(ID)
    put_files(store, {"duels/copy.json": encode_duel(bout(ID, JON_YIELDS))})
    [path] = store.conflict_copies.paths()
    assert store.conflict_copies.settle_duel(path, store.conflict_copies.read(path)) == "kept"
    assert (totals(store), len(store.duels.deleted()), store.conflict_copies.paths()) == ((10, 20), 2, [])


@pytest.fixture
def other_roster(tmp_path, store):
    """Here Jon was paid for a quest and Ash was added. There he was fined and gained HP, and Bryn was added."""
    with club(tmp_path / "laptop") as laptop:
        laptop.roster.save(edited(JON, hp=150, entries=(LedgerEntry(NOW, "Fine", 0, -5),)), Character("Bryn"))
        laptop.roster.save(Character("Gone", "gone"))
        laptop.roster.delete("gone")
    store.roster.save(replace(JON, entries=(LedgerEntry(NOW, "Quest", 0, 50),)), Character("Ash"))
    store.roster.delete(SALLY.id)
    return (tmp_path / "laptop" / "books" / "roster.json").read_bytes()


@pytest.mark.parametrize(
    ("take", "names", "jon"), [(True, ["Jon", "Ash", "Bryn"], (150, 165)), (False, ["Jon", "Ash"], (100, 170))]
)
def test_settling_two_rosters_loses_nobody_and_the_other_can_be_imported(store, other_roster, take, names, jon):
    put_files(store, {"roster (1).json": other_roster})
    [path] = store.conflict_copies.paths()
    kept = store.conflict_copies.settle_roster(path, store.conflict_copies.read(path), take=take)
    assert [character.name for character in store.roster.characters.values()] == names
    assert (vega(store.roster.characters["jon"]).hp, totals(store, store.roster.characters["jon"])[1]) == jon
    assert ([character.name for character, _ in store.roster.deleted()], store.conflict_copies.paths()) == (
        ["Sally", "Gone"],
        [],
    )
    store.roster.save(*plan_import(kept.read_bytes(), store.roster.characters).characters)
    assert vega(store.roster.characters["jon"]).hp == (100 if take else 150)


def test_a_roster_that_was_replaced_from_outside_is_not_overwritten_in_silence(store, other_roster):
    put_files(store, {"roster.json": other_roster})
    store.roster.save(Character("Cy"))
    assert [path.read_bytes() for path in store.conflict_copies.paths()] == [other_roster]
    store.roster.save(Character("Di"))
    assert len(store.conflict_copies.paths()) == 1


def test_a_roster_that_was_only_touched_is_no_conflict(store):
    (store.folder.path / "books" / "roster.json").touch()
    store.roster.save(Character("Cy"))
    assert store.conflict_copies.paths() == []


@pytest.mark.parametrize("take", [True, False])
def test_of_two_sets_of_house_rules_the_other_can_be_imported(tmp_path, store, take):
    with DataStore.open(tmp_path / "laptop") as laptop:
        laptop.house_rules.save(HOUSE)
    shutil.copy(tmp_path / "laptop" / "books" / "house-rules.json", store.folder.path / "books" / "house-rules 2.json")
    [path] = store.conflict_copies.paths()
    kept = store.conflict_copies.settle_house_rules(path, store.conflict_copies.read(path), take=take)
    assert (store.house_rules.current, read_house_rules(kept.read_bytes())) == (HOUSE, HouseRules())[
        :: 1 if take else -1
    ]


def test_house_rules_for_an_unknown_game_are_kept_through_a_save_and_a_backup(tmp_path):
    path = tmp_path / "books" / "house-rules.json"
    with DataStore.open(tmp_path) as store:
        store.house_rules.save(HOUSE)
    document = json.loads(path.read_bytes())
    document["house_rules"]["1"]["rulings"]["joust"] = {"lances": [1, True]}
    document["house_rules"]["1"]["rewards"]["chess"] = {"": {"stalemate": [5, 5]}}
    path.write_text(json.dumps(document), encoding="utf-8")
    with DataStore.open(tmp_path) as store:
        assert (store.house_rules.current, store.house_rules.unknown_games) == (HOUSE, ["joust", "chess"])
        store.house_rules.save(HouseRules())
        store.backups.restore(store.backups.make_if_due(NOW))
    saved = json.loads(path.read_bytes())["house_rules"]["1"]
    assert (saved["rulings"], saved["rewards"]) == (
        {"joust": {"lances": [1, True]}},
        {"chess": {"": {"stalemate": [5, 5]}}},
    )


@pytest.mark.parametrize("automatic", [True, False])
def test_a_backup_holds_every_file_whatever_it_is(tmp_path, store, automatic):
    put_files(store, ODD_FILES)
    backup = (
        store.backups.make_if_due(NOW)
        if automatic
        else store.backups.save_to(tmp_path / "all.zip") or tmp_path / "all.zip"
    )
    assert holdings_of(backup) == Holdings(duels=1, deleted_duels=0, characters=2, other_files=len(ODD_FILES))
    with DataStore.open(tmp_path / "elsewhere") as other:
        other.backups.restore(backup)
        assert (found(other, ODD_FILES), state_of(other)) == (ODD_FILES, state_of(store))


def test_a_new_kind_of_file_makes_a_backup_due(store):
    store.backups.make_if_due(NOW)
    put_files(store, {"tournaments/cup.json": b"{}"})
    assert store.backups.make_if_due(NOW + HOUR)


def test_a_restore_saves_every_file_before_it_takes_it_away(store):
    backup = store.backups.make_if_due(NOW)
    put_files(store, ODD_FILES)
    store.backups.restore(backup)
    assert found(store, ODD_FILES) == {}
    assert sorted(path.name for path in store.folder.path.iterdir()) == ["backups", "books", "lock"]
    store.backups.restore(store.backups.automatic()[0][0])
    assert found(store, ODD_FILES) == ODD_FILES


def test_what_the_backup_before_a_restore_could_not_hold_is_kept_aside(store):
    backup = store.backups.make_if_due(NOW)
    unsaved = {"roster.json": b"from the laptop", "backup.json": b"mine"}
    if os.sep == "/":
        unsaved["back\\slash"] = b"odd"
    put_files(store, unsaved)

    def sync_meanwhile(done, total):
        if 0.5 < done / total <= 0.75:
            put_files(store, {"duels/late.json": b"late"})

    store.backups.restore(backup, sync_meanwhile)
    kept = {path.read_bytes() for path in (store.folder.path / "damaged").rglob("*") if path.is_file()}
    assert kept >= {*unsaved.values(), b"late"}


def test_backups_keep_their_true_order_and_go_on_when_the_clock_is_set_back(store):
    made = []
    for room, hours in enumerate([0, 1, -24 * 400, -24 * 400 + 1, -24 * 400 + 0.9, -24 * 800, -24 * 800 + 1, 2]):
        store.duels.save(bout(ID, room=str(room)))
        made.insert(0, store.backups.make_if_due(NOW + hours * HOUR))
    assert [path for path, _ in store.backups.automatic()][:5] == made[:5]
    store.backups.restore(store.backups.automatic()[0][0])
    assert store.backups.automatic()[0][0].name.endswith("before-restore.zip")


GONE = [
    lambda store: store.duels.save(bout("b")),
    lambda store: store.duels.load(ID),
    lambda store: store.duels.records(),
    lambda store: store.roster.ledger(),
    lambda store: store.duels.deleted(),
    lambda store: store.roster.save(Character("Cy")),
    lambda store: store.settings.change(gm="Mira"),
    lambda store: store.backups.make_if_due(NOW),
    lambda store: store.backups.save_to(store.folder.path.parent / "all.zip"),
    lambda store: store.backups.restore(store.folder.path.parent / "good.zip"),
]


@pytest.mark.parametrize("act", GONE)
def test_a_folder_that_is_gone_is_said_to_be_and_is_not_made_again(tmp_path, store, act):
    store.backups.save_to(tmp_path / "good.zip")
    unplug(store, tmp_path / "moved")
    with pytest.raises(FolderGoneError, match="is gone"):
        act(store)
    assert sorted(os.listdir(tmp_path)) == ["good.zip", "moved"]  # noqa: PTH208
    (tmp_path / "moved").rename(store.folder.path)
    act(store)


def test_a_folder_that_goes_in_mid_backup_leaves_no_backup(tmp_path, store):
    store.duels.save(bout("b"))
    with pytest.raises(FolderGoneError):
        store.backups.save_to(tmp_path / "all.zip", lambda done, _: done == 1 and unplug(store, tmp_path / "moved"))
    assert [path.name for path in tmp_path.iterdir()] == ["moved"]


def test_a_folder_that_comes_back_as_a_copy_is_locked_and_read_again(tmp_path, store):
    store.duels.records()
    unplug(store, tmp_path / "moved")
    shutil.copytree(tmp_path / "moved", store.folder.path)
    with DataStore.open(store.folder.path) as other:
        other.duels.save(bout("b"))
        with pytest.raises(InUseError):
            store.duels.save(bout("c"))
    store.duels.save(bout("c"))
    assert totals(store) == (310, 320)
    with pytest.raises(InUseError):
        DataStore.open(store.folder.path)


def test_an_empty_subfolder_that_a_sync_program_dropped_is_made_again(store):
    (store.folder.path / "books" / "deleted").rmdir()
    store.duels.delete(ID)
    assert len(store.duels.deleted()) == 1


def test_the_store_follows_its_folder_or_goes_on_in_a_new_one(tmp_path, store):
    store.settings.change(gm="Mira")
    before = state_of(store)
    unplug(store, tmp_path / "moved")
    store.move_to(tmp_path / "new")
    assert (store.settings.current.gm, list(store.roster.characters), store.duels.records()) == (
        "Mira",
        ["jon", "sally"],
        [],
    )
    store.move_to(tmp_path / "moved")
    assert state_of(store) == before
    DataStore.open(tmp_path / "new").close()
    with pytest.raises(InUseError):
        DataStore.open(tmp_path / "moved")


def test_the_folder_that_the_gm_chose_is_opened_only_while_the_usual_one_is_gone(tmp_path, store, monkeypatch):
    monkeypatch.setenv("DUELSHEET_DATA", str(usual := tmp_path / "stick"))
    location.remember([usual, tmp_path / "unplugged too", store.folder.path])
    assert location.data_folder() == store.folder.path
    location.remember([tmp_path / "unplugged too"])
    with pytest.raises(FolderGoneError, match="unplugged too"):
        DataStore.open()
    DataStore.open(usual).close()
    assert location.data_folder() == usual


def test_the_gm_may_pick_the_data_folder_or_the_one_above_or_below_it(tmp_path, store):
    assert {location.data_folder_at(path) for path in (tmp_path, store.folder.path, store.folder.path / "books")} == {
        store.folder.path
    }
    with pytest.raises(MalformedError, match="not a Duel Sheet data folder"):
        location.data_folder_at(store.folder.path / "books" / "duels")


def test_a_file_that_is_seen_under_a_second_name_is_no_copy_of_itself(store):
    for link, target in {"Duels": "duels", "Roster.json": "roster.json"}.items():
        path = store.folder.path / "books" / link
        if not path.exists():  # it does on a disk that ignores case
            path.symlink_to(target)
    assert store.conflict_copies.paths() == []


def test_a_stale_copy_of_a_deleted_duel_does_not_pass_for_the_one_that_was_deleted(tmp_path, store):
    store.duels.delete(ID)
    store.duels.deleted()
    store.conflict_copies.settle_duel(tmp_path / "copy", bout(ID, JON_YIELDS))
    assert [duel.result.winner for duel in store.duels.deleted()] == [0, 1]
    store.duels.restore(ID)
    assert totals(store) == (110, 120)


def test_the_store_closes_though_its_folder_came_back_in_use(tmp_path, store):
    shutil.copytree(unplug(store, tmp_path / "away"), store.folder.path)
    with DataStore.open(store.folder.path) as other:
        with pytest.raises(InUseError):
            store.folder.check()
        store.close()
        assert totals(other) == (110, 120)


@pytest.mark.parametrize(("deleted_here", "deleted_there"), [(True, False), (False, True), (True, True)])
def test_taking_a_roster_takes_the_ledger_entries_of_one_who_is_deleted(tmp_path, store, deleted_here, deleted_there):
    paid = replace(JON, entries=(LedgerEntry(NOW, "Quest", 70),))
    other = Roster((SALLY,), (Deleted(paid, NOW),), ()) if deleted_there else Roster((paid, SALLY), (), ())
    if deleted_here:
        store.roster.delete(JON.id)
    store.conflict_copies.settle_roster(tmp_path / "copy", other, take=True)
    deleted = [character for character, _ in store.roster.deleted()]
    assert (store.roster.characters.get(JON.id), deleted) == ((None, [paid]) if deleted_here else (paid, []))


def test_taking_a_roster_takes_the_duels_that_were_noted_as_a_characters(tmp_path, store):
    store.duels.save(bout("b", fighters=[{"name": "Jack", "registered": False}, {"name": "X", "registered": False}]))
    other = Roster((JON, SALLY), (), (Claim(JON.id, ("jack", ""), ("b",)),))
    store.conflict_copies.settle_roster(tmp_path / "copy", other, take=True)
    assert store.roster.characters_in(store.duels.load("b")) == (JON.id, "")


def test_a_duel_written_in_the_same_tick_as_the_index_is_read_again(store):
    store.duels.records()
    store.close()
    path, index = (store.folder.path / "books" / name for name in (f"duels/{ID}.duel.json", "index.json"))
    tick = (path.stat().st_mtime_ns,) * 2
    path.write_bytes(path.read_bytes().replace(b"Mira", b"Nora"))
    for each in (path, index):
        os.utime(each, ns=tick)
    assert [duel.gm for duel in DataStore.open(store.folder.path, write=False).duels.records()] == ["Nora"]
