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
from tests.books import JON, JON_YIELDS, SALLY, bout, club, posix_only, state_of, totals
from tests.characters import edited, vega
from tests.duels import NOW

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
def books(tmp_path):
    with club(tmp_path / "data") as opened:
        opened.duels.save(bout(ID))
        yield opened


def put_files(books, files):
    for name, content in files.items():
        path = books.folder.path / "books" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def found(books, names):
    paths = {name: books.folder.path / "books" / name for name in names}
    return {name: path.read_bytes() for name, path in paths.items() if path.exists()}


@pytest.mark.parametrize("form", CONFLICT_NAMES)
def test_a_conflict_copy_is_found_whatever_it_is_called(books, form):
    names = ["duels/" + form.format(f"{ID}.duel"), form.format("roster"), form.format("house-rules")]
    put_files(books, dict.fromkeys(names, b""))
    assert set(books.conflict_copies.paths()) == {books.folder.path / "books" / name for name in names}
    assert (totals(books), books.duels.unreadable) == ((110, 120), [])


def test_a_doubled_folder_is_found_and_a_systems_own_files_are_not(books):
    litter = ["duels/desktop.ini", "duels/.DS_Store", f"duels/._{ID}.duel.json", "roster.json.tmp", "~roster.json"]
    put_files(books, dict.fromkeys([*litter, f"duels 2/{ID}.duel.json"], b""))
    assert [path.parent.name for path in books.conflict_copies.paths()] == ["duels 2"]


def test_a_conflict_copy_of_a_deleted_duel_pays_nothing(books):
    books.duels.delete(ID)
    put_files(books, {"duels/copy.json": encode_duel(bout(ID, JON_YIELDS))})
    [path] = books.conflict_copies.paths()
    assert books.conflict_copies.settle_duel(path, books.conflict_copies.read(path)) == "kept"
    assert (totals(books), len(books.duels.deleted()), books.conflict_copies.paths()) == ((10, 20), 2, [])


@pytest.fixture
def other_roster(tmp_path, books):
    """Here Jon was paid for a quest and Ash was added. There he was fined and gained HP, and Bryn was added."""
    with club(tmp_path / "laptop") as laptop:
        laptop.roster.save(edited(JON, hp=150, entries=(LedgerEntry(NOW, "Fine", 0, -5),)), Character("Bryn"))
        laptop.roster.save(Character("Gone", "gone"))
        laptop.roster.delete("gone")
    books.roster.save(replace(JON, entries=(LedgerEntry(NOW, "Quest", 0, 50),)), Character("Ash"))
    books.roster.delete(SALLY.id)
    return (tmp_path / "laptop" / "books" / "roster.json").read_bytes()


@pytest.mark.parametrize(
    ("take", "names", "jon"), [(True, ["Jon", "Ash", "Bryn"], (150, 165)), (False, ["Jon", "Ash"], (100, 170))]
)
def test_settling_two_rosters_loses_nobody_and_the_other_can_be_imported(books, other_roster, take, names, jon):
    put_files(books, {"roster (1).json": other_roster})
    [path] = books.conflict_copies.paths()
    kept = books.conflict_copies.settle_roster(path, books.conflict_copies.read(path), take=take)
    assert [character.name for character in books.roster.characters.values()] == names
    assert (vega(books.roster.characters["jon"]).hp, totals(books, books.roster.characters["jon"])[1]) == jon
    assert ([character.name for character, _ in books.roster.deleted()], books.conflict_copies.paths()) == (
        ["Sally", "Gone"],
        [],
    )
    books.roster.save(*plan_import(kept.read_bytes(), books.roster.characters).characters)
    assert vega(books.roster.characters["jon"]).hp == (100 if take else 150)


def test_a_roster_that_was_replaced_from_outside_is_not_overwritten_in_silence(books, other_roster):
    put_files(books, {"roster.json": other_roster})
    books.roster.save(Character("Cy"))
    assert [path.read_bytes() for path in books.conflict_copies.paths()] == [other_roster]
    books.roster.save(Character("Di"))
    assert len(books.conflict_copies.paths()) == 1


