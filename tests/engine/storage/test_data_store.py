import json
import shutil
from dataclasses import replace as changed

import pytest
from msgspec.structs import replace
from tinydb import Query, TinyDB

from engine.club.character import Character
from engine.club.house_rules import HouseRules
from engine.duel.duel import Draft
from engine.errors import ConflictError, DamagedError, InUseError, MalformedError, NewerVersionError, StorageError
from engine.formats.duel_file import encode_duel
from engine.rules.entries import Note
from engine.storage.data_store import DataStore
from engine.storage.folder import Data
from engine.storage.schemas import recover
from tests.characters import vega_character
from tests.duels import NOW
from tests.stores import JON, JON_YIELDS, SALLY, bout, club, files_in, full_disk, state_of, totals

HOUSE = HouseRules({"vega": {"tie": "attacker"}}, {"vega": {"lethal": {"win": (7, 8)}}})
FILES = {"settings.json": "settings", "roster.json": "roster", "house-rules.json": "house rules"}


@pytest.fixture
def filled(tmp_path):
    """The state of a closed data folder with something of everything."""
    with club(tmp_path) as store:
        store.settings.change(gm="Мира", nicks={"lx": "Alex"})
        store.house_rules.save(HOUSE)
        store.roster.save(Character("Gone", "gone"))
        store.roster.delete("gone")
        for duel_id in "abc":
            store.duels.save(bout(duel_id))
        store.duels.delete("c")
        return state_of(store)


def stored_files(folder):
    return sorted((folder / "books" / "duels").iterdir())


def test_everything_saved_is_there_at_the_next_start(tmp_path, filled):
    with DataStore.open(tmp_path) as store:
        assert state_of(store) == filled
        assert (store.settings.current.gm, store.house_rules.current, list(store.roster.characters)) == (
            "Мира",
            HOUSE,
            ["jon", "sally"],
        )


def test_the_folder_is_the_one_that_the_environment_names(tmp_path, monkeypatch):
    monkeypatch.setenv("DUELSHEET_DATA", str(tmp_path / "new" / "place"))
    with DataStore.open() as store:
        assert store.folder.path == tmp_path / "new" / "place"


def test_plain_tinydb_reads_the_roster(tmp_path, filled):
    with TinyDB(tmp_path / "books" / "roster.json", encoding="utf-8", access_mode="r") as database:
        assert database.table("characters").get(Query().name == "Jon")["player"] == "Alex"


def test_a_second_writer_is_refused_and_a_reader_writes_nothing(tmp_path, store):
    store.duels.save(bout("a"))
    before = files_in(tmp_path)
    with pytest.raises(InUseError):
        DataStore.open(tmp_path)
    with DataStore.open(tmp_path, write=False) as reader:
        assert totals(reader) == (110, 120)
        for write in (lambda: reader.duels.save(bout("b")), lambda: reader.settings.change(gm="X")):
            with pytest.raises(StorageError, match="not open for writing"):
                write()
    assert files_in(tmp_path) == before


def test_a_reader_does_not_even_make_the_folder(tmp_path):
    with DataStore.open(tmp_path / "absent", write=False) as store:
        assert (store.duels.records(), store.roster.characters, store.backups.automatic()) == ([], {}, [])
    assert not (tmp_path / "absent").exists()


def test_one_bad_character_keeps_all_from_being_saved(store):
    with pytest.raises(MalformedError, match="HP"):
        store.roster.save(Character("Fine"), vega_character("Frail", hp=0))
    assert list(store.roster.characters) == ["jon", "sally"]


@pytest.mark.parametrize("changes", [{"text_percent": "large"}, {"gm": "\ud83d"}], ids=["wrong kind", "half a pair"])
def test_what_could_not_be_read_back_is_never_written(tmp_path, store, changes):
    before = files_in(tmp_path), store.settings.current
    with pytest.raises(MalformedError):
        store.settings.change(**changes)
    assert (files_in(tmp_path), store.settings.current) == before


def test_a_deleted_character_comes_back_with_their_history(store):
    store.duels.save(bout("a"))
    store.roster.delete("jon")
    assert list(store.roster.characters) == ["sally"]
    [(character, _)] = store.roster.deleted()
    store.roster.save(character)
    assert (store.roster.deleted(), totals(store)) == ([], (110, 120))


