"""A searchable list of characters to tick, or of monsters to add, and the team that they join."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListView, QWidget

from engine.words import folded
from gui.widgets.controls import ENTER_KEYS, Button, Choice, Field
from gui.widgets.fitting import wrap_rows
from gui.widgets.layout import column, fill, row
from gui.widgets.screen_text import screen_line
from gui.widgets.text import Text

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_WORTH_A_SEARCH = 8


class _Names(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[tuple[str, str]] = []  # an id and a label each
        self.ticked: Collection[str] | None = None  # None for a list without boxes

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        key, label = self.rows[index.row()]
        if role == Qt.ItemDataRole.CheckStateRole and self.ticked is not None:
            return Qt.CheckState.Checked if key in self.ticked else Qt.CheckState.Unchecked
        return screen_line(label) if role == Qt.ItemDataRole.DisplayRole else None


class _NameList(QListView):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # two quick clicks add two monsters

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Space, *ENTER_KEYS):
            super().keyPressEvent(event)
        elif self.currentIndex().isValid():
            self.clicked.emit(self.currentIndex())


class Picker(QWidget):
    picked = Signal(str)  # an id

    def __init__(self, title: str, hint: str, if_none: str, samples: Button, usual_team: int) -> None:
        super().__init__()
        self._labels: Mapping[str, str] = {}
        self._hint_text, self._if_none, self._samples = hint, if_none, samples
        self._names, self._hint = _Names(self), Text("", "muted")
        self._teams: Sequence[str] = ()
        self.team = Choice(f"{title} join", {usual_team: ""})
        self.team.setMinimumContentsLength(6)
        self._search = Field(f"Search the {title.lower()}", placeholder="Search")
        self._search.textEdited.connect(self._show)
        self.view = _NameList()
        self.view.setAccessibleName(title)
        wrap_rows(self.view)
        self.view.setLayoutMode(QListView.LayoutMode.Batched)
        self.view.setModel(self._names)
        self.view.clicked.connect(lambda index: self.picked.emit(self._names.rows[index.row()][0]))
        head = row(Text(f"{title} join", "caption", wrap=False), (self.team, 1), gap=8)
        fill(self, column(head, self._search, (self.view, 100), self._hint, samples, None, gap=5))

    def offer(self, labels: Mapping[str, str]) -> None:
        """By id."""
        self._labels = labels
        if len(labels) <= _WORTH_A_SEARCH:
            self._search.clear()
        self._search.setVisible(len(labels) > _WORTH_A_SEARCH)
        self.view.setVisible(bool(labels))
        self._samples.setVisible(not labels)
        self._show()

    def follow(self, teams: Sequence[str], ticked: Collection[str] | None = None) -> None:
        if teams != self._teams:
            self._teams = teams
            self.team.offer(dict(enumerate(teams)), min(self.team.value, len(teams) - 1))
        self._names.ticked = ticked
        self.view.viewport().update()

    def _show(self) -> None:
        words = folded(self._search.text()).split()
        rows = [(key, label) for key, label in self._labels.items() if all(word in folded(label) for word in words)]
        if rows != self._names.rows:
            self._names.beginResetModel()
            self._names.rows = rows
            self._names.endResetModel()
        self._hint.setText(self._hint_text if rows else "No name matches." if self._labels else self._if_none)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._search.hasFocus() and event.key() == Qt.Key.Key_Down:
            self.view.setFocus()
        elif self._search.hasFocus() and event.key() in ENTER_KEYS:
            if len(self._names.rows) == 1:
                self.picked.emit(self._names.rows[0][0])
                self._search.selectAll()
            else:
                self.view.setFocus()
        else:
            super().keyPressEvent(event)
