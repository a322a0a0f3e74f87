"""One page of the manual, read from the same Markdown file that the repository shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QPainter,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

import resources
from gui.help.contents import anchor_of
from gui.help.search import Query, blocks_of
from gui.widgets import theme
from gui.widgets.key_names import KEYS_IN_TEXT, with_key_names


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.page = ""  # from the manual's folder
        self._target: int | None = None  # the block to keep in sight at a new width, until the GM scrolls
        self.setAccessibleName("Manual")
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(16)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._take_new_page)
        self.verticalScrollBar().actionTriggered.connect(self._forget_target)

    def turn_to(self, page: str, heading: str = "") -> None:
        """`heading` is as it is written, or as a link names it."""
        self._open(page)
        headings = (block for block in blocks_of(self.document()) if block.blockFormat().headingLevel())
        self._target = next(
            (each.blockNumber() for each in headings if anchor_of(each.text()) == anchor_of(heading)), 0
        )
        self._scroll_to_target()

    def show_hit(self, page: str, block_number: int, query: Query) -> None:
        self._open(page)
        look = QTextCharFormat()
        look.setBackground(theme.colour("accent"))
        look.setForeground(theme.colour("on_fill"))
        marks = []
        for block in blocks_of(self.document()):
            for span in query.spans(block.text()):
                mark = QTextEdit.ExtraSelection()
                mark.cursor, mark.format = _selecting(block, *span), look
                marks.append(mark)
        self.setExtraSelections(marks)
        self._target = block_number
        self._scroll_to_target()

    def clear_marks(self) -> None:
        self.setExtraSelections([])

    def _open(self, page: str) -> None:
        source = QUrl.fromLocalFile(resources.MANUAL / page)
        if source != self.source():
            self.setSource(source, QTextDocument.ResourceType.MarkdownResource)

    def _take_new_page(self, source: QUrl) -> None:
        self.page = Path(source.toLocalFile()).relative_to(resources.MANUAL).as_posix()
        self._forget_target()
        self.clear_marks()
        with _laid_out_once(self.document()):
            self._apply_styles()

    def _forget_target(self) -> None:
        self._target = None

    def _scroll_to_target(self) -> None:
        if self._target is not None:
            block, layout = self.document().findBlockByNumber(self._target), self.document().documentLayout()
            layout.documentSize()  # lays out the rest, or the scroll bar would stop short
            lead = 0 if block.blockFormat().headingLevel() else theme.px(48)
            self.setTextCursor(QTextCursor(block))  # where a screen reader goes on from
            self.verticalScrollBar().setValue(int(layout.blockBoundingRect(block).top()) - lead if self._target else 0)

    def _follow(self, link: QUrl) -> None:
        # Only the manual's own pages: the app never goes to the network.
        path = Path(self.source().resolved(link).toLocalFile())
        if path.suffix == ".md" and path.is_relative_to(resources.MANUAL) and path.is_file():
            self.turn_to(path.relative_to(resources.MANUAL).as_posix(), link.fragment())

    def _apply_styles(self) -> None:
        """Markdown as Qt lays it out is cramped, and its pictures are wider than the window."""
        document = self.document()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table = frame.format()
                table.setCellPadding(5)
                table.setTopMargin(6)
                table.setBottomMargin(12)
                table.setBorderBrush(theme.colour("line"))
                table.setBorderCollapse(True)
                frame.setFormat(table)
        for block in blocks_of(document):
            cursor, block_format = QTextCursor(block), block.blockFormat()
            if block_format.headingLevel():
                block_format.setTopMargin(theme.px(18))
                block_format.setBottomMargin(theme.px(6))
            elif not (cursor.currentTable() or block_format.nonBreakableLines()):
                block_format.setBottomMargin(theme.px(4 if block.textList() else 9))
                block_format.setTopMargin(theme.px(4 if block.textList() else 9))
            block_format.setNonBreakableLines(False)
            cursor.setBlockFormat(block_format)
        self._name_keys()
        self._fit_pictures()

    def _name_keys(self) -> None:
        for block in blocks_of(self.document()):
            for keys in reversed(list(KEYS_IN_TEXT.finditer(block.text()))):
                if (name := with_key_names(keys[0])) != keys[0]:
                    _selecting(block, *keys.span()).insertText(name)

    def _fit_pictures(self) -> None:
        cursor = self.document().find("\ufffc")
        while not cursor.isNull():
            picture = cursor.charFormat().toImageFormat()
            if picture.isValid():
                image = QImage(str(resources.MANUAL / picture.name())).convertToFormat(QImage.Format.Format_RGB32)
                width = min(image.width(), self.viewport().width() - 48)
                # Scaled here, as the browser's own scaling drops pixels.
                smooth = image.scaledToWidth(
                    round(width * self.devicePixelRatioF()), Qt.TransformationMode.SmoothTransformation
                )
                with QPainter(smooth) as painter:  # or a dark picture runs into a dark page
                    painter.setPen(theme.colour("edge"))
                    painter.drawRect(smooth.rect().adjusted(0, 0, -1, -1))
                address = self.document().baseUrl().resolved(QUrl(picture.name()))  # as the document will ask for it
                self.document().addResource(QTextDocument.ResourceType.ImageResource.value, address, smooth)
                picture.setWidth(width)
                cursor.setCharFormat(picture)
            cursor = self.document().find("\ufffc", cursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            with _laid_out_once(self.document()):
                self._fit_pictures()
            self._scroll_to_target()


@contextmanager
def _laid_out_once(document: QTextDocument) -> Iterator[None]:
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    try:
        yield
    finally:
        cursor.endEditBlock()


def _selecting(block: QTextBlock, start: int, end: int) -> QTextCursor:
    cursor, text = QTextCursor(block), block.text()
    first, last = (block.position() + len(text[:at].encode("utf-16-le")) // 2 for at in (start, end))  # as Qt counts
    cursor.setPosition(first)
    cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
    return cursor
