"""Run in a new process: opens a bare window or the app, and says when it has answered a key.

Qt is imported late throughout, so that the app loads its modules in its own order.
"""

import os
import sys

REST_MS = 8000  # past the automatic backup


def resident_megabytes():
    with open("/proc/self/statm", encoding="ascii") as figures:  # noqa: PTH123 (pathlib would slow the bare window)
        return int(figures.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def painted_window():
    """Qt paints a window as it handles its exposure."""
    from PySide6.QtWidgets import QApplication

    window = next(widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    return window


def answer_a_key(*_):
    from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtWidgets import QApplication

    window = painted_window()
    key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Tab, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window.focusWidget() or window, key)
    QApplication.processEvents()
    print("ready", flush=True)
    if "rest" in sys.argv:
        loop = QEventLoop()
        QTimer.singleShot(REST_MS, loop.quit)
        loop.exec()
        print(resident_megabytes(), flush=True)
    os._exit(0)


def open_bare_window():
    from PySide6.QtCore import QSize
    from PySide6.QtWidgets import QApplication, QMainWindow

    _app, window = QApplication([]), QMainWindow()
    window.resize(QSize(1280, 800).boundedTo(window.screen().availableSize()))
    window.show()
    answer_a_key()


class Eavesdropper:
    """An import hook that finds nothing. When the app has loaded Qt, it stands in for Qt's event loop."""

    def __init__(self, stand_in):
        self._stand_in = stand_in

    def _run(self, *_):
        try:
            self._stand_in()
        except Exception as error:  # the app would show it in a dialog, and wait for ever
            sys.__excepthook__(type(error), error, error.__traceback__)
            os._exit(1)

    def find_spec(self, name, *_):
        if name == "gui.shell.window":
            sys.modules["PySide6.QtWidgets"].QApplication.exec = self._run


def open_app(then=answer_a_key):
    from gui.shell.app import main

    sys.meta_path.insert(0, Eavesdropper(then))
    main([])


if __name__ == "__main__":
    open_bare_window() if "bare" in sys.argv else open_app()
