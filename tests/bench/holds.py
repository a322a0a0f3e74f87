"""In work that grows with the data: the longest that the event loop waits while no progress and Cancel are shown."""

import dataclasses
import gc
import shutil
import statistics
import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressBar

from engine.formats.duel_file import encode_duel
from engine.rules.entries import Concede
from engine.rules.rule_set import Outcome, Range, RuleSet
from engine.storage.data_store import DataStore
from tests.bench.material import finished_duels, long_duel, report, seconds
from tests.duels import NOW
from tests.gui.gm import GM

RUNS = 3
MOST_REPAINTS = 6
_MANY_ROWS = tuple(Outcome(f"Blow {n}", Range(min=2 * (50 - n)), damage=50 - n) for n in range(50))
_HARD_RULE_SETS = (
    RuleSet(name="odds past the work limit", hp=900, outcomes=(Outcome(margin=Range(min=1), damage="100d1000"),)),
    RuleSet(name="50 outcomes", sides=100, hp=200, outcomes=_MANY_ROWS),
)


def longest_hold(work):
    def turn():
        front = QApplication.activeModalWidget()
        turns.append((time.perf_counter(), bool(front and front.findChild(QProgressBar))))

    turns = [(time.perf_counter(), False)]
    ticker = QTimer(interval=0, timeout=turn)
    ticker.start()
    work()
    QTest.qWait(400)  # for what the work leaves to a timer
    ticker.stop()
    return max(end - start for (start, shown), (end, still) in pairwise(turns) if not (shown and still))


def with_deleted_duels(large):
    """The large folder, with 10,000 deleted duels besides."""
    folder = large.with_name(f"{large.name}-deleted")
    if folder.exists():
        return folder
    shutil.copytree(large, folder)
    with DataStore.open(folder) as store:
        for number, duel in enumerate(finished_duels(10_000)):
            store.duels.delete(store.duels.save(dataclasses.replace(duel, id=f"deleted {number}")).id)
        store.backups.make_if_due(NOW.replace(year=2030))
    return folder


def measure(scratch, large):
    QApplication.instance() or QApplication([])
    folder = shutil.copytree(with_deleted_duels(large), scratch / "holds")  # this part changes it
    long = long_duel(1666).played([Concede(1, "yield")]).declaring()
    (file := scratch / "long.duel.json").write_bytes(encode_duel(dataclasses.replace(long, id="sent")))
    gm = GM(None, folder)
    gm.store.duels.save(dataclasses.replace(long, id="long"))
    del long
    gm.store.rule_sets.save_all(_HARD_RULE_SETS)
    report_holds(gm, lambda run: _cases(gm, file, run))


def report_holds(gm, cases):
    holds, repaints = {}, []
    for run in range(RUNS + 1):  # the first builds each page and loads each module, which is not measured here
        for name, work in cases(run):
            held = longest_hold(work)
            holds.setdefault(name, []).append(held)
            gm.settle()
        gm.press("Ctrl+1")
        repaints += [seconds(gm.window.repaint) for _ in range(20)]
        gm.press("Ctrl+N")
        gc.freeze()  # as the app does once it is up
    gm.quit()
    for name, (_, *held) in holds.items():
        report(f"Hold: {name} / a repaint", statistics.median(held), statistics.median(repaints), MOST_REPAINTS)


def _cases(gm, file, run):
    def rename():
        QTest.keyClicks(gm.find("Name"), "x")
        QTest.keyClick(gm.find("Name"), Qt.Key.Key_Tab)

    def type_over_the_odds():
        """Each pause lets the odds begin, and the next key calls them off."""
        for key in (Qt.Key.Key_0, Qt.Key.Key_0, Qt.Key.Key_Backspace, Qt.Key.Key_Backspace):
            QTest.keyClick(field, key)
            pause = QEventLoop()
            QTimer.singleShot(300, pause.quit)
            pause.exec()

    gm.press("Ctrl+5")
    for rules in _HARD_RULE_SETS:
        gm.select("Rule set", rules.name)
        while f"Outcome {len(rules.outcomes)}: name" not in gm.sees():  # a long table's rows are built one by one
            QTest.qWait(200)
        field = gm.find("HP")
        field.focus_at_end()
        yield f"typing in rules with {rules.name}", type_over_the_odds
    gm.press("Ctrl+3")
    yield "the standings", lambda: gm.press("Ctrl+L")
    gm.press("Esc", "Ctrl+2")
    gm.store.duels.look_again()
    gm.find("Name").setFocus()
    yield "a rename", rename
    yield "deleting a character", lambda: gm.click("Delete")
    gm.press("Ctrl+Shift+B")
    gm.click("Back up to a file…")
    yield "a backup", lambda: gm.choose_file(file.with_name(f"{run}.zip"))
    gm.press("Esc")
    yield "opening a 5,000-entry file", lambda: gm.window.open_file(file)
    gm.press("Esc")
    yield "resuming that duel", lambda: gm.window.controller.resume("long")
    gm.press("Ctrl+S")
    yield "saving its PDF", lambda: gm.choose_file(file.with_name(f"{run}.pdf"))
    yield "previewing its PDF", lambda: gm.press("Ctrl+Shift+P")
    gm.press("Esc")
    yield "listing its entries", lambda: gm.press("F2")
    gm.press("Home")
    yield "correcting its first die", lambda: gm.fill("Jon's dice", 9)
    gm.press("Esc")
