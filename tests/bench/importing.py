"""The import of many duels, against replaying them and writing the same files durably, each in a new process."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from engine.formats.duel_file import encode_duel
from tests.bench.material import finished_duels, medians, output_of, report, seconds

# Python lists the files itself, as 10,000 names are too long for a command line on some systems.
IMPORT = """
import pathlib, sys
from engine.cli import main
sys.exit(main(["import", *map(str, sorted(pathlib.Path(sys.argv[1]).iterdir())[: int(sys.argv[2])])]))
"""
REPLAY_AND_WRITE = """
import os, pathlib, sys
from engine.formats.duel_file import decode_duel
folder = pathlib.Path(os.environ["DUELSHEET_DATA"])
for path in sorted(pathlib.Path(sys.argv[1]).iterdir())[: int(sys.argv[2])]:
    content = path.read_bytes()
    decode_duel(content)
    with open(folder / "unfinished", "xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    os.replace(folder / "unfinished", folder / path.name)
"""


def measure(scratch, count):
    files = scratch / "files"
    files.mkdir()
    for duel in finished_duels(count):
        (files / f"{duel.id}.duel.json").write_bytes(encode_duel(duel))
    cases = ((IMPORT, count), (REPLAY_AND_WRITE, count), (IMPORT, count // 10))
    ours, plain, tenth = medians(3, *(partial(_running, files, *case) for case in cases))
    report(f"Import, {count:,} duels / replaying and writing them", ours, plain, 1.5, "s")
    report(f"Import, {count:,} duels / {count // 10:,}", ours, tenth, 12, "s")


def _running(files, script, count):
    folder = Path(tempfile.mkdtemp(dir=files.parent))
    taken = seconds(partial(output_of, "-c", script, files, count, data=folder))
    shutil.rmtree(folder)
    return taken
