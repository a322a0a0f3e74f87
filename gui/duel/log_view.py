"""The duel so far, in a few lines a round."""

from bisect import bisect_right
from functools import cache

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from engine.duel.duel import Duel, Move
from engine.rules.entries import Note
from gui.widgets import theme
from gui.widgets.screen_text import for_screen

_MOVES_AT_ONCE = 45  # a longer duel is written in turns, so that keys are answered meanwhile


class LogView(QPlainTextEdit):
    """Only what changed is written again, so round 200 costs what round 1 does."""

    entry_picked = Signal(int)  # its place in the log
    _duel: Duel | None = None

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setProperty("role", "plain")
        self.setAccessibleName("Duel log")
        self.setPlaceholderText("Nothing has happened yet.")
        self._writing_on = QTimer(self, singleShot=True, interval=0)
        self._writing_on.timeout.connect(self._write_on)
        self._moves: list[Move] = []
        self._starts: list[int] = []  # where each move's text begins
        self._headings: list[str] = []  # the heading in force after each move

    @property
    def is_behind(self) -> bool:
        return self._writing_on.isActive()

    def present(self, duel: Duel) -> None:
        self._duel = duel
        if len(self._moves) > _MOVES_AT_ONCE and duel.moves and duel.moves[0] is not self._moves[0]:
            self._writing_on.start()  # clearing another long duel's text takes a turn of its own
        else:
            self._catch_up(duel)

    def _catch_up(self, duel: Duel) -> None:
        moves = duel.moves
        kept = min(len(moves), len(self._moves))
        while kept and moves[kept - 1] is not self._moves[kept - 1]:
            kept -= 1
        if kept == len(moves) == len(self._moves):
            return
        # Declarations are told again by the round's result, so they are taken back when it comes.
        only_declared = kept == len(self._moves) and all(move.passage.declaration for move in moves[kept:])
        while kept and not only_declared and self._moves[kept - 1].passage.declaration:
            kept -= 1
        if not kept:
            self._forget()  # far quicker than taking a long duel's text out
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if kept < len(self._moves):
            cursor.setPosition(self._starts[kept], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._moves[kept:], self._starts[kept:], self._headings[kept:]
        for place in range(kept, min(len(moves), kept + _MOVES_AT_ONCE)):
            following = (
                move.passage for move in moves[place : place + len(duel.game.sides) + 1] if not move.passage.declaration
            )
            retold = moves[place].passage.declaration and any(next((p.actions for p in following), ()))
            self._write(cursor, moves[place], silent=retold)
        cursor.endEditBlock()
        self._show_end()
        if len(self._moves) < len(moves):
            self._writing_on.start()

    def _forget(self) -> None:
        self.clear()
        self._moves, self._starts, self._headings = [], [], []

    def _write_on(self) -> None:
        if self._duel:
            self._catch_up(self._duel)

    def _write(self, cursor: QTextCursor, move: Move, *, silent: bool) -> None:
        passage, heading = move.passage, self._headings[-1] if self._headings else ""
        self._moves.append(move)
        self._starts.append(cursor.position())
        if passage.heading and passage.heading != heading and not silent:
            heading = passage.heading
            if cursor.position():
                _line(cursor, "", "muted", 7)
            _line(cursor, heading, "accent", bold=True)
        self._headings.append(heading)
        for line in () if silent else passage.lines:
            _line(cursor, line, "special" if isinstance(move.entry, Note) else "text")
        if passage.tally:
            _line(cursor, passage.tally, "muted", 12)

    def _show_end(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.ensureCursorVisible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_end()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._moves:
            position = self.cursorForPosition(event.position().toPoint()).block().position()
            self.entry_picked.emit(bisect_right(self._starts, max(0, position - 1)) - 1)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._duel:
            self._forget()
            self.present(self._duel)


def _line(cursor: QTextCursor, text: str, colour: str, size: int = theme.BODY, *, bold: bool = False) -> None:
    text_format, spacer = _formats(theme.colour(colour).rgba(), size, bold, theme.px(100))
    if cursor.position():
        cursor.insertBlock(cursor.blockFormat(), text_format)
    if text:
        # This widget ignores line spacing, so a taller character with no width makes the room.
        cursor.insertText("\u200b", spacer)
    cursor.insertText(for_screen(text), text_format)


@cache
def _formats(rgba: int, size: int, bold: bool, _text_percent: int) -> tuple[QTextCharFormat, QTextCharFormat]:
    """For a line's text, and for the character that spaces it."""
    text_format, spacer = QTextCharFormat(), QTextCharFormat()
    text_format.setFont(theme.font(size, bold=bold))
    text_format.setForeground(QColor.fromRgba(rgba))
    spacer.setFont(theme.font(size + 5))
    return text_format, spacer
