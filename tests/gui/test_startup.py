"""The `duelsheet` command, in real processes."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from engine.storage import location
from engine.storage.data_store import DataStore
from engine.version import __version__
from tests.gui.stored import as_file, bout

# Runs the app with a GM who reads out each window, and answers its dialogs with the keys in ANSWERS.
ATTENDED = """
import json, os, sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel
import gui.shell.app, gui.shell.startup
from gui.widgets.progress import Progress

answers, out, seen = os.environ["ANSWERS"].split(), sys.stdout, []
make_application = gui.shell.startup._application

def attend():
    if Progress.under_way:  # on a slow machine, the window is still opening its file
        return
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    front = QApplication.activeModalWidget() or shown[0]
    if not (seen or front.isActiveWindow()):  # nobody can type into it yet
        return
    seen.append(front.windowTitle())
    words = [label.text() for label in front.findChildren(QLabel) if label.isVisible()]
    print(json.dumps(" ".join([front.windowTitle(), *words]).replace("\\u200b", "")), file=out, flush=True)
    if answers:
        QTest.keyClick(front.focusWidget() or front, Qt.Key["Key_" + answers.pop(0)])
    else:
        front.close()

def attended_application():
    app = make_application()
    QTimer(app, interval=200, timeout=attend).start()
    return app

