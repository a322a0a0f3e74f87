"""A table of any number of rows. Only the cells in sight are ever worded or drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gui.widgets import theme
from gui.widgets.controls import ENTER_KEYS
from gui.widgets.drawing import LEFT, RIGHT, TextStyle, write
from gui.widgets.fitting import wrapped
from gui.widgets.theme import px

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_PLAIN, _UNDER = TextStyle(), TextStyle(11, "muted")
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ToolTipRole.value
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
_PADDING = 8  # as the style sheet gives the headings
_LINE, _LINE_UNDER = 16, 14  # what each further line of a cell adds to its height


class Cell(NamedTuple):
    text: str
    under: str = ""
    style: TextStyle = _PLAIN


@dataclass(frozen=True)
class GridColumn(Generic[Row]):
    title: str
    cell: Callable[[Row], Cell]
    width: int  # the least, at the normal text size
    share: int = 0  # of the room left over
    align: int = LEFT
    spare: bool = False  # left out where there is no room, the last such column first
    cuts: bool = False  # prose, of which a legible start says more than the whole drawn small


def figure_column(title: str, text: Callable[[Row], str], width: int, *, spare: bool = False) -> GridColumn[Row]:
    return GridColumn(title, lambda row: Cell(text(row)), width, 1, RIGHT, spare)


class Grid(QTableView, Generic[Row]):
    opened = Signal()  # Enter or a double click
    choice_changed = Signal()
    row_height = 44  # at the normal text size; it has room for a cell's second line
    most_lines = 3  # that a cell's text, and the text under it, may each wrap to

    def __init__(self, name: str, columns: Sequence[GridColumn[Row]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._columns = columns
        self._model = _Model(self, columns)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._lines, [column.align for column in columns]))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # With the table's own selection, each repaint of a heading asks every selected row about itself.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self._model, self))
        self.horizontalHeader().setSectionsClickable(False)
        self._fitted: set[int] = set()  # the rows that have been measured
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.doubleClicked.connect(self.opened)
        self.selectionModel().selectionChanged.connect(self.choice_changed)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    @property
    def chosen(self) -> list[Row]:
        # By ranges, as asking Qt for the selected rows calls back here once for every cell.
        selection = self.selectionModel().selection()
        spans = (selection.at(number) for number in range(selection.count()))
        return [self.rows[at] for at in sorted({at for span in spans for at in range(span.top(), span.bottom() + 1)})]

    def show_rows(self, rows: Sequence[Row], current: int = 0) -> None:
        self._model.beginResetModel()
        self._model.rows = rows
        self._fitted.clear()
        self._model.endResetModel()
        if rows:
            index = self._model.index(min(current, len(rows) - 1), 0)
            flag = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)
            self.scrollTo(index)
            self._fit_rows()
            self.scrollTo(index)
        else:
            self.choice_changed.emit()

    def sort_on_click(self, sort_by: Callable[[int], None]) -> None:
        """`sort_by` is given the column whose heading was clicked."""
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sectionPressed.disconnect()  # a heading sorts; it does not select its column
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(sort_by)

    def enter(self) -> None:
        """Takes the focus, if it has any row."""
        if self.rows:
            self.setFocus()

    def choose_all(self) -> None:
        self.selectAll()
        self.setFocus()

    def mark_sorted(self, column: int, *, descending: bool) -> None:
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(column, order)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.chosen:
            if not event.isAutoRepeat():  # where a row leaves the list once opened, a held key would run through all
                self.opened.emit()
        else:
            super().keyPressEvent(event)

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        if action in (QTableView.CursorAction.MoveHome, QTableView.CursorAction.MoveEnd):
            # Qt's would move along the row, which shows nothing where whole rows are chosen.
            return self._model.index(0 if action == QTableView.CursorAction.MoveHome else len(self.rows) - 1, 0)
        return super().moveCursor(action, modifiers)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out_width()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._share_out_width()
        super().changeEvent(event)

    def _share_out_width(self) -> None:
        self.verticalHeader().setDefaultSectionSize(px(self.row_height))
        room, shown = self.viewport().width(), dict(enumerate(self._columns))
        for number, column in reversed(list(shown.items())):
            if column.spare and sum(px(each.width) for each in shown.values()) > room:
                del shown[number]
        left_over = room - sum(px(column.width) for column in shown.values())
        shares = sum(column.share for column in shown.values())
        for number, column in enumerate(self._columns):
            self.setColumnHidden(number, number not in shown)
            if number in shown:
                self.setColumnWidth(number, px(column.width) + left_over * column.share // shares)
        self._fitted.clear()
        self._fit_rows()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.hasFocus():
            self.scrollTo(current)  # again, as the rows that came into sight may have grown

    def _lines(self, index: Index) -> tuple[Sequence[str], Sequence[str], TextStyle]:
        text, under, style = self._model.cell(index)
        room, most = self.columnWidth(index.column()) - 2 * _PADDING, self.most_lines
        if self._columns[index.column()].cuts:
            text = style.metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        return wrapped(text, style, room, most), wrapped(under, _UNDER, room, most) if under else (), style

    def _fit_rows(self) -> None:
        """Those in sight grow to hold what wraps."""
        row, room = max(0, self.rowAt(0)), self.viewport().height()
        measured = len(self._fitted)
        columns = [number for number in range(len(self._columns)) if not self.isColumnHidden(number)]
        while row < len(self.rows) and room > 0 and self.most_lines > 1:
            if row not in self._fitted:
                self._fitted.add(row)
                cells = (self._lines(self._model.index(row, number)) for number in columns)
                more = max(_LINE * (len(text) - 1) + _LINE_UNDER * (len(under) - 1) for text, under, _ in cells)
                self.setRowHeight(row, px(self.row_height + max(0, more)))
            room -= self.rowHeight(row)
            row += 1
        if len(self._fitted) > measured:
            self.updateGeometries()  # or the scroll bar would stop short of the last row until Qt's timer fires


class _Model(QAbstractTableModel, Generic[Row]):
    def __init__(self, parent: QTableView, columns: Sequence[GridColumn[Row]]) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row] = ()
        self._columns = columns

    def cell(self, index: Index) -> Cell:
        return self._columns[index.column()].cell(self.rows[index.row()])

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = _DISPLAY) -> str | None:
        if role not in (_DISPLAY, _TIP):
            return None
        words = "\n".join(filter(None, self.cell(index)[:2]))
        return f"<p style='white-space: pre-wrap'>{escape(words)}</p>" if role == _TIP and words else words

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> str | int | None:
        if orientation != Qt.Orientation.Horizontal or role not in (_DISPLAY, _ALIGNMENT):
            return None
        column = self._columns[section]
        return column.title if role == _DISPLAY else column.align


class _Painter(QStyledItemDelegate):
    def __init__(
        self,
        parent: QTableView,
        lines: Callable[[Index], tuple[Sequence[str], Sequence[str], TextStyle]],
        aligns: Sequence[int],
    ) -> None:
        super().__init__(parent)
        self._lines, self._aligns = lines, aligns

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, column = QRectF(option.rect), index.column()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour("chip"))
            if column == 0:
                painter.fillRect(QRectF(box.left(), box.top(), 3, box.height()), theme.colour("accent"))
        painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), theme.colour("line"))
        text, under, style = self._lines(index)
        lines = [(line, style, px(_LINE)) for line in text] + [(line, _UNDER, px(_LINE_UNDER)) for line in under]
        top = box.center().y() - (sum(height for _, _, height in lines) + px(3) * bool(under)) / 2 - 1
        for number, (line, look, height) in enumerate(lines):
            top += px(3) * (number == len(text))
            place = QRectF(box.left() + _PADDING, top - height, box.width() - 2 * _PADDING, 3 * height)
            write(painter, place, line, look, self._aligns[column])
            top += height
