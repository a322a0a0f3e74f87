"""A second window for the players: the cards, the dice and the last result, large, with no controls."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.duel.wizard_state import WizardState, dice_on_show, last_narrated, wizard_state
from engine.rules.outcome import pay_text
from engine.rules.prompts import Finished
from engine.words import listed
from gui.duel.between_duels import BetweenDuels
from gui.duel.cards import CardFace
from gui.duel_controller import DuelController
from gui.session import Session
from gui.widgets import theme
from gui.widgets.drawing import CENTRE, WRAP, TextStyle, die_face, smooth_painter, write
from gui.widgets.key_names import key_sequence
from gui.widgets.theme import px

STAGE = (720, 400)  # everything is laid out at this size, then scaled to the window
_MOST_LINES = 12  # a longer account gives way to its gist


class PlayersScreen(QWidget):
    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self._position: WizardState | None = None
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
            self._position = wizard_state(self._controller.duel) if self._controller.duel else None
            stage = self.between_duels.stage
            self.setAccessibleDescription("\n".join(stage.words if stage else self._words()))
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

    def _words(self) -> tuple[str, str]:
        """The last result, and what comes next."""
        position = self._position
        if position is None:
            return "The next duel is being set up.", ""
        duel = position.duel
        if isinstance(duel.prompt, Finished) and duel.verdict and not position.stop:
            rewards = (duel.result or duel.prompt.result).rewards
            pay = [f"{duel.game.names[who]}: {pay_text(rewards[who])}" for who in duel.game.sides if any(rewards[who])]
            if duel.game.is_party:  # too many for the last line
                paid = {
                    each: [duel.game.names[who] for who in duel.game.sides if rewards[who] == each] for each in rewards
                }
                lines = [f"{listed(names)}: {pay_text(each)}" for each, names in paid.items() if any(each)]
                return "\n".join([duel.verdict.headline, *(lines or [duel.verdict.account])]), ""
            return duel.verdict.headline, " · ".join(pay) or duel.verdict.account
        told = last_narrated(duel)
        result = " ".join(told.passage.lines) if told else " · ".join(duel.game.tags)
        # Once a party's round has been read out, its gist is enough.
        most = _MOST_LINES if position.stop or not duel.game.is_party else 0
        if told and told.passage.stops and len(told.passage.lines) > most:
            result = told.passage.stops[0].text
        if position.stop:
            return result, "" if position.stop.shows_beats else position.stop.text
        return result, "" if isinstance(duel.prompt, Finished) else duel.prompt.title

    def paintEvent(self, event: QPaintEvent) -> None:
        if stage := self.between_duels.stage:
            with smooth_painter(self) as painter:
                stage.paint(painter, self.size())
            return
        width, height = px(STAGE[0]), px(STAGE[1])
        scale = min(self.width() / width, self.height() / height)
        with smooth_painter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("window"))
            painter.translate((self.width() - width * scale) / 2, (self.height() - height * scale) / 2)
            painter.scale(scale, scale)
            heading = f"Round {self._position.state.round}" if self._position else "Duel Sheet"
            write(painter, QRectF(0, px(6), width, px(34)), heading, TextStyle(22, "accent", True, True), CENTRE)
            box = QRectF(px(16), px(262), width - px(32), px(92))
            if self._position and self._position.duel.game.is_party:
                from gui.duel.party.stage import paint_party, shows_dice

                cards = QRectF(px(12), px(40), width - px(24), px(270 if shows_dice(self._position) else 218))
                box.setTop(cards.top() + px(4) + paint_party(painter, cards, self._position, self._session.settings))
            elif self._position:
                for who in self._position.duel.game.sides:
                    self._paint_side(painter, self._position, who)
            result, following = self._words()
            styles = (TextStyle(size, serif=True) for size in (28, 24, 20, 16, 13, 11, 9))
            style = next(
                (style for style in styles if style.height(result, box.width()) <= box.height()),
                TextStyle(7, serif=True),
            )
            write(painter, box, result, style, CENTRE | WRAP)
            write(painter, QRectF(px(16), px(356), width - px(32), px(34)), following, TextStyle(18, "muted"), CENTRE)

    def _paint_side(self, painter: QPainter, position: WizardState, who: int) -> None:
        width, card = px((STAGE[0] - 12) / len(position.duel.game.sides) - 12), position.cards[who]
        plain = replace(card, stats=(), chips=tuple(chip for chip in card.chips if chip.active))
        hidden = self._session.settings.hide_monsters and position.duel.game.monsters[who]
        plain = replace(plain, score=0, loss=0) if hidden else plain
        face = CardFace(plain, who, width, show_score=not (hidden or self._session.settings.hide_scores))
        painter.save()
        painter.translate(px(12) + who * (width + px(12)), px(44))
        face.paint(painter, QRectF(0, 0, width, max(face.height, px(102))))
        dice, sides = dice_on_show(position, who)
        pitch = min(px(76), width / max(1, len(dice)))
        for place, die in enumerate(dice):
            centre = QPointF(width / 2 + (place - (len(dice) - 1) / 2) * pitch, px(164))
            die_face(
                painter,
                centre,
                pitch - px(4),
                sides,
                str(die.natural) if die else "?",
                theme.side(who),
                bool(die and die.good),
            )
            if die and die.bonus is not None:
                place_of_total = QRectF(centre.x() - px(38), px(200), px(76), px(20))
                write(painter, place_of_total, f"= {die.total}", TextStyle(15, "muted", bold=True), CENTRE)
        painter.restore()