def test_a_roster_that_was_only_touched_is_no_conflict(books):
    (books.folder.path / "books" / "roster.json").touch()
    books.roster.save(Character("Cy"))
    assert books.conflict_copies.paths() == []


@pytest.mark.parametrize("take", [True, False])
def test_of_two_sets_of_house_rules_the_other_can_be_imported(tmp_path, books, take):
    with DataStore.open(tmp_path / "laptop") as laptop:
        laptop.house_rules.save(HOUSE)
    shutil.copy(tmp_path / "laptop" / "books" / "house-rules.json", books.folder.path / "books" / "house-rules 2.json")
    [path] = books.conflict_copies.paths()
    kept = books.conflict_copies.settle_house_rules(path, books.conflict_copies.read(path), take=take)
    assert (books.house_rules.current, read_house_rules(kept.read_bytes())) == (HOUSE, HouseRules())[
        :: 1 if take else -1
    ]


def test_house_rules_for_an_unknown_game_are_kept_through_a_save_and_a_backup(tmp_path):
    path = tmp_path / "books" / "house-rules.json"
    with DataStore.open(tmp_path) as books:
        books.house_rules.save(HOUSE)
    document = json.loads(path.read_bytes())
    document["house_rules"]["1"]["rulings"]["joust"] = {"lances": [1, True]}
    document["house_rules"]["1"]["rewards"]["chess"] = {"": {"stalemate": [5, 5]}}
    path.write_text(json.dumps(document), encoding="utf-8")
    with DataStore.open(tmp_path) as books:
        assert (books.house_rules.current, books.house_rules.unknown_games) == (HOUSE, ["joust", "chess"])
        books.house_rules.save(HouseRules())
        books.backups.restore(books.backups.make_if_due(NOW))
    saved = json.loads(path.read_bytes())["house_rules"]["1"]
    assert (saved["rulings"], saved["rewards"]) == (
        {"joust": {"lances": [1, True]}},
        {"chess": {"": {"stalemate": [5, 5]}}},
    )


@pytest.mark.parametrize("automatic", [True, False])
def test_a_backup_holds_every_file_whatever_it_is(tmp_path, books, automatic):
    put_files(books, ODD_FILES)
    backup = (
        books.backups.make_if_due(NOW)
        if automatic
        else books.backups.save_to(tmp_path / "all.zip") or tmp_path / "all.zip"
    )
    assert holdings_of(backup) == Holdings(duels=1, deleted_duels=0, characters=2, other_files=len(ODD_FILES))
    with DataStore.open(tmp_path / "elsewhere") as other:
        other.backups.restore(backup)
        assert (found(other, ODD_FILES), state_of(other)) == (ODD_FILES, state_of(books))


def test_a_new_kind_of_file_makes_a_backup_due(books):
    books.backups.make_if_due(NOW)
    put_files(books, {"tournaments/cup.json": b"{}"})
    assert books.backups.make_if_due(NOW + HOUR)


def test_a_restore_saves_every_file_before_it_takes_it_away(books):
    backup = books.backups.make_if_due(NOW)
    put_files(books, ODD_FILES)
    books.backups.restore(backup)
    assert found(books, ODD_FILES) == {}
    assert sorted(path.name for path in books.folder.path.iterdir()) == ["backups", "books", "lock"]
    books.backups.restore(books.backups.automatic()[0][0])
    assert found(books, ODD_FILES) == ODD_FILES


@posix_only
def test_what_the_backup_before_a_restore_could_not_hold_is_kept_aside(books):
    backup = books.backups.make_if_due(NOW)
    unsaved = {"roster.json": b"from the laptop", "back\\slash": b"odd", "backup.json": b"mine"}
    put_files(books, unsaved)

    def sync_meanwhile(done, total):
        if 0.5 < done / total <= 0.75:
            put_files(books, {"duels/late.json": b"late"})

    books.backups.restore(backup, sync_meanwhile)
    kept = {path.read_bytes() for path in (books.folder.path / "damaged").rglob("*") if path.is_file()}
    assert kept >= {*unsaved.values(), b"late"}


