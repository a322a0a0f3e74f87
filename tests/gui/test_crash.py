import threading

import pytest
from PySide6.QtCore import QTimer

from gui.shell.crash import LOG, LOG_BYTES, ErrorHandler
from tests.gui.stored import bout


@pytest.fixture
def handler(gm):
    made = ErrorHandler(gm.folder)
    made.window = gm.window
    return made


def fail_in_a_slot(gm, handler, *causes):
    def fail(cause):
        raise ValueError(cause)

    with handler.installed():
        for cause in causes:
            QTimer.singleShot(0, lambda cause=cause: fail(cause))
        gm.settle()
        gm.settle()


def test_many_errors_make_one_calm_message_and_are_all_logged(gm, handler):
    gm.take_up(duel := bout(finished=False))
    fail_in_a_slot(gm, handler, "first fault", "second fault")
    assert len(gm.dialogs()) == 1
    assert str(gm.folder / LOG) in gm.sees()
    assert "Traceback" not in gm.sees()
    gm.press("Enter")
    log = (gm.folder / LOG).read_text(encoding="utf-8")
    assert "ValueError: first fault" in log
    assert "ValueError: second fault" in log
    assert gm.duel.log == gm.store.duels.load(duel.id).log == duel.log


def test_a_later_error_is_told_again(gm, handler):
    for cause in ("one", "another"):
        fail_in_a_slot(gm, handler, cause)
        assert "Something went wrong" in gm.sees()
        gm.press("Enter")


def test_an_error_in_a_thread_is_told_in_the_window(gm, handler):
    with handler.installed():
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
    gm.settle()
    assert "Something went wrong" in gm.sees()
    assert "ZeroDivisionError" in (gm.folder / LOG).read_text(encoding="utf-8")
    gm.press("Enter")


def test_the_log_is_bounded_and_keeps_the_latest(gm, handler):
    fail_in_a_slot(gm, handler, *(f"{'x' * 50_000} fault {number} \ud800" for number in range(15)))
    gm.press("Enter")
    assert (gm.folder / LOG).stat().st_size <= LOG_BYTES
    assert b"fault 14" in (gm.folder / LOG).read_bytes()


def test_an_error_is_told_even_if_no_log_can_be_written(gm, handler):
    (gm.folder / LOG).mkdir()
    fail_in_a_slot(gm, handler, "unlogged")
    assert "No log file could be written" in gm.sees()
    gm.press("Enter")