gui.shell.startup._application = attended_application
exec(os.environ["BEFORE"])
sys.exit(gui.shell.app.main())
"""


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DUELSHEET_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "data"


def python(*arguments, **variables):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | variables, capture_output=True, encoding="utf-8", errors="replace", timeout=180
    )


def attended(*arguments, answers="", before=""):
    """The exit status, and the words of each window in turn."""
    ran = python("-c", ATTENDED, *arguments, ANSWERS=answers, BEFORE=before)
    assert ran.stdout, ran.stderr
    return ran.returncode, [json.loads(line) for line in ran.stdout.splitlines()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "lock"}


def test_version_and_help_need_neither_qt_nor_a_data_folder(data):
    version = python("-X", "importtime", "-m", "gui", "--version")
    assert version.stdout.strip() == f"Duel Sheet {__version__}"
    assert "PySide6" not in version.stderr
    assert "usage: duelsheet" in python("-m", "gui", "--help").stdout
    assert not data.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(("named", "words"), [(False, "there is no display"), (True, "cannot be reached")])
def test_a_missing_display_is_said_in_one_line(data, tmp_path, monkeypatch, named, words):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    ran = python("-m", "gui", **({"DISPLAY": str(tmp_path / "no-display:0")} if named else {}))
    assert ran.returncode == 2
    assert words in ran.stderr
    assert len(ran.stderr.splitlines()) == 1


def test_the_window_opens_without_a_console_or_any_heavy_library(data):
    heavy = "{'reportlab', 'pypdf', 'PySide6.QtPdf', 'gui.records.page'} & set(sys.modules)"
    count = f"lambda: print(len({heavy}), file=out, flush=True)"
    before = f"import atexit; sys.stdout = sys.stderr = None; atexit.register({count})"
    status, (window, loaded) = attended(before=before)
    assert (status, loaded) == (0, 0)
    assert window.startswith("Duel Sheet")


def test_an_unfinished_file_is_stored_and_taken_up(data, tmp_path):
    duel = bout(finished=False, gm="Mira")
    status, (window,) = attended(as_file(duel, tmp_path))
    assert status == 0
    assert "GM Mira" in window
    assert DataStore.open(data, write=False).settings.current.current_duel == duel.id


def test_a_bad_file_is_told_in_the_window(data, tmp_path):
    status, (window,) = attended(tmp_path / "gone.duel.json")
    assert status == 0
    assert "“gone.duel.json” cannot be opened" in window


def test_a_start_that_gets_no_answer_says_so_and_writes_nothing(data, tmp_path):
    impatient = "import gui.shell.second_start; gui.shell.second_start.QUIET_SECONDS = 0.1"
    with DataStore.open(data):
        before = contents(data)
        status, (message,) = attended(as_file(bout(finished=False), tmp_path), answers="Escape", before=impatient)
        assert contents(data) == before
    assert status == 2
    assert "Duel Sheet is already open" in message


def test_newer_data_is_refused_untouched(data):
    DataStore.open(data).close()
    settings = data / "books" / "settings.json"
    text = settings.read_text(encoding="utf-8")
    settings.write_text(json.dumps(json.loads(text)).replace('"version": 1', '"version": 99'), encoding="utf-8")
    before = contents(data)
    status, (refusal,) = attended()
    assert status == 2
    assert "newer Duel Sheet" in refusal
    assert contents(data) == before


@pytest.fixture
def damaged(data):
    with DataStore.open(data) as store:
        store.settings.change(gm="Mira")
    (data / "books" / "settings.json").write_bytes(b"{ torn")


def test_a_damaged_file_is_kept_aside_and_the_last_good_copy_offered(data, damaged):
    status, (offer, window) = attended(answers="Return")
    assert status == 0
    assert "There is a good copy" in offer
    assert "GM Mira" in window
    assert list(contents(data / "damaged").values()) == [b"{ torn"]


def test_declining_the_repair_changes_nothing(data, damaged):
    before = contents(data)
    assert attended(answers="Escape")[0] == 2
    assert contents(data) == before


def test_a_data_folder_that_cannot_be_made_is_explained(data):
    data.write_text("a file", encoding="utf-8")
    status, (explanation,) = attended()
    assert status == 2
    assert str(data) in explanation
    assert "DUELSHEET_DATA" in explanation


def test_a_fault_that_stops_the_start_is_told_and_logged(data):
    status, (message,) = attended(before="gui.shell.startup.Window = None")
    assert status == 1
    assert "Duel Sheet cannot start" in message
    assert "TypeError" in (data / "errors.log").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl+C to a whole console")
def test_a_running_app_backs_up_by_itself_and_ends_on_ctrl_c(data):
    with subprocess.Popen([sys.executable, "-m", "gui"], stderr=subprocess.PIPE) as app:
        try:
            give_up = time.monotonic() + 60
            while not list(data.glob("backups/*.zip")) and app.poll() is None and time.monotonic() < give_up:
                time.sleep(0.1)
            app.send_signal(signal.SIGINT)
            assert b"Traceback" not in app.communicate(timeout=30)[1]
        finally:
            app.kill()
    assert app.returncode == -signal.SIGINT
    with DataStore.open(data) as store:
        assert len(store.backups.automatic()) == 1


def test_a_duel_that_cannot_be_shown_is_put_aside_rather_than_stop_every_start(data):
    with DataStore.open(data) as store:
        store.settings.change(current_duel=store.duels.save(bout(finished=False)).id)
    fault = (
        "gui.shell.startup.Window = lambda s, w=gui.shell.startup.Window: 1 / 0 if s.settings.current_duel else w(s)"
    )
    status, (message, window) = attended(answers="Return", before=fault)
    assert status == 0
    assert "Something went wrong" in message
    assert "it is paused" in window
    assert len(DataStore.open(data, write=False).duels.records()) == 1


def test_a_chosen_folder_that_is_gone_at_the_start_is_not_replaced_by_an_empty_one(data, tmp_path):
    location.remember([tmp_path / "stick"])
    status, seen = attended(answers="Return Escape")
    assert (status, ["The data folder is gone" in words for words in seen]) == (2, [True, True])
    assert not data.exists() and not (tmp_path / "stick").exists()


def test_a_usual_folder_that_was_moved_between_two_starts_is_missed(data, tmp_path):
    at_once = "gui.shell.startup.FOLDER_CHECK_MS = 0"
    assert "was not found" not in attended(answers="Shift", before=at_once)[1][-1]
    data.rename(tmp_path / "moved")
    assert f"Your data was not found in {data}" in attended(answers="Shift", before=at_once)[1][-1]