def test_a_save_raises_the_revision_keeps_the_desk_and_writes_one_file(tmp_path, store):
    first = store.duels.save(bout("a", ()))
    store.duels.records()
    before = files_in(tmp_path)
    second = store.duels.save(changed(first, draft=Draft(typing=("1", ""))))
    assert (first.revision, second.revision, store.duels.load("a").draft) == (1, 2, second.draft)
    assert [path for path, file in files_in(tmp_path).items() if before.get(path) != file] == stored_files(tmp_path)


def test_no_id_leaves_the_folder_or_collides_where_case_is_ignored(tmp_path, store):
    uuid = "905cadb2-753d-5221-a4ef-07aa39402363"
    ids = ["../../out", "a/b", "a\\b", "CON", "a", "A", "a ", ".", "\0", "龍" * 80, uuid, uuid.upper(), f"{uuid}\n"]
    for duel_id in ids:
        store.duels.import_duel(bout(duel_id))
    assert [store.duels.load(duel_id).id for duel_id in ids] == ids
    assert len({path.name.casefold() for path in stored_files(tmp_path)}) == len(ids)


def test_records_are_newest_first_whatever_the_offsets(store):
    times = {"none": None, "east": "2026-03-15T01:00+12:00", "west": "2026-03-14T10:00-08:00", "bare": "1900-01-01"}
    for duel_id, started in times.items():
        store.duels.save(bout(duel_id, started=started))
    assert [(duel.id, str(duel.day)) for duel in store.duels.records()] == [
        ("west", "2026-03-14"),
        ("east", "2026-03-15"),
        ("bare", "1900-01-01"),
        ("none", "None"),
    ]


def test_importing_the_same_content_changes_nothing(tmp_path, store):
    assert store.duels.import_duel(bout("a")) == "added"
    before = files_in(tmp_path)
    assert store.duels.import_duel(bout("a", revision=9)) == "same"
    assert files_in(tmp_path) == before


def test_other_content_under_a_known_id_is_asked_about_and_the_loser_is_recoverable(store):
    store.duels.import_duel(bout("a"))
    with pytest.raises(ConflictError) as conflict:
        store.duels.import_duel(bout("a", JON_YIELDS))
    assert conflict.value.stored.result.winner == 0
    assert (store.duels.import_duel(bout("a", JON_YIELDS), replace=False), totals(store)) == ("kept", (110, 120))
    assert (store.duels.import_duel(bout("a", JON_YIELDS), replace=True), totals(store)) == ("replaced", (35, 45))
    store.duels.restore("a")
    assert (len(store.duels.records()), totals(store)) == (1, (110, 120))
    assert [duel.result.winner for duel in store.duels.deleted()] == [1]


def test_an_import_brings_neither_another_folders_links_nor_its_desk(store):
    store.duels.import_duel(changed(bout("a"), characters=("sally", "jon"), draft=Draft(note="mine")))
    assert (store.duels.load("a").characters, store.duels.load("a").draft.trimmed()) == (("jon", "sally"), Draft())


@pytest.mark.parametrize("entries", [bout("a").log, (*bout("a").log, Note("later"))], ids=["same", "changed"])
def test_importing_a_deleted_duel_counts_once(store, entries):
    store.duels.import_duel(bout("a"))
    store.duels.delete("a")
    assert (store.duels.has("a"), totals(store)) == (False, (10, 20))
    assert store.duels.import_duel(bout("a", entries)) == "added"
    for duel in store.duels.deleted():
        store.duels.restore(duel.id)
    assert (len(store.duels.records()), totals(store)) == (1, (110, 120))


def test_a_duel_that_is_not_there_is_named(store):
    for act in (store.duels.load, store.duels.delete, store.duels.restore):
        with pytest.raises(StorageError, match="nothing"):
            act("nothing")


def test_only_duels_that_changed_behind_the_index_are_read_again(tmp_path, filled):
    index = tmp_path / "books" / "index.json"
    with DataStore.open(tmp_path) as store:
        store.duels.save(bout("b", JON_YIELDS))
    index.touch()
    read = []
    with DataStore.open(tmp_path) as store:
        store.duels.records(lambda done, total: read.append((done, total)))
        assert (read, totals(store)) == ([(1, 1)], (135, 145))


