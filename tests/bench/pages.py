"""The first opening of each page, in a new process with the large folder, from the key until all is drawn."""

import json
import statistics

from tests.bench.material import output_of, report

RUNS = 5
MOST_REPAINTS = 6
KEYS = {
    "the first duel": "Return",
    "Roster": "Ctrl+2",
    "Records": "Ctrl+3",
    "House rules": "Ctrl+4",
    "Guild rules": "Ctrl+5",
    "Tournament": "Ctrl+6",
}
PAUSE_MS = 3000  # the GM takes in the window


def opened(key, pause, folder):
    return json.loads(output_of("-m", "tests.bench.first_opening", key, pause, data=folder))


def measure(large):
    for key in KEYS.values():
        opened(key, 0, large)  # which caches the bytecode
    runs = [{page: opened(key, PAUSE_MS, large) for page, key in KEYS.items()} for _ in range(RUNS)]
    repaint, hold = (
        statistics.median(each[figure] for run in runs for each in run.values()) for figure in ("repaint", "hold")
    )
    for page in KEYS:
        opening = statistics.median(run[page]["opening"] for run in runs)
        report(f"First opening: {page} / a repaint", opening, repaint, MOST_REPAINTS)
    report("Longest hold in the pause before it / a repaint", hold, repaint, MOST_REPAINTS)
    at_once = {
        page: statistics.median(opened(key, 0, large)["opening"] for _ in range(3)) for page, key in KEYS.items()
    }
    print("With no pause, in repaints:", ", ".join(f"{page} {each / repaint:.1f}" for page, each in at_once.items()))
