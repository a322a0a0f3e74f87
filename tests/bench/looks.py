"""A step of the text size and a change of theme, with every page opened before and a duel on the table."""

import gc
from functools import partial

from PySide6.QtWidgets import QApplication

from tests.bench.first_opening import until_drawn
from tests.bench.material import long_duel, medians, report, seconds
from tests.bench.pages import KEYS
from tests.bench.window import put_on_table
from tests.gui.gm import GM

RUNS = 7
MOST_REPAINTS = 10


def measure(large):
    QApplication.instance() or QApplication([])
    gm = GM(None, large)
    pages = {"Duel": "Ctrl+1"} | {page: key for page, key in KEYS.items() if key.startswith("Ctrl")}
    gm.session.change_settings(theme="dark")
    gm.press(*pages.values())
    put_on_table(gm, long_duel(10))
    gc.freeze()  # as the app does once it is up

    def change(setting, one, other):
        value = other if getattr(gm.session.settings, setting) == one else one
        return until_drawn(lambda: gm.session.change_settings(**{setting: value}))

    def turn_to(key):
        return until_drawn(lambda: gm.press(key))

    def repaint():
        return medians(5, partial(seconds, gm.window.repaint))[0]

    size, theme = partial(change, "text_percent", 100, 110), partial(change, "theme", "dark", "light")
    for page, key in pages.items():
        # The page is left and the look changed, so that it has to catch up when it is turned to.
        away = partial(turn_to, "Ctrl+6" if page == "Duel" else "Ctrl+1")
        steps = (size, theme, away, theme, partial(turn_to, key), partial(turn_to, "Ctrl+1"), repaint)
        turn_to(key)
        step, recolouring, _, _, catching_up, _, base, _ = medians(RUNS, *steps, partial(turn_to, key))
        report(f"Text size step, on {page} / a repaint", step, base, MOST_REPAINTS)
        report(f"Theme change, on {page} / a repaint", recolouring, base, MOST_REPAINTS)
        report(f"Turning to {page} after a change / a repaint", catching_up, base, MOST_REPAINTS)
    gm.session.change_settings(theme="system", text_percent=100)
    gm.window.controller.put_aside()
    gm.quit()