def test_another_releases_index_is_not_trusted(tmp_path, filled, monkeypatch):
    monkeypatch.setattr("engine.storage.index.__version__", "99.0")
    read = []
    DataStore.open(tmp_path, write=False).duels.records(lambda done, total: read.append(done))
    assert read == [1, 2]


@pytest.mark.parametrize("content", [None, b"", b"{", b"[]", b'{"about": {"1": 5}}'])
def test_a_lost_or_damaged_index_is_rebuilt(tmp_path, filled, content):
    index = tmp_path / "books" / "index.json"
    index.unlink() if content is None else index.write_bytes(content)
    with DataStore.open(tmp_path) as store:
        assert state_of(store) == filled
    assert json.loads(index.read_bytes())["about"]["1"]["version"] == 1


def test_a_bad_duel_file_hides_no_other_and_a_good_copy_mends_it(tmp_path, filled):
    bad = stored_files(tmp_path)[0]
    duel_id = json.loads(bad.read_bytes())["id"]
    bad.write_bytes(b'{"format": ')
    with DataStore.open(tmp_path) as store:
        assert (len(store.duels.records()), [path for path, _ in store.duels.unreadable]) == (1, [bad])
        assert store.duels.import_duel(bout(duel_id)) == "added"
        assert (len(store.duels.records()), store.duels.unreadable) == (2, [])
    assert [path.read_bytes() for path in (tmp_path / "damaged").iterdir()] == [b'{"format": ']


def test_a_stray_copy_of_a_duel_pays_nothing(tmp_path, filled):
    original = stored_files(tmp_path)[0]
    shutil.copy(original, original.with_name("conflicted copy.duel.json"))
    with DataStore.open(tmp_path) as store:
        assert (totals(store), len(store.conflict_copies.paths())) == ((210, 220), 1)


def test_a_stored_duel_from_a_newer_version_is_not_replaced(tmp_path, store):
    store.duels.import_duel(bout("a"))
    [path] = stored_files(tmp_path)
    path.write_bytes(newer := encode_duel(bout("a")).replace(b'"version": 1', b'"version": 3'))
    with pytest.raises(NewerVersionError):
        store.duels.import_duel(bout("a", JON_YIELDS), replace=True)
    assert path.read_bytes() == newer


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", [b"", b"{}", b'{"about": {"1": {"for', b"\0" * 99])
def test_a_damaged_file_is_kept_aside_and_the_last_save_comes_back(tmp_path, filled, name, damage):
    path = tmp_path / "books" / name
    path.write_bytes(damage)
    with pytest.raises(DamagedError) as found:
        DataStore.open(tmp_path)
    assert (found.value.path, found.value.what, path.read_bytes()) == (path, FILES[name], damage)
    assert found.value.last_good is not None
    assert recover(found.value, use_last_good=True).read_bytes() == damage
    with DataStore.open(tmp_path) as store:
        assert state_of(store) == filled


def test_a_missing_roster_is_not_taken_for_an_empty_one(tmp_path, filled):
    (tmp_path / "books" / "roster.json").unlink()
    with pytest.raises(DamagedError, match="missing") as found:
        DataStore.open(tmp_path)
    recover(found.value, use_last_good=True)
    with DataStore.open(tmp_path) as store:
        assert state_of(store) == filled


def test_starting_afresh_keeps_the_damaged_file_and_its_spare(tmp_path, filled):
    (tmp_path / "books" / "roster.json").write_bytes(b"x")
    with pytest.raises(DamagedError) as found:
        DataStore.open(tmp_path)
    recover(found.value, use_last_good=False)
    with DataStore.open(tmp_path) as store:
        assert (store.roster.characters, len(store.duels.records())) == ({}, 2)
        store.roster.save(replace(SALLY, name="New"))
    kept = sorted(path.read_bytes() for path in (tmp_path / "damaged").iterdir())
    assert kept[0] == b"x"
    assert JON.name.encode() in kept[1]


