"""How long a key holds the window in a fight of 24, against a duel."""

import gc
import statistics

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.bench.material import long_duel, report
from tests.bench.window import one_round, put_on_table, slowest_twentieth, timed_key
from tests.gui.gm import GM
from tests.parties import attack, dice, line_up, party_of

ROUNDS_TIMED = 30
ENTER = Qt.Key.Key_Return
ONE_BY_ONE = (*[ENTER] * 24, Qt.Key.Key_Space, *[ENTER] * 3)
ALL_AT_ONCE = (Qt.Key.Key_E, Qt.Key.Key_Space, *[ENTER] * 3)


def fight_of_24():
    """In round 2, with the teams taking turns to declare."""
    duel = party_of(dice(*([20 - who % 12] for who in range(24))), fighters=line_up(12, 12, hp=100_000))
    duel = duel.played(attack(who, (who + 12) % 24, 4) for who in duel.state.order)
    return duel.played([dice(*[[3, 9, 15, 20]] * 24)])


def party_round(gm, fight, keys):
    put_on_table(gm, fight)
    times = [timed_key(key) for key in keys]
    assert (gm.duel.state.round, gm.duel.draft.stop) == (fight.state.round + 1, None)
    return times


def measure(folder):
    QApplication.instance() or QApplication([])
    gm, duel, fight = GM(None, folder), long_duel(1), fight_of_24()
    gc.freeze()  # as the app does once it is up
    in_duel, one_by_one, at_once = [], [], []
    for _ in range(ROUNDS_TIMED):
        for _ in range(4):
            in_duel += one_round(gm, duel)
        one_by_one += party_round(gm, fight, ONE_BY_ONE)
        at_once += party_round(gm, fight, ALL_AT_ONCE)
    report("Key, 24 fighters / a duel, mean", statistics.mean(one_by_one), statistics.mean(in_duel), 1.5)
    report("Key, 24 fighters / a duel, 95th percentile", *map(slowest_twentieth, (one_by_one, in_duel)), 1.5)
    report("Key, 24 fighters in 5 keys a round / a duel, mean", *map(statistics.mean, (at_once, in_duel)), 1.5)
    gm.quit()
