"""The monkey's own process. It names each action on stdout before it does it."""

import faulthandler
import gc
import json
import os
import sys
import threading
import traceback
from pathlib import Path
from random import Random

from PySide6.QtCore import QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tests.gui.monkey import checks, confinement
from tests.gui.monkey.actions import Monkey
from tests.gui.monkey.reach import Reach

HANG_SECONDS = 120
CHECK_EVERY = 50
# Other warnings are about the offscreen platform, fonts and the like.
QT_MISUSE = ("QObject::", "QLayout", "QWidget::", "QPainter::", "QBasicTimer::", "QCoreApplication::")


def main(seed, actions, at_most):
    sys.excepthook = lambda _kind, error, _trace: _fail(error)
    sys.unraisablehook = threading.excepthook = lambda raised: _fail(raised.exc_value)
    qInstallMessageHandler(_hear_qt)
    app = QApplication(["monkey"])
    app.setQuitOnLastWindowClosed(False)
    # Inside the event loop, as outside it Qt puts off deletions that it would not put off in the app.
    QTimer.singleShot(0, lambda: (_run(seed, actions, at_most), app.exit()))
    app.exec()


def _run(seed, actions, at_most):
    folder = Path(os.environ["MONKEY_FOLDER"])
    confinement.keep_inside(folder)
    clock = confinement.make_repeatable(seed)
    reach = Reach()
    gc.freeze()
    gc.disable()  # each check collects, and looks at what it finds
    monkey = Monkey(Random(seed), folder, reach)
    for done, (words, act) in enumerate(monkey.actions(), 1):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        _say(action=f"{monkey.place}: {words}")
        act()
        monkey.gm.settle()
        clock.advance()
        reach.look(monkey.gm)
        last = done >= at_most or (done >= actions and not reach.missed)
        if last or done % CHECK_EVERY == 0:
            checks.check_all(monkey.gm)
        if last:
            break
    monkey.gm.quit()
    _say(reached=sorted(reach.reached), missed=reach.missed)


def _say(**news):
    print(json.dumps(news), flush=True)


def _hear_qt(_kind, _context, message):
    if message.startswith(QT_MISUSE):
        traceback.print_stack()
        _fail(AssertionError(f"Qt warns: {message}"))


def _fail(error):
    """At once, as Qt carries on after an exception in a slot."""
    traceback.print_exception(error)
    sys.stderr.flush()
    os._exit(1)
