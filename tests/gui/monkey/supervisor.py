"""Runs the monkey in a child process, so that a hard crash or a hang still gives the seed and the last actions."""

import json
import os
import subprocess
import sys
import tempfile
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

CHECKOUT = Path(__file__).parents[3]
ACTIONS_TOLD = 30
PROGRESS_EVERY = 1000
SPOIL_FREED_MEMORY = {"MALLOC_PERTURB_": "165", "MallocScribble": "1"}  # glibc, and macOS


@dataclass
class Report:
    seed: int
    done: int = 0
    last_actions: deque = field(default_factory=lambda: deque(maxlen=ACTIONS_TOLD))
    failure: str = ""
    reached: list = field(default_factory=list)
    missed: list = field(default_factory=list)

    def __str__(self):
        if self.failure:
            again = f"python3 packaging/run.py soak --seed {self.seed} --actions {max(1, self.done)}"
            head = f"Seed {self.seed} failed at action {self.done:,}. To see it again: {again}"
            return "\n".join([self.failure, "The last actions:", *self.last_actions, head])
        return (
            f"Seed {self.seed} passed {self.done:,} actions.\n"
            f"Reached: {', '.join(self.reached)}.\nNot reached: {', '.join(self.missed) or 'nothing'}."
        )


def run(seed, actions, *, at_most=0, progress=None, before=""):
    """It goes on past `actions`, up to `at_most`, while anything is not reached. The child runs `before` first."""
    report = Report(seed)
    with tempfile.TemporaryDirectory(prefix="duelsheet-monkey-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        script = f"{before}\nfrom tests.gui.monkey.child import main\nmain({seed}, {actions}, {max(actions, at_most)})"
        with (
            (folder / "stderr").open("wb") as errors,
            subprocess.Popen(
                [sys.executable, "-B", "-X", "faulthandler", "-c", script],
                cwd=CHECKOUT,
                env=_environment(folder),
                stdout=subprocess.PIPE,
                stderr=errors,
            ) as child,
        ):
            try:
                for line in child.stdout:
                    _note(report, json.loads(line), progress)
            except BaseException:
                child.kill()
                raise
        if child.returncode or not report.reached:
            said = (folder / "stderr").read_text(encoding="utf-8", errors="replace")
            report.failure = f"{said[-8000:]}\nThe process ended with status {child.returncode}."
    return report


def _note(report, news, progress):
    if "action" not in news:
        report.reached, report.missed = news["reached"], news["missed"]
        return
    report.done += 1
    report.last_actions.append(f"{report.done:>7}  {news['action']}")
    if progress and report.done % PROGRESS_EVERY == 0:
        progress(report.done)


def _environment(folder):
    home = folder / "home"
    home.mkdir()
    homes = ("HOME", "USERPROFILE", "TMPDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
    return (
        os.environ
        | SPOIL_FREED_MEMORY
        | dict.fromkeys(homes, str(home))
        | {
            "MONKEY_FOLDER": str(folder),
            "CUPS_SERVER": str(folder / "no-printers"),
            "QT_QPA_PLATFORM": "offscreen",
            "PYTHONHASHSEED": "0",
        }
    )
