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
PAUSE_MS = 2000  # the GM takes in the window, and the app does what it has put off


def opened(folder, key, pause, *flags):
    return json.loads(output_of("-m", "tests.bench.first_opening", key, pause, *flags, data=folder))


def measure(large):
    cases = {page: (key, PAUSE_MS) for page, key in KEYS.items()}
    cases["the first duel, with no pause"] = ("Return", 0)
    cases |= {f"{page}, the records read": (KEYS[page], PAUSE_MS, "read") for page in ("Roster", "Records")}
    for key in KEYS.values():
        opened(large, key, 0)  # which caches the bytecode
    runs = [{name: opened(large, *case) for name, case in cases.items()} for _ in range(RUNS)]
    repaint = statistics.median(each["repaint"] for run in runs for each in run.values())
    for name in cases:
        opening = statistics.median(run[name]["opening"] for run in runs)
        report(f"First opening: {name} / a repaint", opening, repaint, MOST_REPAINTS)
    hold = statistics.median(run[page]["hold"] for run in runs for page in KEYS)
    report("Longest hold just after the start / a repaint", hold, repaint, MOST_REPAINTS)
