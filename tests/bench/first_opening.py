"""Run in a new process: starts the app, pauses, presses one key, and prints how long each thing took."""

import json
import os
import statistics
import sys
import time
from itertools import pairwise

from tests.bench.probe import open_app, painted_window

TICK_MS = 2


def longest_hold_in(milliseconds):
    from PySide6.QtCore import QEventLoop, Qt, QTimer

    ticks, loop = [time.perf_counter()], QEventLoop()
    ticker = QTimer(loop, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    ticker.timeout.connect(lambda: ticks.append(time.perf_counter()))
    ticker.start()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
    ticker.stop()
    return max(later - earlier for earlier, later in pairwise([*ticks, time.perf_counter()]))


def until_drawn(work):
    """The time of `work`, and of the layout, the painting and whatever else it leaves to the event loop."""
    from PySide6.QtWidgets import QApplication

    start = time.perf_counter()
    work()
    end, idle_turns = time.perf_counter(), 0
    while idle_turns < 3:
        before = time.perf_counter()
        QApplication.processEvents()
        after = time.perf_counter()
        end, idle_turns = (after, 0) if after - before > 0.001 else (end, idle_turns + 1)
    return end - start


def repaint_of_a_duel(window):
    import dataclasses

    from tests.bench.material import long_duel, seconds

    duel = window.session.store.duels.save(dataclasses.replace(long_duel(0), id="bench"))
    until_drawn(lambda: window.controller.take_up(duel))
    repaint = statistics.median(seconds(window.repaint) for _ in range(15))
    window.controller.put_aside()
    return repaint


def open_a_page(*_):
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QWidget

    def in_sight():
        return {widget for widget in window.findChildren(QWidget) if widget.isVisible()}

    window, key = painted_window(), QKeySequence(sys.argv[1])[0]
    QTest.qWaitForWindowActive(window)
    hold = longest_hold_in(int(sys.argv[2]))
    if "read" in sys.argv:
        window.session.store.roster.ledger()
    before = in_sight()
    opening = until_drawn(lambda: QTest.keyClick(window.focusWidget(), key.key(), key.keyboardModifiers()))
    assert before - in_sight(), "the key did not turn the page"
    print(json.dumps({"hold": hold, "opening": opening, "repaint": repaint_of_a_duel(window)}), flush=True)
    os._exit(0)


if __name__ == "__main__":
    open_app(open_a_page)
