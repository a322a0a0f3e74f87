"""What the trial fights cost a key at set-up, how soon they tell, and how long a party's record takes."""

import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from engine.report.pdf.record import record_pdf
from tests.bench.material import medians, report, seconds
from tests.bench.window import slowest_twentieth, timed_key
from tests.duels import sample_duel
from tests.gui.gm import GM
from tests.quests import CAST, GOBLIN, MONSTERS, TROLL, against, character, fight, monsters, played_on

KEYS = (Qt.Key.Key_G, Qt.Key.Key_Backspace)
PARTY, FOES = [character(each) for each in CAST], [monsters(GOBLIN, 18), monsters(TROLL, 2)]


def main():
    QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        gm = GM(None, Path(folder))
        gm.store.roster.save(*CAST)
        gm.store.roster.monsters.save(*MONSTERS)
        gm.press("Shift+F3")
        _trials(gm, gm.window.duel_page().quest)
        gm.quit()
    party, duel = played_on(fight(PARTY, FOES)), sample_duel()
    of_party, of_duel = medians(5, *(lambda each=each: seconds(lambda: record_pdf(each)) for each in (party, duel)))
    per_entry = of_party / len(party.log), of_duel / len(duel.log)
    report("Record, for each entry: 24 fighters / a duel", *per_entry, 2)


def _trials(gm, view):
    view.offer(against(PARTY, FOES))
    gm.find("Add to team 2").setFocus()
    began, first, during = time.perf_counter(), None, []
    while view.estimate.working:
        during += [timed_key(key) for key in KEYS]
        if first is None and "Estimated" in gm.sees():
            first = time.perf_counter() - began
    whole = time.perf_counter() - began
    after = [timed_key(key) for _ in range(100) for key in KEYS]
    repaint = statistics.median(seconds(gm.window.repaint) for _ in range(20))
    added = max(0, slowest_twentieth(during) - slowest_twentieth(after))
    report("Added to a key by 24 fighters' trials / a repaint", added, repaint, 1)
    report("First estimate / the last, while typing", first, whole, 0.2)