def test_backups_keep_their_true_order_and_go_on_when_the_clock_is_set_back(books):
    made = []
    for room, hours in enumerate([0, 1, -24 * 400, -24 * 400 + 1, -24 * 400 + 0.9, -24 * 800, -24 * 800 + 1, 2]):
        books.duels.save(bout(ID, room=str(room)))
        made.insert(0, books.backups.make_if_due(NOW + hours * HOUR))
    assert [path for path, _ in books.backups.automatic()][:5] == made[:5]
    books.backups.restore(books.backups.automatic()[0][0])
    assert books.backups.automatic()[0][0].name.endswith("before-restore.zip")


GONE = [
    lambda books: books.duels.save(bout("b")),
    lambda books: books.duels.load(ID),
    lambda books: books.duels.records(),
    lambda books: books.roster.ledger(),
    lambda books: books.duels.deleted(),
    lambda books: books.roster.save(Character("Cy")),
    lambda books: books.settings.change(gm="Mira"),
    lambda books: books.backups.make_if_due(NOW),
    lambda books: books.backups.save_to(books.folder.path.parent / "all.zip"),
    lambda books: books.backups.restore(books.folder.path.parent / "good.zip"),
]


@posix_only
@pytest.mark.parametrize("act", GONE)
def test_a_folder_that_is_gone_is_said_to_be_and_is_not_made_again(tmp_path, books, act):
    books.backups.save_to(tmp_path / "good.zip")
    books.folder.path.rename(tmp_path / "moved")
    with pytest.raises(FolderGoneError, match="is gone"):
        act(books)
    assert sorted(os.listdir(tmp_path)) == ["good.zip", "moved"]  # noqa: PTH208
    (tmp_path / "moved").rename(books.folder.path)
    act(books)


@posix_only
def test_a_folder_that_goes_in_mid_backup_leaves_no_backup(tmp_path, books):
    books.duels.save(bout("b"))
    with pytest.raises(FolderGoneError):
        books.backups.save_to(
            tmp_path / "all.zip", lambda done, _: done == 1 and books.folder.path.rename(tmp_path / "moved")
        )
    assert [path.name for path in tmp_path.iterdir()] == ["moved"]


@posix_only
def test_a_folder_that_comes_back_as_a_copy_is_locked_and_read_again(tmp_path, books):
    books.duels.records()
    books.folder.path.rename(tmp_path / "moved")
    shutil.copytree(tmp_path / "moved", books.folder.path)
    with DataStore.open(books.folder.path) as other:
        other.duels.save(bout("b"))
        with pytest.raises(InUseError):
            books.duels.save(bout("c"))
    books.duels.save(bout("c"))
    assert totals(books) == (310, 320)
    with pytest.raises(InUseError):
        DataStore.open(books.folder.path)


def test_an_empty_subfolder_that_a_sync_program_dropped_is_made_again(books):
    (books.folder.path / "books" / "deleted").rmdir()
    books.duels.delete(ID)
    assert len(books.duels.deleted()) == 1


@posix_only
def test_the_books_follow_their_folder_or_go_on_in_a_new_one(tmp_path, books):
    books.settings.change(gm="Mira")
    before = state_of(books)
    books.folder.path.rename(tmp_path / "moved")
    books.move_to(tmp_path / "new")
    assert (books.settings.current.gm, list(books.roster.characters), books.duels.records()) == (
        "Mira",
        ["jon", "sally"],
        [],
    )
    books.move_to(tmp_path / "moved")
    assert state_of(books) == before
    DataStore.open(tmp_path / "new").close()
    with pytest.raises(InUseError):
        DataStore.open(tmp_path / "moved")


