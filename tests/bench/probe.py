"""Run in a new process: opens a bare window or the app, and says when it has answered a key."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

REST_MS = 8000  # past the automatic backup


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text(encoding="ascii").split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def answer_a_key(*_):
    from PySide6.QtCore import Qt

    window = next(widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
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


if __name__ == "__main__" and "bare" in sys.argv:
    app, bare = QApplication([]), QMainWindow()
    bare.setCentralWidget(QLineEdit())
    bare.resize(bare.screen().availableSize().boundedTo(type(bare.size())(1280, 800)))
    bare.show()
    answer_a_key()
elif __name__ == "__main__":
    from gui.app import main

    QApplication.exec = answer_a_key
    main([])
