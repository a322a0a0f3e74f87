"""Kills and full disks, on real files and real processes."""

import itertools
import os
import sys
import time
from random import Random

import pytest
from msgspec.structs import replace

from engine.club.house_rules import HouseRules
from engine.errors import InUseError, StorageError
from engine.rules.entries import Note
from engine.storage.atomic import write_atomically
from engine.storage.data_store import DataStore
from tests.characters import edited, vega
from tests.duels import NOW
from tests.stores import FORKS, JON, JON_YIELDS, bout, club, full_disk, killed_while, state_of, totals

# The children that are forked here touch no thread of the parent's.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

RENAMES_IN_A_RESTORE = 11  # of a backup with one duel; the last two swap the folders


def keep_writing(tell, folder):
    with DataStore.open(folder) as store:
        first = store.settings.current.text_percent + 1
        store.duels.records()
    tell(first - 1)
    for count in itertools.count(first):
        with DataStore.open(folder) as store:
            store.duels.records()
            store.duels.save(bout(str(count % 4), (Note("x" * 4000),) * 5 + bout("").log, room=str(count)))
            store.roster.save(edited(JON, luck=count))
            store.settings.change(text_percent=count)
            tell(count)


def hold(tell, folder):
    with DataStore.open(folder):
        tell("held")
        time.sleep(60)


def knock(tell, folder):
    with pytest.raises(InUseError):
        DataStore.open(folder)
    tell("refused")
    time.sleep(60)


def restore_until(tell, folder, backup, renames):
    real, count = os.replace, itertools.count(1)

    def halting(source, target):
        real(source, target)
        if next(count) == renames:
            tell(target)
            time.sleep(60)

    os.replace = halting
    DataStore.open(folder).backups.restore(backup)


def test_kills_in_mid_write_lose_nothing_that_was_shown_as_saved(tmp_path):
    with club(tmp_path) as store:
        for duel_id in "0123":
            store.duels.save(bout(duel_id, room="100"))
        store.roster.save(edited(JON, luck=100))
    source = Random(1)
    kills, seconds = (200, 0.015) if FORKS else (40, 0.3)
    for _ in range(kills):
        shown = int(killed_while(source.uniform(0, seconds), keep_writing, tmp_path)[-1])
        with DataStore.open(tmp_path) as store:
            rooms = {duel.id: duel.room for duel in store.duels.records()}
            assert rooms == {duel_id: store.duels.load(duel_id).setup.room for duel_id in "0123"}
            assert (
                min(
                    int(rooms[str(shown % 4)]),
                    vega(store.roster.characters["jon"]).luck,
                    store.settings.current.text_percent,
                )
                >= shown
            )
            assert (totals(store), store.duels.unreadable) == ((410, 420), [])
    assert list(tmp_path.rglob("*.saving")), "no kill came in mid-write"


def test_the_lock_holds_against_another_process_and_ends_with_its_own(tmp_path):
    assert killed_while(0, hold, tmp_path) == ["held"]
    with DataStore.open(tmp_path):
        assert killed_while(0, knock, tmp_path) == ["refused"]


@pytest.mark.parametrize("room", [0, 40])
@pytest.mark.parametrize(
    "write",
    [
        lambda store: store.duels.save(bout("a", JON_YIELDS)),
        lambda store: store.duels.import_duel(bout("b")),
        lambda store: store.duels.import_duel(bout("a", JON_YIELDS), replace=True),
        lambda store: store.roster.save(replace(JON, name="Jonathan")),
        lambda store: store.roster.delete("jon"),
        lambda store: store.settings.change(gm="Other"),
        lambda store: store.house_rules.save(HouseRules({"vega": {"tie": "attacker"}})),
        lambda store: store.backups.make_if_due(NOW),
        lambda store: store.backups.save_to(store.folder.path / "backup.zip"),
        lambda store: store.backups.restore(store.folder.path / "backup.zip"),
    ],
)
def test_a_full_disk_says_so_and_changes_nothing(tmp_path, write, room):
    with club(tmp_path) as store:
        store.backups.save_to(tmp_path / "backup.zip")
        store.duels.save(bout("a"))
        before = state_of(store)
        with full_disk(room), pytest.raises(StorageError, match="disk has no room"):
            write(store)
        assert state_of(store) == before == state_of(DataStore.open(tmp_path, write=False))
        assert not list(tmp_path.rglob("*.saving"))
        write(store)


def test_the_store_opens_and_closes_on_a_full_disk(tmp_path):
    with club(tmp_path) as store:
        store.duels.save(bout("a"))
    with full_disk(), DataStore.open(tmp_path) as store:
        found = totals(store)
    assert found == (110, 120)


@pytest.mark.parametrize("renames", range(1, RENAMES_IN_A_RESTORE + 1))
def test_a_kill_at_any_step_of_a_restore_leaves_the_old_data_or_the_new(tmp_path, renames):
    folder, backup = tmp_path / "data", tmp_path / "backup.zip"
    with club(folder) as store:
        store.duels.save(bout("then"))
        store.backups.save_to(backup)
        then = state_of(store)
        store.duels.delete("then")
        store.roster.delete("jon")
        now = state_of(store)

    swapped = killed_while(0, restore_until, folder, backup, renames)[-1].endswith(("books.old", "books"))
    assert swapped == (renames > RENAMES_IN_A_RESTORE - 2)
    assert state_of(DataStore.open(folder, write=False)) == (then if swapped else now)
    with DataStore.open(folder) as store:
        assert state_of(store) == (then if swapped else now)
        store.backups.restore(store.backups.automatic()[0][0] if swapped else backup)
        assert state_of(store) == (now if swapped else then)


@pytest.mark.skipif(sys.platform == "win32", reason="Wine makes no links, and has no pipes among files")
def test_saving_goes_through_a_link_or_into_a_pipe_and_replaces_neither(tmp_path):
    real, link, pipe = tmp_path / "real", tmp_path / "link", tmp_path / "pipe"
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"through")
        assert (reader.read(), pipe.is_fifo()) == (b"through", True)


def test_a_rename_that_is_held_up_is_tried_again(tmp_path, monkeypatch):
    real, refusals = os.replace, [PermissionError(13, "in use")] * 2

    def scanned(source, target):
        if refusals:
            raise refusals.pop()
        real(source, target)

    monkeypatch.setattr(os, "replace", scanned)
    monkeypatch.setattr("engine.storage.atomic._PAUSES", (0, 0))
    write_atomically(tmp_path / "file", b"saved")
    assert (tmp_path / "file").read_bytes() == b"saved"


def test_all_of_a_file_is_forced_to_the_disk_before_it_replaces_the_old_one(tmp_path, monkeypatch):
    path, synced = tmp_path / "file", []
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file), path.read_bytes())))
    write_atomically(path, b"newer")
    [(status, in_place)] = synced
    assert (status.st_ino, status.st_size, in_place) == (path.stat().st_ino, len(b"newer"), b"old")
