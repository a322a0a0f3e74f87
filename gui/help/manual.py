"""The manual, read from the same Markdown files that the repository shows."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QApplication, QTextBrowser, QWidget

import resources
from gui.help.topics import CONTENTS
from gui.widgets import theme
from gui.widgets.controls import Button
from gui.widgets.dialogs import Dialog
from gui.widgets.key_names import KEYS_IN_TEXT, with_key_names


class _Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual")
        self.setOpenLinks(False)
        self.document().setDocumentMargin(16)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._apply_styles)

    def turn_to(self, page: str, heading: str = "") -> None:
        self.setSource(QUrl.fromLocalFile(resources.MANUAL / page), QTextDocument.ResourceType.MarkdownResource)
        block = self.document().begin()
        while block.isValid() and not (block.blockFormat().headingLevel() and block.text() == heading):
            block = block.next()
        top = self.document().documentLayout().blockBoundingRect(block).top() if block.isValid() else 0
        self.verticalScrollBar().setValue(int(top))

    def _follow(self, link: QUrl) -> None:
        # Only the manual's own pages: the app never goes to the network.
        path = Path(self.source().resolved(link).toLocalFile())
        if path.suffix == ".md" and path.is_relative_to(resources.MANUAL) and path.is_file():
            self.turn_to(path.relative_to(resources.MANUAL).as_posix())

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
        block = document.begin()
        while block.isValid():
            cursor, block_format = QTextCursor(block), block.blockFormat()
            if block_format.headingLevel():
                block_format.setTopMargin(theme.px(18))
                block_format.setBottomMargin(theme.px(6))
            block_format.setNonBreakableLines(False)
            cursor.setBlockFormat(block_format)
            block = block.next()
        self._name_keys()
        self._fit_pictures()

    def _name_keys(self) -> None:
        block = self.document().begin()
        while block.isValid():
            text = block.text()
            for keys in reversed(list(KEYS_IN_TEXT.finditer(text))):
                if (name := with_key_names(keys[0])) != keys[0]:
                    start = block.position() + len(text[: keys.start()].encode("utf-16-le")) // 2  # as Qt counts
                    cursor = QTextCursor(block)
                    cursor.setPosition(start)
                    cursor.setPosition(start + len(keys[0]), QTextCursor.MoveMode.KeepAnchor)
                    cursor.insertText(name)
            block = block.next()

    def _fit_pictures(self) -> None:
        cursor = self.document().find("\ufffc")
        while not cursor.isNull():
            picture = cursor.charFormat().toImageFormat()
            if picture.isValid():
                image = QImage(str(resources.MANUAL / picture.name()))
                width = min(image.width(), self.viewport().width() - 48)
                # Scaled here, as the browser's own scaling drops pixels.
                smooth = image.scaledToWidth(
                    round(width * self.devicePixelRatioF()), Qt.TransformationMode.SmoothTransformation
                )
                self.document().addResource(
                    QTextDocument.ResourceType.ImageResource.value, QUrl(picture.name()), smooth
                )
                picture.setWidth(width)
                cursor.setCharFormat(picture)
            cursor = self.document().find("\ufffc", cursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures()


class Manual(Dialog):
    """It is shown without blocking the window, so that the GM can read and play."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual", cancel="Close", width=940)
        self.least_height = 900
        self.heading.hide()
        self.reader = _Reader()
        self.reader.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        back = Button("Back", self.reader.backward)
        back.setEnabled(False)
        self.reader.backwardAvailable.connect(back.setEnabled)
        self.buttons.insertWidget(0, Button("Contents", lambda: self.reader.turn_to(*CONTENTS)))
        self.buttons.insertWidget(1, back)
        self.add((self.reader, 1))
        self.reader.turn_to(*CONTENTS)
        self.reader.setFocus()


def open_manual(over: QWidget) -> Manual:
    """A modal dialog blocks every window but its own children, so the one manual belongs to the window in front."""
    shown = [each for each in QApplication.topLevelWidgets() if isinstance(each, Manual) and each.isVisible()]
    manual = next((each for each in shown if each.parentWidget() is over), None) or Manual(over)
    for other in shown:
        if other is not manual:
            other.close()
    manual.show()
    manual.raise_()
    manual.activateWindow()
    return manual
