import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from engine.errors import DuelSheetError, NewerVersionError
from engine.storage.data_store import DataStore
from tests.books import JON_YIELDS, bout, club, files_in, state_of, totals
from tests.duels import NOW
from tests.mangling import mangled

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
DUEL = "duels/905cadb2-753d-5221-a4ef-07aa39402363.duel.json"


@pytest.fixture
def books(tmp_path):
    with club(tmp_path / "data") as opened:
        for duel_id in ("905cadb2-753d-5221-a4ef-07aa39402363", "b", "binned"):
            opened.duels.save(bout(duel_id))
        opened.duels.delete("binned")
        yield opened


def packs(books):
    return set((books.folder.path / "backups" / "packs").iterdir())


def repacked(books, path, change):
    books.backups.save_to(path)
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (entries | change(entries)).items():
            if content is not None:
                archive.writestr(name, content)
    return path


def listing(name, pack=""):
    return json.dumps({"format": "duelsheet-backup", "version": 1, "duels": {name: [[0, 0], pack]}})


def test_one_file_carries_everything_to_another_folder(tmp_path, books):
    books.settings.change(gm="Mira")
    books.backups.save_to(tmp_path / "all.zip")
    steps = []
    with DataStore.open(tmp_path / "elsewhere") as other:
        other.backups.restore(tmp_path / "all.zip", lambda done, total: steps.append(done / total))
        assert state_of(other) == state_of(books)
        other.duels.save(bout("next"))
        assert totals(other) == (310, 320)
    assert steps
    assert steps == sorted(steps)


def test_yesterday_can_be_had_back_and_the_restore_undone(books):
    yesterday, backup = state_of(books), books.backups.make_if_due(NOW)
    books.roster.delete("jon")
    books.duels.save(bout("b", JON_YIELDS))
    books.backups.make_if_due(NOW + DAY)
    today, known = state_of(books), set(books.backups.automatic())
    books.backups.restore(backup)
    assert state_of(books) == yesterday
    [(before_restore, _)] = set(books.backups.automatic()) - known
    books.backups.restore(before_restore)
    assert state_of(books) == today


def test_a_backup_is_due_hourly_if_something_changed_and_copies_only_that(books):
    assert books.backups.make_if_due(NOW)
    first = packs(books)
    assert books.backups.make_if_due(NOW + HOUR) is None
    books.duels.save(bout("new"))
    assert books.backups.make_if_due(NOW + HOUR / 2) is None
    assert books.backups.make_if_due(NOW + HOUR)
    [added] = packs(books) - first
    with zipfile.ZipFile(added) as archive:
        assert len(archive.namelist()) == 1


def test_a_lost_pack_is_made_good_by_the_next_backup(books):
    broken = books.backups.make_if_due(NOW)
    packs(books).pop().unlink()
    with pytest.raises(DuelSheetError, match="packs"):
        books.backups.restore(broken)
    books.backups.restore(books.backups.make_if_due(NOW + HOUR))
    assert totals(books) == (210, 220)


def test_backups_thin_out_with_age_and_each_that_is_kept_is_whole(books):
    ages = [*range(800, 100, -10), *range(100, -1, -1)]
    for age in ages:
        books.duels.save(bout("b", room=str(age)))
        books.backups.make_if_due(NOW - age * DAY)
    kept = {(NOW - made).days: path for path, made in books.backups.automatic()}
    assert {*range(14), 800} <= kept.keys()
    assert 10 <= sum(14 <= age < 90 for age in kept) <= 13
    assert len(kept) < 42
    assert len(packs(books)) <= 2 * len(kept)
    for age, path in kept.items():
        books.backups.restore(path)
        assert (books.duels.load("b").setup.room, totals(books)) == (str(age), (210, 220))


def test_a_roster_that_is_damaged_while_the_app_runs_stays_out_of_the_backup(books):
    (books.folder.path / "books" / "roster.json").write_bytes(b"")
    books.backups.restore(books.backups.make_if_due(NOW))
    assert list(books.roster.characters) == ["jon", "sally"]


def test_backing_up_beside_saves_gives_whole_backups(books):
    with ThreadPoolExecutor(1) as background:
        made = [background.submit(books.backups.make_if_due, NOW + hours * HOUR) for hours in range(10)]
        while not made[-1].done():
            books.duels.save(bout("b"))
    for path in filter(None, (future.result() for future in made)):
        books.backups.restore(path)
        assert (totals(books), books.duels.unreadable) == ((210, 220), [])


def test_closed_books_make_no_backup(books):
    books.close()
    assert (books.backups.make_if_due(NOW), books.backups.automatic()) == (None, [])


def test_a_restore_that_is_cancelled_changes_nothing(tmp_path, books):
    def cancel(done, total):
        raise KeyboardInterrupt

    books.backups.save_to(tmp_path / "all.zip")
    before = files_in(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        books.backups.restore(tmp_path / "all.zip", cancel)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda entries: {"backup.json": None}, "not a Duel Sheet backup"),
        (lambda entries: {"roster.json": None}, "incomplete"),
        (lambda entries: {DUEL: None}, "incomplete"),
        (lambda entries: {"roster.json": b"{"}, "roster.json in the backup"),
        (lambda entries: {"roster.json": entries["roster.json"].replace(b'"hp":100', b'"hp":-1')}, "HP"),
        (lambda entries: {"../outside": b"x"}, "none of Duel Sheet's files"),
        (lambda entries: {"backup.json": listing("duels/../../outside")}, "none of Duel Sheet's files"),
        (lambda entries: {"backup.json": listing(DUEL, "../other")}, "list of duels"),
        (lambda entries: {DUEL: b" " * (5 * 1024 * 1024 + 1)}, "5 MB"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_changes(tmp_path, books, change, cause):
    path = repacked(books, tmp_path / "bad.zip", change)
    before = files_in(tmp_path)
    with pytest.raises(DuelSheetError, match=cause):
        books.backups.restore(path)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("name", ["backup.json", "roster.json", DUEL])
def test_a_backup_from_a_newer_version_is_refused(tmp_path, books, name):
    def newer(entries):
        return {name: entries[name].replace(b'"version":1', b'"version":9').replace(b'"version": 1', b'"version": 9')}

    with pytest.raises(NewerVersionError):
        books.backups.restore(repacked(books, tmp_path / "newer.zip", newer))
    assert books.backups.automatic() == []


def test_a_mangled_backup_is_refused_or_restores_what_was_saved(tmp_path, books):
    books.backups.save_to(tmp_path / "good.zip")
    good, saved, refused = (tmp_path / "good.zip").read_bytes(), state_of(books), 0
    for seed in range(200):
        (tmp_path / "mangled.zip").write_bytes(mangled(good, seed))
        try:
            books.backups.restore(tmp_path / "mangled.zip")
        except DuelSheetError:
            refused += 1
        assert state_of(books) == saved
    assert refused > 100


def test_a_copy_of_the_whole_folder_is_a_backup_too(tmp_path, books):
    backup, saved = books.backups.make_if_due(NOW), state_of(books)
    books.close()
    shutil.copytree(books.folder.path, tmp_path / "copy", copy_function=shutil.copy)
    with DataStore.open(tmp_path / "copy") as copy:
        assert state_of(copy) == saved
        copy.backups.restore(copy.folder.path / "backups" / backup.name)
        assert state_of(copy) == saved
