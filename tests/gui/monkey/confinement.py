"""Keeps the monkey in its own folder, and takes from a run what would differ the next time."""

import os
import sys
import uuid
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest

from gui import session
from gui.duel.quest import estimate_panel
from gui.printing import printer
from gui.rule_sets import editor, review
from gui.shell import folder_notice, window
from gui.widgets import banner, forms, progress

NEVER_MS = 10**9
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT


def keep_inside(folder):
    def audit(event, arguments):
        if (event == "open" and arguments[2] & _WRITING) or event == "os.mkdir":
            path = arguments[0]
        elif event == "os.rename":
            path = arguments[1]
        else:
            return
        if not isinstance(path, int) and not Path(os.fsdecode(path)).absolute().is_relative_to(folder):
            raise AssertionError(f"{path} is outside the monkey's folder")

    sys.addaudithook(audit)
    os.environ |= {"XDG_CONFIG_HOME": str(folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder)}
    QDesktopServices.openUrl = lambda _url: False
    if sys.platform != "linux":  # the system's own dialog would wait for a person
        printer.has_print_dialog = lambda _printer: False


class Clock(datetime):
    present = datetime(2026, 3, 14, 20, 30)

    @classmethod
    def now(cls, tz=None):
        return cls.present

    @classmethod
    def advance(cls):
        cls.present += timedelta(minutes=1)


def make_repeatable(seed):
    """Ids come from the seed, and time passes only by actions. Gives the clock."""
    source = Random(seed)
    uuid.uuid4 = lambda: uuid.UUID(int=source.getrandbits(128), version=4)
    session.datetime = Clock
    forms.SAVE_AFTER_MS = banner.NEWS_MS = window.FOLDER_CHECK_MS = folder_notice.RETRY_MS = NEVER_MS
    editor.SETTLE_MS, review.WAIT_SECONDS = NEVER_MS, 30
    estimate_panel.QUIET_MS = NEVER_MS
    make_work_slow(True)
    return Clock


def make_work_slow(slow):
    """Slow work shows its progress, which runs the event loop in the middle of an action."""
    progress.SHOW_AFTER_MS = progress.REFRESH_MS = 0 if slow else NEVER_MS


def cancel_next_progress():
    advance = progress._ProgressDialog.advance

    def press_escape(dialog, done, total):
        progress._ProgressDialog.advance = advance
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    if advance.__name__ != press_escape.__name__:
        progress._ProgressDialog.advance = press_escape
