"""What backing up and restoring may delete, and what they may lean on."""

import os
import shutil
from datetime import timedelta

import pytest

from engine.errors import StorageError
from engine.storage import restoring
from engine.storage.automatic_backups import made_before_restore
from tests.duels import NOW
from tests.stores import JON_YIELDS, bout, club, state_of

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def store(tmp_path):
    with club(tmp_path / "data") as opened:
        opened.duels.save(bout("a"))
        yield opened


def back_up_a_change(store, at):
    store.duels.save(bout("a", room=at.isoformat()))
    return store.backups.make_if_due(at)


def listed(store):
    return [path for path, _ in reversed(store.backups.automatic())]


def refuse(*_):
    raise PermissionError


def packs(store):
    return set((store.folder.path / "backups" / "packs").iterdir())


def test_the_last_five_are_kept_however_close_together(store):
    made = [back_up_a_change(store, NOW + hours * HOUR) for hours in range(7)]
    made.append(back_up_a_change(store, NOW + 800 * DAY))
    assert (listed(store), len(packs(store))) == ([made[0], *made[-5:]], 6)


def test_no_pack_is_pruned_while_a_backup_cannot_be_read(store):
    first, then = back_up_a_change(store, NOW), state_of(store)
    whole = first.read_bytes()
    first.write_bytes(b"still being fetched")
    for hours in range(1, 7):
        back_up_a_change(store, NOW + hours * HOUR)
    back_up_a_change(store, NOW + 800 * DAY)
    assert (len(listed(store)), len(packs(store))) == (6, 8)
    first.write_bytes(whole)
    store.backups.restore(first)
    assert state_of(store) == then


@pytest.mark.parametrize(("days", "kept"), [(60, 3), (800, 1)])
def test_backups_made_before_a_restore_are_spared_for_a_while(tmp_path, store, days, kept):
    store.backups.save_to(tmp_path / "all.zip")
    for _ in range(3):
        store.backups.restore(tmp_path / "all.zip")
    now = store.backups.automatic()[0][1] + days * DAY
    for hours in range(5):
        back_up_a_change(store, now + hours * HOUR)
    assert sum(map(made_before_restore, listed(store))) == kept


def test_a_new_month_leans_on_no_earlier_pack(store):
    store.backups.make_if_due(NOW)
    [old] = packs(store)
    store.duels.save(bout("b"))
    backup, then = store.backups.make_if_due(NOW + 31 * DAY), state_of(store)
    old.write_bytes(b"spoilt")
    store.backups.restore(backup)
    assert state_of(store) == then


def test_a_backup_does_not_lean_on_the_one_made_before_a_restore(tmp_path, store):
    store.backups.save_to(tmp_path / "all.zip")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(restoring, "rename", refuse)
        with pytest.raises(StorageError):
            store.backups.restore(tmp_path / "all.zip")
    [(_, made)] = store.backups.automatic()
    store.duels.save(bout("b"))
    backup, then = store.backups.make_if_due(made - timedelta(microseconds=1)), state_of(store)
    store.backups.restore(backup)
    assert state_of(store) == then


def test_a_change_to_the_roster_alone_makes_a_backup_due(store):
    store.backups.make_if_due(NOW)
    store.roster.delete("sally")
    assert store.backups.make_if_due(NOW + HOUR) == listed(store)[1]


def test_a_half_written_file_is_cleared_only_once_it_is_old(store):
    old, fresh = (store.folder.path / "books" / "duels" / f".{name}.saving" for name in ("old", "fresh"))
    for path in (old, fresh):
        path.write_bytes(b"{")
    os.utime(old, (1e9, 1e9))
    store.backups.make_if_due(NOW)
    assert (old.exists(), fresh.exists()) == (False, True)


@pytest.mark.parametrize("name", ["notes.txt", "roster.json"])
def test_a_file_that_changes_after_the_backup_before_a_restore_is_kept_aside(tmp_path, store, monkeypatch, name):
    (store.folder.path / "books" / "notes.txt").write_bytes(b"")
    store.backups.save_to(tmp_path / "all.zip")
    back_up = restoring.back_up_before_restore

    def overtaken(*arguments):
        back_up(*arguments)
        (store.folder.path / "books" / name).write_bytes(b'{"from": "the laptop"}')

    monkeypatch.setattr(restoring, "back_up_before_restore", overtaken)
    store.backups.restore(tmp_path / "all.zip")
    assert [path.read_bytes() for path in store.folder.path.glob(f"damaged/*/{name}")] == [b'{"from": "the laptop"}']


def test_a_restore_whose_last_step_is_refused_puts_the_data_back(tmp_path, store, monkeypatch):
    store.backups.save_to(tmp_path / "all.zip")
    store.duels.save(bout("a", JON_YIELDS))
    monkeypatch.setattr(restoring, "rename", lambda old, new: refuse() if old.name == "books.new" else old.rename(new))
    with pytest.raises(StorageError, match="could not be restored"):
        store.backups.restore(tmp_path / "all.zip")
    assert [path.name for path in store.folder.path.glob("books*")] == ["books"]
    assert store.duels.load("a").log == JON_YIELDS


def test_a_restore_is_refused_where_the_disk_has_no_room(tmp_path, store, monkeypatch):
    store.backups.save_to(tmp_path / "all.zip")
    full = shutil.disk_usage(tmp_path)._replace(free=10)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with pytest.raises(StorageError, match="no room"):
        store.backups.restore(tmp_path / "all.zip")
