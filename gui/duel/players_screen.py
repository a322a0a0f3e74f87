"""A second window for the players: the cards, the dice and the last result, large, with no controls."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.duel.wizard_state import wizard_state
from gui.duel.between_duels import BetweenDuels
from gui.duel.players_stage import PlayersStage
from gui.duel.scenes.cast import public_cast
from gui.duel_controller import DuelController
from gui.session import Session
from gui.widgets.drawing import smooth_painter
from gui.widgets.key_names import key_sequence


class PlayersScreen(QWidget):
    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self._stage = PlayersStage(None)
        self._gm_window: QWidget | None = None
        self.setWindowTitle("Players' screen – Duel Sheet")
        self.setAccessibleName("Players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(960, 540)
        self.between_duels = BetweenDuels(self, controller)
        self.between_duels.changed.connect(self._follow)
        controller.changed.connect(self._follow)
        session.settings_changed.connect(self._follow)
        session.data_changed.connect(self._follow)  # a portrait may be new

    def present(self, gm_window: QWidget, *, full: bool) -> None:
        if self._gm_window is None:  # it has no parent, which would keep it over the GM's window
            gm_window.destroyed.connect(self.deleteLater)
        self._gm_window = gm_window
        others = [screen for screen in QGuiApplication.screens() if screen is not gm_window.screen()]
        if others and not self.isVisible():
            self.move(others[0].availableGeometry().topLeft())
        if full:
            self._toggle_full_screen()
        else:
            self.show()
        if self.isFullScreen() and not others:
            self.activateWindow()  # it covers the GM's window, so it must hear Esc

    def showEvent(self, event: QShowEvent) -> None:
        self.between_duels.follow()
        self._follow()

    def _follow(self) -> None:
        if self.isVisible():
            duel = self._controller.duel
            shown = (wizard_state(duel), public_cast(self._session, duel)) if duel else (None, [])
            self._stage = PlayersStage(*shown)
            self.setAccessibleDescription("\n".join((self.between_duels.stage or self._stage).words))
            self.update()

    def _toggle_full_screen(self) -> None:
        self.showNormal() if self.isFullScreen() else self.showFullScreen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_full_screen_key = QKeySequence(event.keyCombination()) == key_sequence("F11")
        if is_full_screen_key or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
            if self._gm_window and not self.isFullScreen():
                self._gm_window.activateWindow()
        elif self._gm_window and (target := self._gm_window.focusWidget()):
            QGuiApplication.sendEvent(target, event)  # on a turned laptop the round's keys arrive here

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            (self.between_duels.stage or self._stage).paint(painter, self.size())
