"""Measures each speed target as a ratio, in one run. Name some parts to run only those."""

import argparse
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.bench.material import fill_large

PARTS = ("start", "window", "holds", "season", "scale", "odds", "paste", "quest", "party", "tournament", "prizes")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no part is named {', '.join(unknown)}")
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    screen = os.environ.get("QT_QPA_PLATFORM", "on screen")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores, {screen}", flush=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folders = scratch / "empty", scratch / "large"
        if {"start", "window", "holds", "season", "tournament", "prizes"} & set(parts):
            fill_large(folders[1])
        for part in parts:
            module = import_module(f"tests.bench.{part}")
            if part in ("odds", "paste", "quest"):
                module.main()
            else:
                module.measure(
                    *{
                        "scale": [scratch],
                        "holds": folders[1:],
                        "season": folders[1:],
                        "party": [scratch / "party"],
                        "tournament": folders[1:],
                    }.get(part, folders)
                )


main()
