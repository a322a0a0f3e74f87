"""How long a result holds the window in a double knockout of 128."""

import gc
import shutil
import statistics

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from engine.club.tournaments.bracket import bracket_of
from engine.club.tournaments.models import MatchResult
from tests.bench.material import report, seconds
from tests.bench.window import timed_key
from tests.gui.gm import GM
from tests.gui.tournament_steps import bracket, open_page
from tests.tournaments import played, tournament, with_results

EARLIER_TOURNAMENTS = 50


def measure(scratch, large):
    """The first round is of stored duels. Each later result is timed from its key until the bracket is drawn again."""
    QApplication.instance() or QApplication([])
    gm = GM(None, shutil.copytree(large, scratch / "tournament"))
    for number in range(EARLIER_TOURNAMENTS):
        gm.store.tournaments.save(played(tournament(16, name=f"Week {number}")))
    won = [duel.id for duel in gm.store.duels.records() if duel.result and duel.result.winner is not None]
    cup = tournament(128, "double_knockout")
    fought = [
        MatchResult(match.id, match.pair, duel=key) for match, key in zip(bracket_of(cup).ready, won, strict=False)
    ]
    open_page(gm, with_results(cup, *fought))
    gc.freeze()  # as the app does once it is up
    holds, repaints = [], []
    while not bracket(gm).is_over:
        gm.press("R")
        holds.append(timed_key(Qt.Key.Key_1))
        assert len(gm.find("Bracket").drawing.bracket.tournament.results) == len(fought) + len(holds)
        gm.settle()
        repaints.append(seconds(gm.window.repaint))
    slowest_twentieth, repaint = statistics.quantiles(holds, n=20)[-1], statistics.median(repaints)
    report("A result in a double knockout of 128 / a repaint", statistics.median(holds), repaint, 3)
    report("The same, 95th percentile / a repaint", slowest_twentieth, repaint, 3)
    gm.quit()
