"""Start-up and memory at rest, against a bare, empty QMainWindow. A start ends when a key is answered."""

import sys
import time
from functools import partial

from tests.bench.material import medians, output_of, python, report

RUNS = 21


def until_ready(kind, folder):
    start = time.perf_counter()
    with python("-m", "tests.bench.probe", kind, data=folder) as process:
        assert process.stdout.readline() == "ready\n"
        return time.perf_counter() - start


def until_handed_over(folder):
    with python("-m", "tests.bench.probe", "app", "rest", data=folder) as first:
        assert first.stdout.readline() == "ready\n"
        start = time.perf_counter()
        with python("-m", "gui", data=folder) as second:
            try:
                assert second.wait(timeout=60) == 0
                return time.perf_counter() - start
            finally:
                second.kill()
                first.kill()


def measure(empty, large):
    cases = (("bare", None), ("app", empty), ("app", large))
    medians(1, *(partial(until_ready, *case) for case in cases))
    bare, on_empty, on_large = medians(RUNS, *(partial(until_ready, *case) for case in cases))
    report("Start, empty folder / bare window", on_empty, bare, 1.6)
    report("Start, large folder / bare window", on_large, bare, 1.6)
    report("Start, large folder / empty folder", on_large, on_empty, 1.1)
    report("Second start, until it ends / bare window", *medians(5, partial(until_handed_over, empty)), bare, 2.5)
    if sys.platform == "linux":
        bare, *ours = (
            float(output_of("-m", "tests.bench.probe", kind, "rest", data=at).split()[1]) for kind, at in cases
        )
        for name, resident in zip(("empty", "large"), ours, strict=True):
            report(f"Memory at rest, {name} folder / bare window", resident, bare, 2, "MB")
