"""How long the standings, a history and the paid marks hold the window, with 10,000 duels."""

import gc
import shutil
import statistics

from PySide6.QtWidgets import QApplication

from tests.bench.holds import MOST_REPAINTS, RUNS, longest_hold
from tests.bench.material import report, seconds
from tests.gui.gm import GM


def measure(scratch, large):
    QApplication.instance() or QApplication([])
    gm = GM(None, shutil.copytree(large, scratch / "season"))
    gm.window.controller.put_aside()  # an earlier part may have left a duel on the table
    gm.session.ledger()
    holds, repaints = {}, []
    for _ in range(RUNS + 1):  # the first builds each view and loads each module, which is not measured here
        for name, work in _cases(gm):
            holds.setdefault(name, []).append(longest_hold(work))
            gm.settle()
        repaints += [seconds(gm.window.repaint) for _ in range(20)]
        gc.freeze()  # as the app does once it is up
    gm.quit()
    for name, (_, *held) in holds.items():
        report(f"Hold: {name} / a repaint", statistics.median(held), statistics.median(repaints), MOST_REPAINTS)


def _cases(gm):
    def next_choice(name):
        gm.find(name).setFocus()
        return lambda: gm.press("Down")

    gm.settle()
    gm.press("Ctrl+L")
    yield "sorting the standings", next_choice("Sort by")
    yield "filtering the standings", next_choice("Game")
    gm.select("Game", "All games")
    yield "a history", lambda: gm.press("Ctrl+Shift+H")
    yield "another fighter's history", next_choice("Fighter")
    yield "the rewards owed", lambda: gm.press("Ctrl+Shift+L")
    yield "selecting 20,000 rewards", lambda: gm.click("Select all")
    yield "marking them as paid", lambda: gm.click("Mark as paid")
    gm.select("Show", "Paid")
    yield "taking back one of 20,000 marks", lambda: gm.click("Mark as not paid")
    yield "searching the rewards", lambda: gm.fill("Search the rewards", "7")
    gm.fill("Search the rewards", "")
    gm.select("Show", "Still owed")
    yield "one more mark", lambda: gm.click("Mark as paid")
    gm.press("Ctrl+1")
    yield "head-to-head in set-up", next_choice("Fighter 1")
    gm.quit()
    for name in ("payments.json", "last-good/payments.json"):
        (gm.folder / "books" / name).unlink()
    gm.launch()
    gm.session.ledger()
    gm.settle()
    for keys in ("Ctrl+L", "Ctrl+Shift+H", "Ctrl+Shift+L", "Ctrl+1"):
        gm.press(keys)
