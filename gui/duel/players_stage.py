"""What the players' screen shows of a duel or a party fight, at any size."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from engine.duel.wizard_state import WizardState, last_narrated
from engine.rules.prompts import ChoosePrompt, Finished, RollPrompt
from gui.duel.scenes.blocks import Block, Columns, Paragraph, Stack, TextLine
from gui.duel.scenes.cast import Cast
from gui.duel.scenes.players import changes_scene, dice_scene, fighters_scene
from gui.duel.scenes.results import verdict_tile
from gui.duel.scenes.steps import announcement, stop_scene
from gui.duel.scenes.victory import victory_scene
from gui.duel.scenes.view import paint_scene, spoken
from gui.widgets import theme
from gui.widgets.drawing import TextStyle
from gui.widgets.theme import px

_SIZE = 720, 405  # at which nothing is zoomed
_HEADING, _TOLD = TextStyle(18, "accent", bold=True, serif=True), TextStyle(22, serif=True)
_ASIDE = TextStyle(15, "muted")
_MOST_LINES = 12  # of a party's round; with more, its gist is enough


class PlayersStage:
    """From the top: a heading, the fighters, what is happening, and words about it. Any but the third may be absent."""

    def __init__(self, position: WizardState | None, cast: Cast = ()) -> None:
        self._position, self._cast = position, cast
        self._heading, self._has_fighters, self._has_dice = "", False, False
        self._below: Block | None = None
        self._main: Block = announcement("Duel Sheet", "The next duel is being set up.")
        if position:
            self._set(position)

    def _set(self, position: WizardState) -> None:
        duel, stop, cast = position.duel, position.stop, self._cast
        prompt, is_party = duel.prompt, duel.game.is_party
        if isinstance(prompt, Finished) and not stop:
            self._main = victory_scene(duel, cast, "panel")
            return
        if not (is_party and stop and stop.shows):  # those scenes show the fighters themselves
            self._heading = " · ".join((f"Round {position.state.round}", *duel.game.tags[:1]))
            self._has_fighters = True
        if stop and position.passage and stop.shows_beats:
            self._has_dice, self._below = True, self._results(position, stop.text)
        elif stop and stop.shows == "changes" and not is_party:
            self._heading, self._main = stop.text, changes_scene(position, stop)
        elif stop:
            self._main = stop_scene(position, stop, cast, "panel", beside_cards=False)
            is_said = position.passage and " ".join(position.passage.lines) in (stop.text, stop.hint)
            self._below = None if stop.shows or is_said else self._last_result(position)
        elif isinstance(prompt, RollPrompt):
            self._has_dice, self._below = True, Stack(Paragraph(prompt.title, _TOLD), Paragraph(prompt.hint, _ASIDE))
        elif isinstance(prompt, ChoosePrompt):
            self._main = Stack(announcement(prompt.title, "" if is_party else prompt.hint, cast[prompt.who]))
            self._below = self._last_result(position)
        if self._has_dice:
            self._main = Stack() if is_party else dice_scene(position, cast)

    def _results(self, position: WizardState, gist: str) -> Block:
        """A duel's gist gives its HP away, so its lines are shown."""
        passage = position.passage
        assert passage
        if position.duel.game.is_party:
            lines = [Paragraph(line, TextStyle(11, "muted")) for line in passage.lines if line not in gist]
            is_short = any(passage.actions) and 0 < len(lines) <= _MOST_LINES
            return Stack(Paragraph(gist, _TOLD), Columns(lines, least=330, gap=2) if is_short else None)
        if len(passage.beats) == 1:
            why = not any(member.secret for member in self._cast)
            return Stack(
                verdict_tile(passage.beats[0], self._cast, "panel", why=why), Paragraph(passage.lines[0], _ASIDE)
            )
        return Stack(*(Paragraph(line, _TOLD) for line in passage.lines), gap=0)

    @staticmethod
    def _last_result(position: WizardState) -> Block:
        duel, told = position.duel, last_narrated(position.duel)
        if told and told.passage.stops and duel.game.is_party:
            return Stack(Paragraph(told.passage.stops[0].text, _ASIDE))
        return Stack(Paragraph(" ".join(told.passage.lines) if told else " · ".join(duel.game.tags), _ASIDE))

    @property
    def words(self) -> list[str]:
        parts = (self._below,) if self._has_dice else (self._main, self._below)
        return list(filter(None, (self._heading, *(spoken(part) for part in parts if part))))

    def paint(self, painter: QPainter, size: QSize) -> None:
        painter.fillRect(0, 0, size.width(), size.height(), theme.colour("window"))
        unit = min(size.width() / _SIZE[0], size.height() / _SIZE[1])
        zoom = unit * 100 / px(100)
        room = QRectF(0, 0, size.width(), size.height()).adjusted(12 * unit, 5 * unit, -12 * unit, -10 * unit)

        def take(height: float) -> QRectF:
            part = QRectF(room.left(), room.top(), room.width(), height)
            room.setTop(part.bottom() + 6 * unit)
            return part

        if self._heading:
            paint_scene(painter, take(24 * unit), TextLine(self._heading, _HEADING), zoom)
        position = self._position
        if position and self._has_fighters and position.duel.game.is_party:
            from gui.duel.party.stage import paint_party

            box = QRectF(room.left(), room.top(), room.width(), room.height() * (0.84 if self._has_dice else 0.6))
            take(paint_party(painter, box, position, self._cast, dice=self._has_dice))
            if self._has_dice and self._below:
                paint_scene(painter, room, self._below, zoom * 1.2)
                return
        elif position and self._has_fighters:
            paint_scene(painter, take(112 * unit), fighters_scene(position, self._cast), zoom)
        if self._below:
            height = room.height() * (0.36 if self._has_dice else 0.22)
            room.setHeight(room.height() - height)
            paint_scene(painter, QRectF(room.left(), room.bottom(), room.width(), height), self._below, zoom * 1.2)
        paint_scene(
            painter, room.adjusted(0, 5 * unit, 0, -5 * unit), self._main, zoom * (1 if self._has_dice else 1.35)
        )
