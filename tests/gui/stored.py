"""Duels in the records, and the Records page as the GM sees it."""

from dataclasses import replace

from engine.formats.duel_file import encode_duel
from engine.rules.entries import Concede
from tests.duels import JON_FIRST, duel_of, fighter


def bout(first="Jon", second="Sally", *, finished=True, players=("", ""), **keys):
    """The second fighter yields."""
    fighters = [fighter(name, player=player) for name, player in zip((first, second), players, strict=True)]
    entries = [JON_FIRST] if keys.get("game", "vega") == "vega" else []
    return duel_of(*entries, *([Concede(1, "yield")] if finished else []), fighters=fighters, **keys)


def disputed(duel):
    result = duel.result
    return replace(duel, declared=type(result)(1 - result.winner, result.ending, result.rewards[::-1]))


def as_file(duel, folder, name="sent.duel.json"):
    (folder / name).write_bytes(encode_duel(duel))
    return folder / name


def open_records(gm, *duels):
    for duel in duels:
        gm.store.duels.save(duel)
    gm.press("Ctrl+3")


def cells(gm, table="Duels", column=1):
    """The first line of each cell in a column."""
    model = gm.find(table).model()
    return [model.index(row, column).data().split("\n")[0] for row in range(model.rowCount())]


def banner(gm):
    return gm.window.banner.words.text().replace("\u200b", "") if gm.window.banner.isVisible() else ""
