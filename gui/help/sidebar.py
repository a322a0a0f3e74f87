"""The list beside the manual's text: its contents, or what a search has found."""

from html import escape
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gui.help.contents import parts
from gui.help.search import Hit, Query
from gui.widgets import theme
from gui.widgets.drawing import rounded

Index = QModelIndex | QPersistentModelIndex


class SidebarRow(NamedTuple):
    title: str
    page: str = ""  # none for the title of a part
    hit: Hit | None = None


class _Rows(QStringListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[SidebarRow] = []

    def flags(self, index: Index) -> Qt.ItemFlag:
        leads_somewhere = index.isValid() and self.rows[index.row()].page
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if leads_somewhere else Qt.ItemFlag.NoItemFlags


class _RowPainter(QStyledItemDelegate):
    def __init__(self, sidebar: "Sidebar") -> None:
        super().__init__(sidebar)
        self._sidebar = sidebar

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, round(self._document(index).size().height()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if chosen:
            rounded(painter, QRectF(option.rect).adjusted(3, 1, -3, -1), 7, "chip")
        painter.translate(option.rect.topLeft())
        self._document(index, chosen).drawContents(painter)
        painter.restore()

    def _document(self, index: Index, chosen: bool = False) -> QTextDocument:
        row = self._sidebar.rows[index.row()]
        if row.hit:
            excerpt = _marked(row.hit.excerpt, self._sidebar.query)
            words = f"<b>{_coloured(escape(row.title), 'text')}</b><br>{_coloured(excerpt, 'muted')}"
        elif row.page:
            words = _coloured(escape(row.title), "accent" if chosen else "text")
        else:
            words = f"<b>{_coloured(escape(row.title.upper()), 'muted')}</b>"
        document = QTextDocument()
        document.setDefaultFont(theme.font(theme.BODY if row.page and not row.hit else 12))
        document.setDocumentMargin(theme.px(4 if row.page and not row.hit else 7))
        document.setHtml(f"<p style='margin: 0 {0 if row.hit or not row.page else 8}px'>{words}</p>")
        document.setTextWidth(self._sidebar.viewport().width())
        return document


def _coloured(html: str, colour: str) -> str:
    return f"<span style='color: {theme.colour(colour).name()}'>{html}</span>"


def _marked(text: str, query: Query) -> str:
    html, done = "", 0
    for start, end in query.spans(text):
        html += f"{escape(text[done:start])}<b>{_coloured(escape(text[start:end]), 'accent')}</b>"
        done = end
    return html + escape(text[done:])


class Sidebar(QListView):
    picked = Signal(object)  # a SidebarRow

    def __init__(self) -> None:
        super().__init__()
        self.query = Query("")
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setItemDelegate(_RowPainter(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)  # only so does Qt measure the rows again at a new width
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._is_following = False
        # Not the current row, which Qt sets by itself when Tab comes here.
        self.selectionModel().selectionChanged.connect(self._follow_selection)
        self.clicked.connect(self._tell)

    @property
    def rows(self) -> list[SidebarRow]:
        return self._rows.rows

    def list_contents(self) -> None:
        rows = []
        for title, pages in parts().items():
            rows += [SidebarRow(title), *(SidebarRow(*page) for page in pages)]
        self._list("Pages of the manual", rows, Query(""))

    def list_hits(self, hits: list[Hit], query: Query) -> None:
        """The first is picked."""
        rows = []
        for part, title in enumerate(parts()):
            found = [
                SidebarRow(hit.section.title, hit.section.page.path, hit) for hit in hits if hit.section.part == part
            ]
            rows += [SidebarRow(title), *found] if found else []
        self._list("Search results", rows, query)
        self.step(1)

    def step(self, by: int) -> None:
        """Picks the next row or the one before."""
        places = range(self.currentIndex().row() + by, len(self.rows) if by > 0 else -1, by)
        if (place := next((each for each in places if self.rows[each].page), None)) is not None:
            self.setCurrentIndex(self._rows.index(place))

    def follow(self, page: str) -> None:
        """Marks in the contents the page that is being read."""
        if not self.query.words:
            self._is_following = True
            self.setCurrentIndex(
                self._rows.index(next((at for at, row in enumerate(self.rows) if row.page == page), -1))
            )
            self._is_following = False

    def _list(self, name: str, rows: list[SidebarRow], query: Query) -> None:
        self.setAccessibleName(name)
        self._rows.setStringList([])
        self.query, self._rows.rows = query, rows
        self._rows.setStringList([f"{row.title}: {row.hit.excerpt}" if row.hit else row.title for row in rows])

    def _follow_selection(self) -> None:
        for index in self.selectedIndexes():
            self._tell(index)

    def _tell(self, index: QModelIndex) -> None:
        if index.isValid() and self.rows[index.row()].page and not self._is_following:
            self.picked.emit(self.rows[index.row()])