@pytest.mark.parametrize("name", FILES)
def test_newer_data_is_refused_untouched_even_beside_damage(tmp_path, filled, name):
    for other in FILES:
        path = tmp_path / "books" / other
        path.write_bytes(path.read_bytes().replace(b'"version":1', b'"version":9') if other == name else b"")
    before = files_in(tmp_path)
    with pytest.raises(NewerVersionError, match="newer Duel Sheet"):
        DataStore.open(tmp_path)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("write", "data", "replaced"),
    [
        (lambda store: store.settings.change(gm="Mira"), Data.SETTINGS, set()),
        (lambda store: store.house_rules.save(HOUSE), Data.HOUSE_RULES, set()),
        (lambda store: store.roster.save(Character("Cy")), Data.ROSTER, set()),
        (lambda store: store.roster.delete("jon"), Data.ROSTER, set()),
        (lambda store: store.duels.save(bout("a", ())), Data.DUELS, set()),
        (lambda store: store.duels.delete("a"), Data.DUELS, {"a"}),
        (lambda store: store.duels.import_duel(bout("a", JON_YIELDS), replace=True), Data.DUELS, {"a"}),
        (lambda store: store.duels.import_duel(bout("a", JON_YIELDS), replace=False), Data.DUELS, set()),
        (lambda store: store.backups.restore(store.backups.make_if_due(NOW)), Data.ALL, set()),
    ],
)
def test_every_write_reports_once_what_it_changed(store, write, data, replaced):
    store.duels.save(bout("a"))
    store.folder.listeners.append((heard := []).append)
    write(store)
    assert [(changes.data, changes.replaced_duels) for changes in heard] == [(data, replaced)]


def test_a_write_that_changes_nothing_or_is_refused_is_not_reported_and_a_batch_is_once(store):
    store.folder.listeners.append((heard := []).append)
    store.roster.save(JON)
    store.settings.change(gm="")
    with pytest.raises(MalformedError), store.folder.batch():
        store.roster.delete("jon")
        store.duels.save(bout("a"))
        assert heard == []
        store.settings.change(text_percent="large")
    assert [changes.data for changes in heard] == [Data.ROSTER | Data.DUELS]


def test_what_stock_tinydb_adds_is_read_and_what_is_not_known_survives_a_save(tmp_path, filled):
    def stock(name):
        return TinyDB(tmp_path / "books" / name, encoding="utf-8")

    with stock("roster.json") as roster, stock("settings.json") as settings:
        roster.table("characters").update({"motto": "Onward", "player": "Kim"}, Query().id == "jon")
        roster.table("guilds").insert({"name": "Slayers"})
        settings.table("settings").update({"volume": 11})
    with DataStore.open(tmp_path) as store:
        assert store.roster.characters["jon"].player == "Kim"
        store.roster.save(replace(JON, player=""))
        store.settings.change(gm="Other")
    with stock("roster.json") as roster, stock("settings.json") as settings:
        jon = roster.table("characters").get(Query().id == "jon")
        assert (jon["motto"], "player" in jon, len(roster.table("guilds"))) == ("Onward", False, 1)
        assert settings.table("settings").get(Query().gm == "Other")["volume"] == 11


def test_a_failed_write_does_not_let_one_deleted_character_overwrite_another(tmp_path, store):
    store.roster.save(*(Character(name, name) for name in "ABCD"))
    for name in "ABC":
        store.roster.delete(name)
    store.roster.save(Character("A", "A"))
    store.roster.save_history(store.roster.current.deleted, store.roster.current.claims)
    with full_disk(), pytest.raises(StorageError):
        store.roster.save(Character("D", "D", level=2))
    store.roster.delete("D")
    with TinyDB(tmp_path / "books" / "roster.json", encoding="utf-8", access_mode="r") as database:
        assert [each["character"]["name"] for each in database.table("deleted")] == ["D", "C", "B"]


def test_a_character_that_stock_tinydb_added_without_an_id_can_be_edited_and_deleted(tmp_path, store):
    store.close()
    with TinyDB(tmp_path / "books" / "roster.json", encoding="utf-8") as database:
        database.table("characters").insert_multiple([{"name": "Edited"}, {"name": "Deleted"}])
    with DataStore.open(tmp_path) as opened:
        *_, edited, deleted = opened.roster.characters.values()
        opened.roster.save(replace(edited, level=9))
        opened.roster.delete(deleted.id)
    roster = DataStore.open(tmp_path, write=False).roster
    assert list(roster.characters.values())[-1] == replace(edited, level=9)
    assert [character for character, _ in roster.deleted()] == [deleted]
