"""What the benchmarks work on, and how they report."""

import dataclasses
import os
import statistics
import subprocess
import sys
import time
import uuid
from datetime import timedelta
from pathlib import Path
from random import Random

from engine.club.fighters import fighter_in
from engine.dice.kinds import D20
from engine.dice.rolling import roll_dice
from engine.duel.duel import Duel
from engine.games import GAMES, game_for
from engine.rules.entries import Choose, Concede, Roll
from engine.rules.setup import Setup
from engine.rules.tables import Tables
from engine.storage.data_store import DataStore
from tests.characters import SAMPLE_CHARACTERS, edited
from tests.duels import JON_FIRST, NOW, duel_of, fighter, swings
from tests.pictures import bust

ROOT = Path(__file__).parents[2]


def with_rounds(duel, rounds, source):
    duel = duel.played([JON_FIRST])
    entries = []
    for number in range(rounds):
        first = (duel.state.first + number) % 2
        attack = swings(first, name=duel.setup.fighters[first].attacks[0].name)
        entries += [attack, Choose(1 - first, "defend"), Roll((roll_dice(D20, 4, source), roll_dice(D20, 4, source)))]
    return duel.played(entries)


def long_duel(rounds):
    """Two fighters who outlast any number of rounds."""
    return with_rounds(duel_of(fighters=[fighter(name, hp=1_000_000) for name in ("Jon", "Sally")]), rounds, Random(1))


def characters(count=1000):
    return [
        edited(SAMPLE_CHARACTERS[n % 2], id=f"c{n}", name=f"Hero {n}", player=f"Player {n // 3}", hp=999, sample=False)
        for n in range(count)
    ]


def finished_duels(count):
    """Five rounds each, between characters of the large roster, three a day."""
    source, sheets = Random(2), [fighter_in(character, GAMES["vega"].metadata, Tables()) for character in characters()]
    for number in range(count):
        setup = Setup("vega", tuple(source.sample(sheets, 2)), "Mira", started=NOW - timedelta(hours=8 * number))
        duel = with_rounds(Duel(game_for(setup)), 5, source).played([Concede(1, "yield")]).declaring()
        yield dataclasses.replace(duel, id=str(uuid.UUID(int=source.getrandbits(128))))


def _with_portraits_and_notes(store, cast):
    pictures = [store.portraits.add(bust(number)) for number in range(100)]
    return [edited(each, portrait=pictures[n % 100], notes="Owes the guild $40. " * 5) for n, each in enumerate(cast)]


def fill_large(folder):
    with DataStore.open(folder) as store:
        store.roster.save(*_with_portraits_and_notes(store, characters()))
        for duel in finished_duels(10_000):
            store.duels.save(duel)
        store.duels.records()
        store.backups.make_if_due(NOW)


def python(*arguments, data=None):
    """Starts Python in a new process, with its bytecode cached as an installed app's is."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    environment |= {"DUELSHEET_DATA": str(data)} if data else {}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, encoding="utf-8")


def output_of(*arguments, data=None):
    with python(*arguments, data=data) as process:
        output = process.stdout.read()
    assert process.returncode == 0, arguments
    return output


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(runs, *works):
    """The works take turns, so that a change in the machine's load falls on them alike."""
    results = [[work() for work in works] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def report(what, measured, base, target, unit="ms"):
    scale = 1000 if unit == "ms" else 1
    figures = f"{measured * scale:,.1f} / {base * scale:,.1f} {unit}"
    holds = measured / base <= target
    print(
        f"{what:<58} {figures:>26} {measured / base:6.2f} ×  at most {target:<4} {'ok' if holds else 'MISSED'}",
        flush=True,
    )
