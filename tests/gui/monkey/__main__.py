"""`python3 packaging/run.py soak`."""

import argparse
import random
import sys

from tests.gui.monkey.supervisor import run

parser = argparse.ArgumentParser(prog="run.py soak", description="Drives the window at random, and checks as it goes.")
parser.add_argument("--seed", type=int, default=random.randrange(1_000_000), help="a new one unless given")
parser.add_argument("--actions", type=int, default=100_000, help="%(default)s unless given")
asked = parser.parse_args()
sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows cannot take every letter that is typed
print(f"Seed {asked.seed}, {asked.actions:,} actions.", flush=True)
report = run(asked.seed, asked.actions, progress=lambda done: print(f"{done:,} actions", flush=True))
print(report)
sys.exit(1 if report.failure else 0)
