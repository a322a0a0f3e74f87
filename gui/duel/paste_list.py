"""The preview's list of pasted lines, and the box in which the picked one is read in full or trimmed."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from engine import limits
from engine.duel.paste.models import Row
from engine.rules.game import Game
from engine.words import one_line
from gui.duel.team_colours import team_colours
from gui.widgets.controls import ENTER_KEYS
from gui.widgets.dialogs import part_height
from gui.widgets.drawing import TextStyle
from gui.widgets.grid import Cell, Grid, GridColumn
from gui.widgets.theme import px

_USES = {"roll": "Roll", "emote": "Emote", "left_out": "Left out", "waiting": "Waiting", "choice": "Choice"}
_MOST_FACES = 12
_LONGEST_CELL = 400
_WIDEST_NAME = 290


class PasteList(Grid[Row]):
    row_height, most_lines = 28, 1

    def __init__(self, game: Game[Any]) -> None:
        self._names, self._colours = game.names, team_colours(game)
        widest = max(map(TextStyle(bold=True).width, game.names)) * 100 // px(100) + 24
        columns = (
            GridColumn("Who", self._who, max(152, min(widest, _WIDEST_NAME)), 1),
            GridColumn("Counts as", _use, 134, 0),
            GridColumn("Round or reason", _detail, 150, 3, spare=True),
            GridColumn("Line", _line, 150, 9, cuts=True),
        )
        super().__init__("Pasted lines", columns)
        self.setMinimumHeight(part_height(self, 150, 0.28))

    def _who(self, row: Row) -> Cell:
        if row.who is None:
            return Cell(row.nick, style=_style(row))
        used = row.use not in ("left_out", "waiting")
        return Cell(
            self._names[row.who], style=TextStyle(colour=self._colours[row.who], bold=True) if used else _style(row)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS or event.text().strip():
            event.ignore()  # these keys are the dialog's
        else:
            super().keyPressEvent(event)


def _style(row: Row) -> TextStyle:
    if row.needs_answer or row.warning:
        return TextStyle(colour="harm" if row.needs_answer and row.use != "choice" else "accent")
    return TextStyle(colour="muted" if row.use in ("left_out", "waiting") else "text")


def _use(row: Row) -> Cell:
    faces = " ".join(map(str, row.faces[:_MOST_FACES])) if row.use == "roll" else ""
    words = f"{_USES[row.use]} {faces}".strip()
    return Cell(words, style=_style(row)._replace(bold=row.use in ("roll", "emote", "choice")))


def _detail(row: Row) -> Cell:
    if row.use == "choice":
        return Cell(f"{row.detail}: {row.chosen or 'Not chosen yet'}", style=_style(row))
    return Cell(row.detail, style=_style(row))


def _line(row: Row) -> Cell:
    return Cell(one_line(row.text[:_LONGEST_CELL]), style=_style(row))


class LineBox(QPlainTextEdit):
    edited = Signal(str)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Text of the line")
        self.setTabChangesFocus(True)
        self.setFixedHeight(part_height(self, 76, 0.1))
        self.textChanged.connect(lambda: self.edited.emit(self.toPlainText()))

    def present(self, text: str, *, editable: bool) -> None:
        self.blockSignals(True)
        self.setPlainText(text[: 2 * limits.NOTE_LENGTH])  # far more than an emote holds, and quick to lay out
        self.blockSignals(False)
        self.setReadOnly(not editable)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            self.left.emit()
        else:
            super().keyPressEvent(event)
            event.accept()  # nothing typed here is a key of the list
