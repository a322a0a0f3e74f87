"""A crash that ends the process, and the start after it."""

import signal
import sys
from unittest.mock import Mock

import pytest

from engine.storage.data_store import DataStore
from gui.shell.hard_crash import hard_crashes_logged
from tests.gui.stored import as_file, bout
from tests.gui.test_startup import ATTENDED, attended, data, python  # noqa: F401 (data is a fixture)

pytestmark = pytest.mark.usefixtures("data")
NEWS = "Duel Sheet crashed the last time it ran."


def once_open(statement):
    """Has the statement run in place of the GM's first look at the window."""
    return f"import faulthandler, signal\ndef attend():\n    if not Progress.under_way:\n        {statement}"


def end_by(statement):
    no_core = "" if sys.platform == "win32" else "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
    return python("-c", ATTENDED, ANSWERS="", BEFORE=no_core + once_open(statement)).returncode


@pytest.mark.parametrize("crash", ["faulthandler._sigsegv()", "os.abort()"])
def test_a_crash_is_logged_and_told_once_and_the_duel_goes_on(tmp_path, crash):
    with DataStore.open(tmp_path / "data") as store:
        duel = store.duels.save(bout(finished=False))
        store.settings.change(current_duel=duel.id)
    assert end_by(crash) != 0
    assert "in attend" in (tmp_path / "data" / "errors.log").read_text(encoding="utf-8")
    status, windows = attended(answers="W")
    assert (status, len(windows)) == (0, 2), windows
    assert f"{NEWS} The duel is at its last saved step." in windows[0]
    assert len(DataStore.open(tmp_path / "data", write=False).duels.load(duel.id).log) == len(duel.log) + 1
    assert NEWS not in attended()[1][0]


def test_enter_starts_a_duel_straight_after_the_news(tmp_path):
    end_by("os.abort()")
    _, (window, _) = attended(answers="Return")
    assert f"{NEWS} Everything that was saved is still here." in window
    assert DataStore.open(tmp_path / "data", write=False).settings.current.current_duel


def test_a_file_named_at_the_start_hides_neither_the_news_nor_its_own_trouble(tmp_path):
    end_by("os.abort()")
    assert NEWS in attended(as_file(bout(finished=False), tmp_path))[1][0]
    end_by("os.abort()")
    _, (window,) = attended(tmp_path / "gone.duel.json")
    assert NEWS in window and "cannot be opened" in window


def test_ctrl_c_is_no_crash():
    assert end_by("signal.raise_signal(signal.SIGINT)") == (3 if sys.platform == "win32" else -signal.SIGINT)
    assert NEWS not in attended()[1][0]


def test_a_refused_second_window_neither_counts_as_a_crash_nor_uses_up_the_news(tmp_path):
    for crashed in (False, True):
        if crashed:
            end_by("os.abort()")
        with DataStore.open(tmp_path / "data"):
            assert attended(answers="Escape")[0] == 2
        assert (NEWS in attended()[1][0]) == crashed


def test_the_app_opens_where_no_log_can_be_written(tmp_path):
    (tmp_path / "data" / "errors.log").mkdir(parents=True)
    status, (window,) = attended()
    assert status == 0 and NEWS not in window


@pytest.mark.parametrize(
    ("fault", "is_crash"),
    [("code 0x8001010d", False), ("code 0x80004005", False), ("code 0x80000003", True), ("access violation", True)],
)
def test_an_error_that_windows_handled_is_no_crash(tmp_path, monkeypatch, fault, is_crash):
    (tmp_path / "errors.log").write_text(f"Windows fatal exception: {fault}\n\nCurrent thread 0x1:\n", encoding="utf-8")
    monkeypatch.setattr("gui.shell.hard_crash.faulthandler", Mock())  # pytest's own must stay on
    with hard_crashes_logged(tmp_path) as crashed:
        assert crashed == is_crash