def test_the_folder_that_the_gm_chose_is_opened_only_while_the_usual_one_is_gone(tmp_path, books, monkeypatch):
    monkeypatch.setenv("DUELSHEET_DATA", str(usual := tmp_path / "stick"))
    location.remember([usual, tmp_path / "unplugged too", books.folder.path])
    assert location.data_folder() == books.folder.path
    location.remember([tmp_path / "unplugged too"])
    with pytest.raises(FolderGoneError, match="unplugged too"):
        DataStore.open()
    DataStore.open(usual).close()
    assert location.data_folder() == usual


def test_the_gm_may_pick_the_data_folder_or_the_one_above_or_below_it(tmp_path, books):
    assert {location.data_folder_at(path) for path in (tmp_path, books.folder.path, books.folder.path / "books")} == {
        books.folder.path
    }
    with pytest.raises(MalformedError, match="not a Duel Sheet data folder"):
        location.data_folder_at(books.folder.path / "books" / "duels")


@posix_only
def test_a_file_that_is_seen_under_a_second_name_is_no_copy_of_itself(books):
    for link, target in {"Duels": "duels", "Roster.json": "roster.json"}.items():
        path = books.folder.path / "books" / link
        if not path.exists():  # it does on a disk that ignores case
            path.symlink_to(target)
    assert books.conflict_copies.paths() == []


def test_a_stale_copy_of_a_deleted_duel_does_not_pass_for_the_one_that_was_deleted(tmp_path, books):
    books.duels.delete(ID)
    books.duels.deleted()
    books.conflict_copies.settle_duel(tmp_path / "copy", bout(ID, JON_YIELDS))
    assert [duel.result.winner for duel in books.duels.deleted()] == [0, 1]
    books.duels.restore(ID)
    assert totals(books) == (110, 120)


@posix_only
def test_the_books_close_though_their_folder_came_back_in_use(tmp_path, books):
    shutil.copytree(books.folder.path.rename(tmp_path / "away"), books.folder.path)
    with DataStore.open(books.folder.path) as other:
        with pytest.raises(InUseError):
            books.folder.check()
        books.close()
        assert totals(other) == (110, 120)


@pytest.mark.parametrize(("deleted_here", "deleted_there"), [(True, False), (False, True), (True, True)])
def test_taking_a_roster_takes_the_ledger_entries_of_one_who_is_deleted(tmp_path, books, deleted_here, deleted_there):
    paid = replace(JON, entries=(LedgerEntry(NOW, "Quest", 70),))
    other = Roster((SALLY,), (Deleted(paid, NOW),), ()) if deleted_there else Roster((paid, SALLY), (), ())
    if deleted_here:
        books.roster.delete(JON.id)
    books.conflict_copies.settle_roster(tmp_path / "copy", other, take=True)
    deleted = [character for character, _ in books.roster.deleted()]
    assert (books.roster.characters.get(JON.id), deleted) == ((None, [paid]) if deleted_here else (paid, []))


def test_taking_a_roster_takes_the_duels_that_were_noted_as_a_characters(tmp_path, books):
    books.duels.save(bout("b", fighters=[{"name": "Jack", "registered": False}, {"name": "X", "registered": False}]))
    other = Roster((JON, SALLY), (), (Claim(JON.id, ("jack", ""), ("b",)),))
    books.conflict_copies.settle_roster(tmp_path / "copy", other, take=True)
    assert books.roster.characters_in(books.duels.load("b")) == (JON.id, "")


def test_a_duel_written_in_the_same_tick_as_the_index_is_read_again(books):
    books.duels.records()
    books.close()
    path, index = (books.folder.path / "books" / name for name in (f"duels/{ID}.duel.json", "index.json"))
    tick = (path.stat().st_mtime_ns,) * 2
    path.write_bytes(path.read_bytes().replace(b"Mira", b"Nora"))
    for each in (path, index):
        os.utime(each, ns=tick)
    assert [duel.gm for duel in DataStore.open(books.folder.path, write=False).duels.records()] == ["Nora"]
