"""Data folders for tests, and the duels and processes that fill them."""

import os
import signal
import time
import traceback
from contextlib import contextmanager

import pytest

from engine.rules.entries import Adjust, Choose, Concede
from engine.storage.data_store import DataStore
from tests.characters import vega_character
from tests.duels import duel_of, fighter

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals or resource limits")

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


@contextmanager
def full_disk(room=0):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def killed_while(work, seconds):
    """Runs `work(tell)` in a process that is killed that long after it first tells. Returns all that it told."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            work(lambda word: os.write(writing, f"{word}\n".encode()))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, encoding="utf-8") as told:
        first = told.readline()
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        return (first + told.read()).split()
