"""How long the real window is held by a key, by finishing a duel, and by a search."""

import dataclasses
import gc
import statistics
import sys
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.formats.duel_file import encode_duel
from engine.rules.entries import Adjust
from engine.storage.atomic import write_atomically
from gui.duel.log_view import LogView
from tests.bench.material import long_duel, medians, report, seconds
from tests.bench.probe import resident_megabytes
from tests.gui.gm import GM

KEYS = (Qt.Key.Key_A, Qt.Key.Key_D, Qt.Key.Key_Space, *[Qt.Key.Key_Return] * 3)
ROUNDS_TIMED = 150


def timed_key(key):
    def press():
        QTest.keyClick(QApplication.focusWidget(), key)
        QApplication.processEvents()  # layout
        QApplication.processEvents()  # painting

    return seconds(press)


def put_on_table(gm, duel):
    gm.take_up(dataclasses.replace(duel, id="bench"))
    # A long log is written in turns just after a duel is taken up. That is part of resuming, which `holds` measures.
    while any(view.is_behind for view in gm.window.findChildren(LogView)):
        QApplication.processEvents()


def one_round(gm, duel):
    put_on_table(gm, duel)
    times = [timed_key(key) for key in KEYS]
    assert gm.duel.state.round == duel.state.round + 1
    return times


def slowest_twentieth(times):
    return statistics.quantiles(times, n=20)[-1]


def measure(empty, large):
    QApplication.instance() or QApplication([])
    small, big = GM(None, empty), GM(None, large)
    big.store.duels.records()
    gc.freeze()  # as the app does once it is up
    first, late = long_duel(0), long_duel(199)
    cases = ((small, first), (big, first), (small, late))
    rounds, writes, repaints = [], [], []
    for _ in range(ROUNDS_TIMED):
        rounds.append([one_round(*case) for case in cases])
        # The yardsticks take turns with the keys, and are taken on the same screens.
        put_on_table(small, first)
        for key in KEYS:
            timed_key(key)
            writes.append(seconds(partial(write_atomically, empty / "probe", encode_duel(small.duel, local=True))))
            repaints.append(seconds(small.window.repaint))
    base, with_large, in_round_200 = (slowest_twentieth([t for each in rounds for t in each[n]]) for n in range(3))
    write, repaint = statistics.median(writes), statistics.median(repaints)
    report("Key, 95th percentile / one write and 2 repaints", base, write + 2 * repaint, 1)
    report("Key, large folder / empty folder", with_large, base, 1.2)
    report("Key, round 200 / round 1", in_round_200, base, 1.2)
    for name, gm in (("empty", small), ("large", big)):
        report(f"Finishing a duel, {name} folder / a repaint", medians(15, partial(_finish, gm))[0], repaint, 6)
    report("Slowest key of a search, large folder / a repaint", _search(big), repaint, 6)
    big.quit()
    if sys.platform == "linux":
        _growth(small)
    small.quit()


def _finish(gm):
    put_on_table(gm, long_duel(10).played([Adjust(1, "hp", -1_000_000, "the end")]))
    held = timed_key(Qt.Key.Key_Y)
    assert gm.duel.result
    return held


def _search(gm):
    gm.settle()
    gm.press("Ctrl+F")
    keys = [*"hero 12", *[Qt.Key.Key_Backspace] * 7, *"2024-0", *[Qt.Key.Key_Backspace] * 6]
    return max(medians(5, *(partial(timed_key, key) for key in keys)))


def _growth(gm):
    def play(duels):
        for _ in range(duels):
            gm.press("Ctrl+N", "Enter")
            while not gm.duel.result:
                gm.press("Space", "Enter", "A", "A", "Y")
        gc.collect()
        return resident_megabytes()

    gm.session.change_settings(quick_pace=True)
    before = play(20)
    report("Memory after 100 more duels / after 20", play(100), before, 1.02, "MB")
