"""A second start hands its files to the open window. Every app here is a real process."""

import json
import os
import subprocess
import sys
import time

import pytest

from engine.formats.rule_set_file import rule_set_toml
from engine.storage.data_store import DataStore
from tests.duels import SAMPLES
from tests.gui.stored import as_file, bout
from tests.gui.test_guild_rules_sharing import MINE

CHECKOUT = SAMPLES.parent.parent

# Runs the app, writes down what it shows, and runs what it finds in its file of orders.
WATCHED = """
import json, os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QLabel
import gui.shell.app, gui.shell.second_start, gui.shell.startup

gui.shell.second_start.QUIET_SECONDS = float(os.environ["QUIET"])
report, orders = Path(os.environ["REPORT"]), Path(os.environ["REPORT"] + ".orders")
make_application, last = gui.shell.startup._application, [None]

def watch():
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    if not shown:
        return
    app, front = QApplication.instance(), QApplication.activeModalWidget() or shown[0]
    words = [label.text() for label in front.findChildren(QLabel) if label.isVisible()]
    state = "minimised" if front.isMinimized() else "in sight"
    line = json.dumps(" ".join([state, front.windowTitle(), *words]).replace("\\u200b", ""))
    if line != last[0]:
        last[0] = line
        with report.open("a", encoding="ascii") as file:
            print(line, file=file)
    if orders.exists():
        order = orders.read_text(encoding="utf-8")
        orders.unlink()
        exec(order)

def watched_application():
    app = make_application()
    QTimer(app, interval=50, timeout=watch).start()
    exec(os.environ["BEFORE"])
    return app

gui.shell.startup._application = watched_application
sys.exit(gui.shell.app.main())
"""


def wait_for(look, explain=lambda: ""):
    deadline = time.monotonic() + 60
    while not look():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)


class App:
    def __init__(self, report, arguments, folder, variables):
        self._report = report
        report.touch()
        command = [sys.executable, "-c", WATCHED, *map(str, arguments)]
        variables = os.environ | variables | {"REPORT": str(report)}
        self.process = subprocess.Popen(command, cwd=folder, env=variables, stderr=subprocess.PIPE)

    def seen(self):
        return [json.loads(line) for line in self._report.read_text(encoding="ascii").split("\n")[:-1]]

    def shows(self, words):
        wait_for(lambda: any(words in line for line in self.seen()[-1:]), self.seen)
        return self

    def do(self, order):
        orders = self._report.with_name(f"{self._report.name}.orders")
        self._report.with_suffix(".part").write_text(order, encoding="utf-8")
        self._report.with_suffix(".part").replace(orders)
        wait_for(lambda: not orders.exists())

    def ends_quietly(self):
        _, errors = self.process.communicate(timeout=60)
        assert (self.process.returncode, self.seen()) == (0, []), errors
        assert b"duelsheet" not in errors.lower()

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def data(tmp_path):
    return tmp_path / "Данные клуба"


@pytest.fixture
def start(tmp_path, data):
    started = []

    def start(*arguments, folder=CHECKOUT, data=data, quiet=60, before=""):
        variables = {
            "DUELSHEET_DATA": str(data),
            "QT_QPA_PLATFORM": "offscreen",
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            "PYTHONPATH": os.pathsep.join(filter(None, (str(CHECKOUT), os.environ.get("PYTHONPATH")))),
            "QUIET": str(quiet),
            "BEFORE": before,
        }
        started.append(App(tmp_path / f"report-{len(started)}", arguments, folder, variables))
        return started[-1]

    yield start
    for app in started:
        if app.process.returncode is None:
            app.kill()


def test_the_open_window_takes_the_files_and_comes_back_into_sight(start, data, tmp_path):
    first = start().shows("in sight")
    (sent := tmp_path / "受信 箱").mkdir()
    as_file(bout(), sent, "Бой №1.duelsheet")
    (sent / "κανόνες.duelsheet").write_bytes(rule_set_toml(MINE))
    start("Бой №1.duelsheet", "κανόνες.duelsheet", folder=sent, data=f"../{data.name}").ends_quietly()
    first.shows("This duel is not in your records").do("front.confirm()")
    first.shows("Imported as").do("front.showMinimized()")
    first.shows("minimised")
    start().ends_quietly()
    first.shows("in sight")
    with DataStore.open(data, write=False) as store:
        assert ([duel.id for duel in store.duels.records()], store.rule_sets.own) == ([bout().id], (MINE,))
    assert {path.name for path in data.iterdir()} <= {"books", "backups", "lock", "errors.log"}


def test_of_starts_at_the_same_moment_one_opens_every_file(start, data, tmp_path):
    names = ("deathroll", "hundred", "random-999")
    for name in names:
        text = (SAMPLES / f"{name}.rules.toml").read_text(encoding="utf-8")
        (tmp_path / name).write_text(text.replace('name = "', 'name = "Sent ', 1), encoding="utf-8")
    apps = [start(tmp_path / name) for name in names]
    wait_for(lambda: sum(app.process.poll() is None for app in apps) == 1)
    for app in apps:
        if app.process.poll() is not None:
            app.ends_quietly()

    def imported():
        with DataStore.open(data, write=False) as store:
            return len(store.rule_sets.own)

    wait_for(lambda: imported() == len(names), imported)


def test_a_hung_window_is_waited_for_and_a_killed_one_is_replaced(start, tmp_path):
    hang = f"import time\nwhile not Path({str(tmp_path / 'go')!r}).exists(): time.sleep(0.05)"
    first = start().shows("in sight")
    first.do(hang)
    second = start(as_file(bout(), tmp_path), quiet=0.1).shows("has not answered yet")
    (tmp_path / "go").touch()
    assert second.process.wait(60) == 0
    first.shows("This duel is not in your records").do("import time; time.sleep(600)")
    third = start(as_file(bout(finished=False, gm="Mira"), tmp_path), quiet=0.1).shows("has not answered yet")
    first.kill()
    third.shows("GM Mira")
    assert not any("already" in line for line in third.seen()[1:])


def test_macos_names_files_by_events_before_and_after_the_window_is_there(start, tmp_path):
    def event(path):
        return f"QApplication.sendEvent(app, QFileOpenEvent({str(path)!r}))"

    first = start(before=event(as_file(bout(finished=False, gm="Mira"), tmp_path))).shows("GM Mira")
    first.do(event(SAMPLES / "deathroll.rules.toml"))
    first.shows("You already have these rules")
    start(before=event(SAMPLES / "jon-v-sally.duel.json")).ends_quietly()
    first.shows("This duel is not in your records")
