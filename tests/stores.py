"""Data folders for tests, and the duels and processes that fill them."""

import errno
import io
import multiprocessing
import shutil
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

from engine.rules.entries import Adjust, Choose, Concede
from engine.storage.data_store import DataStore
from tests.characters import vega_character
from tests.duels import duel_of, fighter

FORKS = sys.platform == "linux"  # a new process then costs milliseconds, and elsewhere a second

JON = vega_character("Jon", "jon", "Alex", hp=100, exp=10, money=20)
SALLY = vega_character("Sally", "sally", "Sam", hp=100)
SALLY_YIELDS = (Concede(1, "yield"),)
JON_YIELDS = (Concede(0, "yield"),)
SALLY_STAYS_DEAD = (Adjust(1, "hp", -100, "lightning"), Choose(1, "stay_dead"))


def bout(duel_id, entries=SALLY_YIELDS, **keys):
    """Jon, played by Alex, against Sally, played by Sam."""
    usual = {
        "fighters": [fighter("Jon", player="Alex"), fighter("Sally", player="Sam")],
        "gm": "Mira",
        "started": "2026-03-14T20:05:00+01:00",
    }
    return duel_of(*entries, id=duel_id, **usual | keys)


@contextmanager
def club(folder):
    with DataStore.open(folder) as store:
        store.roster.save(JON, SALLY)
        yield store


@contextmanager
def saved_data(saved, way, folder):
    """A store in `folder` with what a release saved, by way of a copy of its "folder" or of its "backup"."""
    if way == "folder":
        shutil.copytree(saved, folder)
    with DataStore.open(folder) as store:
        if way == "backup":
            store.backups.restore(*(saved / "backups").glob("*.zip"))
        yield store


def totals(store, character=JON):
    account = store.roster.ledger().account(character)
    return account.exp, account.money


def state_of(store):
    duels = {duel.id: duel for duel in store.duels.records()}
    return (
        store.settings.current,
        store.house_rules.current,
        store.roster.characters,
        store.roster.deleted(),
        duels,
        store.duels.deleted(),
    )


def files_in(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def unplug(store, elsewhere):
    """Takes the data folder away, as pulling out its USB stick does. Gives where it now is."""
    if sys.platform == "win32":  # which moves no folder that has an open file; those on a lost disk are open no more
        store.folder._lock.close()
    return store.folder.path.rename(elsewhere)


def full_disk(room=0):
    """While it lasts, no file can grow past `room` bytes."""
    return _refused_writes(room) if sys.platform == "win32" else _size_limit(room)


@contextmanager
def _size_limit(room):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def _refused_writes(room):
    """Windows has no such limit, so the files themselves keep it."""

    class LimitedFile(io.FileIO):
        def write(self, content):
            if self.tell() >= room:
                raise OSError(errno.EFBIG, "File too large")
            return super().write(content[: room - self.tell()])

    def limited(path, mode="r", *more, real=Path.open, **keys):
        return io.BufferedWriter(LimitedFile(path, mode)) if mode in ("wb", "xb") else real(path, mode, *more, **keys)

    return mock.patch.object(Path, "open", limited)


def killed_while(seconds, work, *arguments):
    """Runs `work(tell, *arguments)` in a process that is killed that long after it first tells. Returns all it told.

    Where processes are not forked, `work` is imported anew, so it must stand at the top of its module.
    """
    processes = multiprocessing.get_context("fork" if FORKS else "spawn")
    reading, writing = processes.Pipe(duplex=False)
    child = processes.Process(target=_work_and_tell, args=(writing, work, *arguments))
    child.start()
    writing.close()
    with reading:
        told = [reading.recv()]
        time.sleep(seconds)
        assert child.is_alive()
        child.kill()
        child.join()
        with suppress(EOFError, OSError):
            while True:
                told.append(reading.recv())
    return told


def _work_and_tell(pipe, work, *arguments):
    work(lambda word: pipe.send(str(word)), *arguments)
