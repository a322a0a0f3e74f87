import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from engine.errors import DuelSheetError, NewerVersionError
from engine.storage.data_store import DataStore
from tests.duels import NOW
from tests.mangling import mangled
from tests.stores import JON_YIELDS, bout, club, files_in, state_of, totals

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
DUEL = "duels/905cadb2-753d-5221-a4ef-07aa39402363.duel.json"


@pytest.fixture
def store(tmp_path):
    with club(tmp_path / "data") as opened:
        for duel_id in ("905cadb2-753d-5221-a4ef-07aa39402363", "b", "binned"):
            opened.duels.save(bout(duel_id))
        opened.duels.delete("binned")
        yield opened


def packs(store):
    return set((store.folder.path / "backups" / "packs").iterdir())


def repacked(store, path, change):
    store.backups.save_to(path)
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (entries | change(entries)).items():
            if content is not None:
                archive.writestr(name, content)
    return path


def listing(name, pack=""):
    return json.dumps({"format": "duelsheet-backup", "version": 1, "duels": {name: [[0, 0], pack]}})


def test_one_file_carries_everything_to_another_folder(tmp_path, store):
    store.settings.change(gm="Mira")
    store.backups.save_to(tmp_path / "all.zip")
    steps = []
    with DataStore.open(tmp_path / "elsewhere") as other:
        other.backups.restore(tmp_path / "all.zip", lambda done, total: steps.append(done / total))
        assert state_of(other) == state_of(store)
        other.duels.save(bout("next"))
        assert totals(other) == (310, 320)
    assert steps
    assert steps == sorted(steps)


def test_yesterday_can_be_had_back_and_the_restore_undone(store):
    yesterday, backup = state_of(store), store.backups.make_if_due(NOW)
    store.roster.delete("jon")
    store.duels.save(bout("b", JON_YIELDS))
    store.backups.make_if_due(NOW + DAY)
    today, known = state_of(store), set(store.backups.automatic())
    store.backups.restore(backup)
    assert state_of(store) == yesterday
    [(before_restore, _)] = set(store.backups.automatic()) - known
    store.backups.restore(before_restore)
    assert state_of(store) == today


def test_a_backup_is_due_hourly_if_something_changed_and_copies_only_that(store):
    assert store.backups.make_if_due(NOW)
    first = packs(store)
    assert store.backups.make_if_due(NOW + HOUR) is None
    store.duels.save(bout("new"))
    assert store.backups.make_if_due(NOW + HOUR / 2) is None
    assert store.backups.make_if_due(NOW + HOUR)
    [added] = packs(store) - first
    with zipfile.ZipFile(added) as archive:
        assert len(archive.namelist()) == 1


def test_a_lost_pack_is_made_good_by_the_next_backup(store):
    broken = store.backups.make_if_due(NOW)
    packs(store).pop().unlink()
    with pytest.raises(DuelSheetError, match="packs"):
        store.backups.restore(broken)
    store.backups.restore(store.backups.make_if_due(NOW + HOUR))
    assert totals(store) == (210, 220)


def test_backups_thin_out_with_age_and_each_that_is_kept_is_whole(store):
    ages = [*range(800, 100, -10), *range(100, -1, -1)]
    for age in ages:
        store.duels.save(bout("b", room=str(age)))
        store.backups.make_if_due(NOW - age * DAY)
    kept = {(NOW - made).days: path for path, made in store.backups.automatic()}
    assert {*range(14), 800} <= kept.keys()
    assert 10 <= sum(14 <= age < 90 for age in kept) <= 13
    assert len(kept) < 42
    assert len(packs(store)) <= 2 * len(kept)
    for age, path in kept.items():
        store.backups.restore(path)
        assert (store.duels.load("b").setup.room, totals(store)) == (str(age), (210, 220))


def test_a_roster_that_is_damaged_while_the_app_runs_stays_out_of_the_backup(store):
    (store.folder.path / "books" / "roster.json").write_bytes(b"")
    store.backups.restore(store.backups.make_if_due(NOW))
    assert list(store.roster.characters) == ["jon", "sally"]


def test_backing_up_beside_saves_gives_whole_backups(store):
    with ThreadPoolExecutor(1) as background:
        made = [background.submit(store.backups.make_if_due, NOW + hours * HOUR) for hours in range(10)]
        while not made[-1].done():
            store.duels.save(bout("b"))
    for path in filter(None, (future.result() for future in made)):
        store.backups.restore(path)
        assert (totals(store), store.duels.unreadable) == ((210, 220), [])


def test_a_closed_store_makes_no_backup(store):
    store.close()
    assert (store.backups.make_if_due(NOW), store.backups.automatic()) == (None, [])


def test_a_restore_that_is_cancelled_changes_nothing(tmp_path, store):
    def cancel(done, total):
        raise KeyboardInterrupt

    store.backups.save_to(tmp_path / "all.zip")
    before = files_in(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        store.backups.restore(tmp_path / "all.zip", cancel)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda entries: {"backup.json": None}, "not a Duel Sheet backup"),
        (lambda entries: {"roster.json": None}, "incomplete"),
        (lambda entries: {DUEL: None}, "incomplete"),
        (lambda entries: {"roster.json": b"{"}, "roster.json in the backup"),
        (lambda entries: {"roster.json": entries["roster.json"].replace(b'"hp":100', b'"hp":-1')}, "HP"),
        (lambda entries: {"../outside": b"x"}, "not a Duel Sheet file"),
        (lambda entries: {"backup.json": listing("duels/../../outside")}, "not a Duel Sheet file"),
        (lambda entries: {"backup.json": listing(DUEL, "../other")}, "list of duels"),
        (lambda entries: {DUEL: b" " * (5 * 1024 * 1024 + 1)}, "5 MB"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_changes(tmp_path, store, change, cause):
    path = repacked(store, tmp_path / "bad.zip", change)
    before = files_in(tmp_path)
    with pytest.raises(DuelSheetError, match=cause):
        store.backups.restore(path)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("name", ["backup.json", "roster.json", DUEL])
def test_a_backup_from_a_newer_version_is_refused(tmp_path, store, name):
    def newer(entries):
        return {name: entries[name].replace(b'"version":1', b'"version":9').replace(b'"version": 1', b'"version": 9')}

    with pytest.raises(NewerVersionError):
        store.backups.restore(repacked(store, tmp_path / "newer.zip", newer))
    assert store.backups.automatic() == []


def test_a_mangled_backup_is_refused_or_restores_what_was_saved(tmp_path, store):
    store.backups.save_to(tmp_path / "good.zip")
    good, saved, refused = (tmp_path / "good.zip").read_bytes(), state_of(store), 0
    for seed in range(200):
        (tmp_path / "mangled.zip").write_bytes(mangled(good, seed))
        try:
            store.backups.restore(tmp_path / "mangled.zip")
        except DuelSheetError:
            refused += 1
        assert state_of(store) == saved
    assert refused > 100


def test_a_copy_of_the_whole_folder_is_a_backup_too(tmp_path, store):
    backup, saved = store.backups.make_if_due(NOW), state_of(store)
    store.close()
    shutil.copytree(store.folder.path, tmp_path / "copy", copy_function=shutil.copy)
    with DataStore.open(tmp_path / "copy") as copy:
        assert state_of(copy) == saved
        copy.backups.restore(copy.folder.path / "backups" / backup.name)
        assert state_of(copy) == saved
