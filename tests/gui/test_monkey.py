from tests.gui.monkey.supervisor import run

SEED = 1


def test_two_thousand_actions_break_nothing_and_reach_every_screen_and_game():
    report = run(SEED, 2000, at_most=8000)
    assert not report.failure, str(report)
    assert not report.missed, str(report)


def with_fault(statement, first=""):
    """The monkey's report when the statement is run each time the window shows its status."""
    before = f"""
{first}
import os, gui.shell.window
show_status = gui.shell.window.Window._show_status
def faulty(window):
    show_status(window)
    if window.isVisible():
        {statement}
gui.shell.window.Window._show_status = faulty
"""
    return run(SEED, 200, before=before)


def test_a_hard_crash_is_reported_with_its_seed_its_trace_and_the_last_actions():
    report = with_fault("os.abort()")
    assert all(words in str(report) for words in ("in faulty", f"--seed {SEED}", report.last_actions[-1]))


def test_an_exception_in_a_slot_is_a_failure():
    assert "ZeroDivisionError" in with_fault("1 / 0").failure


def test_a_hang_is_a_failure():
    impatient = "import threading, tests.gui.monkey.child as child; child.HANG_SECONDS = 1"
    assert "Timeout" in with_fault("threading.Event().wait()", impatient).failure


def test_a_wrong_balance_is_a_failure():
    wrong = "import engine.club.ledger as ledger; ledger.Account.money = property(lambda account: -7)"
    assert "the balance of" in run(SEED, 1, before=wrong).failure


def test_a_wrapper_that_could_outlive_its_object_is_a_failure():
    assert "QWidgetItem" in with_fault("window.centralWidget().layout().itemAt(0)").failure
