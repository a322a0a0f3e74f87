"""Drives the real window as a GM does: by key and by click."""

from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QLineEdit, QWidget

from engine.storage.data_store import DataStore
from gui.session import Session
from gui.shell.window import Window
from gui.widgets.key_names import key_sequence


class GM:
    def __init__(self, qtbot, folder, size=(1366, 700)):
        self.qtbot, self.folder, self.size = qtbot, folder, size
        self.launch()

    def launch(self):
        self.store = DataStore.open(self.folder)
        self.session = Session(self.store, Random(20))
        self.window = Window(self.session)
        if self.size:
            self.window.resize(*self.size)
        self.window.show()
        self.settle()

    def quit(self):
        for dialog in self.dialogs():
            dialog.reject()
        self.window.close()
        for made in (self.window, self.window.controller, self.session):
            made.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.store.close()

    def restart(self):
        self.quit()
        self.launch()

    @property
    def duel(self):
        return self.window.controller.duel

    def take_up(self, duel):
        self.window.controller.take_up(self.store.duels.save(duel))
        self.settle()

    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    @property
    def front(self):
        """The dialog in front, or else the window."""
        return QApplication.activeModalWidget() or self.window

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if QApplication.activeWindow() is not self.front:
            self.front.activateWindow()
            QTest.qWaitForWindowActive(self.front)
        QApplication.processEvents()

    def press(self, *keys):
        """Keys by name, such as "A", "Space", "Enter" or "Ctrl+Z", to whatever has the focus."""
        for name in keys:
            combination = key_sequence("Return" if name == "Enter" else name)[0]
            QTest.keyClick(QApplication.focusWidget() or self.front, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        for char in text:
            target = QApplication.focusWidget() or self.front
            if char.isascii():
                QTest.keyClicks(target, char)
            else:
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click, target, Qt.Key.Key_unknown, char, Qt.KeyboardModifier.NoModifier
                )
        self.settle()

    def find(self, name, kind=QWidget):
        """The one visible control with this accessible name."""
        shown = [widget for widget in self.front.findChildren(kind) if widget.isVisible()]
        found = [widget for widget in shown if widget.accessibleName() == name]
        assert len(found) == 1, (
            f"{len(found)} of {name!r} in {[w.accessibleName() for w in shown if w.accessibleName()]}"
        )
        return found[0]

    def click(self, name):
        button = self.find(name, QAbstractButton)
        assert button.isEnabled(), f"{name} is disabled"
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))
        self.settle()

    def fill(self, name, text):
        self.find(name).setFocus()
        self.press("Ctrl+A", "Delete")
        self.type(str(text))

    def select(self, name, label):
        """Picks the first choice whose label holds `label`, with the arrow keys."""
        box = self.find(name)
        wanted = box.findText(label, Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchCaseSensitive)
        assert wanted >= 0, [box.itemText(index) for index in range(box.count())]
        box.setFocus()
        steps = wanted - box.currentIndex()
        self.press(*["Down" if steps > 0 else "Up"] * abs(steps))

    def choose_file(self, path):
        assert isinstance(self.front, QFileDialog)
        self.front.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.front.accept()
        self.settle()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def sees(self):
        """The words on the front window: its labels, and what the painted widgets tell a screen reader."""
        words = []
        for widget in self.front.findChildren(QWidget):
            if widget.isVisible():
                text = widget.text() if isinstance(widget, QLabel) else widget.accessibleName()
                words += [text, widget.accessibleDescription()]
        return "\n".join(filter(None, words)).replace("\u200b", "")
