"""Measures each speed target as a ratio, in one run. Name some parts to run only those."""

import argparse
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from engine.storage.data_store import DataStore
from tests.bench.material import fill_large

# Each part, with what its `measure` is given.
PARTS = {
    "start": ("empty", "large"),
    "pages": ("large",),
    "looks": ("large",),
    "window": ("empty", "large"),
    "lists": ("large",),
    "holds": ("scratch", "large"),
    "season": ("scratch", "large"),
    "scale": ("scratch",),
    "importing": ("scratch", "duels"),
    "odds": (),
    "paste": (),
    "quest": (),
    "portraits": (),
    "party": ("party",),
    "tournament": ("scratch", "large"),
    "prizes": ("empty", "large"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--large", type=Path, metavar="FOLDER", help="keeps the large folder here for the next run")
    parser.add_argument("--duels", type=int, default=10_000, help="how many to import; %(default)s unless given")
    asked = parser.parse_args()
    parts = asked.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no part is named {', '.join(unknown)}")
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    screen = os.environ.get("QT_QPA_PLATFORM", "on screen")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores, {screen}", flush=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        large = asked.large.resolve() if asked.large else scratch / "large"
        given = {"scratch": scratch, "empty": scratch / "empty", "party": scratch / "party", "large": large}
        given["duels"] = asked.duels
        if any("large" in PARTS[part] for part in parts) and not large.exists():
            fill_large(large)
        for part in parts:
            if "large" in PARTS[part]:
                with DataStore.open(large) as store:  # an earlier part or run may have left a duel on the table
                    store.settings.change(current_duel="")
            module = import_module(f"tests.bench.{part}")
            module.measure(*map(given.get, PARTS[part])) if PARTS[part] else module.main()


main()
