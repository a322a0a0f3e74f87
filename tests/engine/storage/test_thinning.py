"""What backing up and restoring may delete, and what they may lean on."""

import os
import shutil
from datetime import timedelta

import pytest

from engine.errors import StorageError
from engine.storage import restoring
from engine.storage.automatic_backups import made_before_restore
from tests.books import JON_YIELDS, bout, club, state_of
from tests.duels import NOW

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def books(tmp_path):
    with club(tmp_path / "data") as opened:
        opened.duels.save(bout("a"))
        yield opened


def back_up_a_change(books, at):
    books.duels.save(bout("a", room=at.isoformat()))
    return books.backups.make_if_due(at)


def listed(books):
    return [path for path, _ in reversed(books.backups.automatic())]


def refuse(*_):
    raise PermissionError


def packs(books):
    return set((books.folder.path / "backups" / "packs").iterdir())


def test_the_last_five_are_kept_however_close_together(books):
    made = [back_up_a_change(books, NOW + hours * HOUR) for hours in range(7)]
    made.append(back_up_a_change(books, NOW + 800 * DAY))
    assert (listed(books), len(packs(books))) == ([made[0], *made[-5:]], 6)


def test_no_pack_is_pruned_while_a_backup_cannot_be_read(books):
    first, then = back_up_a_change(books, NOW), state_of(books)
    whole = first.read_bytes()
    first.write_bytes(b"still being fetched")
    for hours in range(1, 7):
        back_up_a_change(books, NOW + hours * HOUR)
    back_up_a_change(books, NOW + 800 * DAY)
    assert (len(listed(books)), len(packs(books))) == (6, 8)
    first.write_bytes(whole)
    books.backups.restore(first)
    assert state_of(books) == then


@pytest.mark.parametrize(("days", "kept"), [(60, 3), (800, 1)])
def test_backups_made_before_a_restore_are_spared_for_a_while(tmp_path, books, days, kept):
    books.backups.save_to(tmp_path / "all.zip")
    for _ in range(3):
        books.backups.restore(tmp_path / "all.zip")
    now = books.backups.automatic()[0][1] + days * DAY
    for hours in range(5):
        back_up_a_change(books, now + hours * HOUR)
    assert sum(map(made_before_restore, listed(books))) == kept


def test_a_new_month_leans_on_no_earlier_pack(books):
    books.backups.make_if_due(NOW)
    [old] = packs(books)
    books.duels.save(bout("b"))
    backup, then = books.backups.make_if_due(NOW + 31 * DAY), state_of(books)
    old.write_bytes(b"spoilt")
    books.backups.restore(backup)
    assert state_of(books) == then


def test_a_backup_does_not_lean_on_the_one_made_before_a_restore(tmp_path, books):
    books.backups.save_to(tmp_path / "all.zip")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(restoring, "rename", refuse)
        with pytest.raises(StorageError):
            books.backups.restore(tmp_path / "all.zip")
    [(_, made)] = books.backups.automatic()
    books.duels.save(bout("b"))
    backup, then = books.backups.make_if_due(made - timedelta(microseconds=1)), state_of(books)
    books.backups.restore(backup)
    assert state_of(books) == then


def test_a_change_to_the_roster_alone_makes_a_backup_due(books):
    books.backups.make_if_due(NOW)
    books.roster.delete("sally")
    assert books.backups.make_if_due(NOW + HOUR) == listed(books)[1]


def test_a_half_written_file_is_cleared_only_once_it_is_old(books):
    old, fresh = (books.folder.path / "books" / "duels" / f".{name}.saving" for name in ("old", "fresh"))
    for path in (old, fresh):
        path.write_bytes(b"{")
    os.utime(old, (1e9, 1e9))
    books.backups.make_if_due(NOW)
    assert (old.exists(), fresh.exists()) == (False, True)


@pytest.mark.parametrize("name", ["notes.txt", "roster.json"])
def test_a_file_that_changes_after_the_backup_before_a_restore_is_kept_aside(tmp_path, books, monkeypatch, name):
    (books.folder.path / "books" / "notes.txt").write_bytes(b"")
    books.backups.save_to(tmp_path / "all.zip")
    back_up = restoring.back_up_before_restore

    def overtaken(*arguments):
        back_up(*arguments)
        (books.folder.path / "books" / name).write_bytes(b'{"from": "the laptop"}')

    monkeypatch.setattr(restoring, "back_up_before_restore", overtaken)
    books.backups.restore(tmp_path / "all.zip")
    assert [path.read_bytes() for path in books.folder.path.glob(f"damaged/*/{name}")] == [b'{"from": "the laptop"}']


def test_a_restore_whose_last_step_is_refused_puts_the_books_back(tmp_path, books, monkeypatch):
    books.backups.save_to(tmp_path / "all.zip")
    books.duels.save(bout("a", JON_YIELDS))
    monkeypatch.setattr(restoring, "rename", lambda old, new: refuse() if old.name == "books.new" else old.rename(new))
    with pytest.raises(StorageError, match="could not be restored"):
        books.backups.restore(tmp_path / "all.zip")
    assert [path.name for path in books.folder.path.glob("books*")] == ["books"]
    assert books.duels.load("a").log == JON_YIELDS


def test_a_restore_is_refused_where_the_disk_has_no_room(tmp_path, books, monkeypatch):
    books.backups.save_to(tmp_path / "all.zip")
    full = shutil.disk_usage(tmp_path)._replace(free=10)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with pytest.raises(StorageError, match="no room"):
        books.backups.restore(tmp_path / "all.zip")
