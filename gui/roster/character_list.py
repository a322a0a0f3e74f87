"""The searchable list of characters. Only the rows in sight are worked out and drawn."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from engine.club.character import Character
from engine.club.ledger import Account
from engine.club.names import alphabetical
from engine.presentation.portrait import Portrait
from engine.words import folded, one_line
from gui.roster.lists import RosterList
from gui.widgets.controls import ENTER_KEYS, Field
from gui.widgets.drawing import TextStyle, pill, pill_width, rounded, write
from gui.widgets.fitting import SLIGHTLY
from gui.widgets.layout import column, fill
from gui.widgets.portrait import colour_for, paint_portrait
from gui.widgets.text import Text
from gui.widgets.theme import px

Index = QModelIndex | QPersistentModelIndex
_NAME = TextStyle(14, bold=True, serif=True)


def subtitle(character: Character) -> str:
    return " · ".join(filter(None, (f"Level {character.level:,}", character.player and f"Player: {character.player}")))


def described(character: Character) -> str:
    return one_line(f"{character.name} ({subtitle(character)})")


def marks(account: Account) -> list[tuple[str, str]]:
    """Each with the name of its colour, the weightiest first."""
    every = (
        (account.deaths_unresolved, "Dead", "harm"),
        (account.level_due, "Can level up", "accent"),
        (account.character.sample, "Sample", "muted"),
    )
    return [(text, colour) for applies, text, colour in every if applies]


class _Characters(QStringListModel):
    """Qt holds a list of the names, as a view asks for the number of rows several times for each row."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[Character] = []
        self.account: Callable[[Character], Account] | None = None

    def marks_of(self, character: Character) -> list[tuple[str, str]]:
        return marks(self.account(character)) if self.account else []

    def reset_to(self, rows: list[Character]) -> None:
        self.rows = rows
        self.setStringList([character.name for character in rows])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        character = self.rows[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return ", ".join([character.name, subtitle(character), *(text for text, _ in self.marks_of(character))])
        return character.name if role == Qt.ItemDataRole.DisplayRole else None


class _RowPainter(QStyledItemDelegate):
    def __init__(self, characters: _Characters, portrait_of: Callable[[Character], Portrait]) -> None:
        super().__init__(characters)
        self._characters, self._portrait_of = characters, portrait_of

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, px(48))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        character = self._characters.rows[index.row()]
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        box = QRectF(option.rect).adjusted(4, 3, -4, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if chosen:
            rounded(painter, box, 7, "chip")
        face = QRectF(box.left() + 6, box.top(), px(34), box.height())
        paint_portrait(painter, face, self._portrait_of(character), colour_for(character.id))
        upper = QRectF(face.right() + 8, box.top() + px(4), box.right() - face.right() - 16, px(20))
        under, style = subtitle(character), TextStyle(11, "muted")
        if character.player and style.width(under) > upper.width() * SLIGHTLY:  # the card beside the list has it all
            under = character.player
        write(painter, upper.translated(0, px(18)), under, style)
        for text, colour in self._characters.marks_of(character):
            width = pill_width(text, TextStyle(10))
            if upper.width() - width > min(_NAME.width(character.name) / SLIGHTLY, px(170)):  # the name comes first
                tag = QRectF(upper.right() - width, upper.top() + px(2), width, px(16))
                pill(painter, tag, text, TextStyle(10, "on_fill"), colour)
                upper.setRight(tag.left() - 4)
        write(painter, upper, character.name, _NAME._replace(colour="accent" if chosen else "text"))
        painter.restore()


class CharacterList(QWidget):
    picked = Signal(str)  # a character's id

    def __init__(self, portrait_of: Callable[[Character], Portrait]) -> None:
        super().__init__()
        self._all: list[Character] = []
        self._current = ""
        self._characters = _Characters(self)
        self.search = Field("Search the roster", placeholder="Search by name or player")
        self.search.textEdited.connect(self._follow_search)
        self._nobody = Text("No character matches.", "muted")
        self.view = QListView(uniformItemSizes=True)
        self.view.setAccessibleName("Characters")
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.view.setModel(self._characters)
        self.view.setItemDelegate(_RowPainter(self._characters, portrait_of))
        self.view.selectionModel().selectionChanged.connect(self._follow_selection)
        fill(self, column(self.search, self._nobody, (self.view, 1), gap=8))

    def put(self, characters: Iterable[Character], account: Callable[[Character], Account], current: str) -> str:
        """Gives the id of the one selected: `current`, or the first if there is no such character."""
        self._all = sorted(characters, key=lambda character: alphabetical(character.name, character.player))
        self._characters.account = account
        if all(character.id != current for character in self._all):
            current = next((character.id for character in self._matching() or self._all), "")
        self._current = current
        self._show(self._matching())
        return current

    def turn_to(self, kind: RosterList) -> None:
        self.search.clear()
        self.search.setPlaceholderText("Search by name or player" if kind.of_players else "Search by name")
        self._nobody.setText(f"No {kind.noun} matches.")
        self.view.setAccessibleName(kind.title)

    def neighbour(self) -> str:
        """Who takes the selected one's place in the list, if they go."""
        rows, place = self._characters.rows, self.view.currentIndex().row()
        return next((each.id for each in rows[place + 1 : place + 2] or rows[place - 1 : place]), "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Down, *ENTER_KEYS):
            self.view.setFocus()
        else:
            super().keyPressEvent(event)

    def _matching(self) -> list[Character]:
        words = folded(self.search.text()).split()
        return [each for each in self._all if all(word in folded(f"{each.name} {each.player}") for word in words)]

    def _show(self, rows: list[Character]) -> None:
        if [each.id for each in rows] == [each.id for each in self._characters.rows]:
            self._characters.rows = rows
            self.view.viewport().update()
        else:
            self._characters.reset_to(rows)
        self._nobody.setVisible(not rows)
        place = next((place for place, each in enumerate(rows) if each.id == self._current), -1)
        self.view.setCurrentIndex(self._characters.index(place))

    def _follow_search(self) -> None:
        self._show(self._matching())
        if not self.view.currentIndex().isValid():
            self.view.setCurrentIndex(self._characters.index(0))

    def _follow_selection(self) -> None:
        for index in self.view.selectedIndexes():
            if (chosen := self._characters.rows[index.row()].id) != self._current:
                self._current = chosen
                self.picked.emit(chosen)
