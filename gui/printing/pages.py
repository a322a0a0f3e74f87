"""A PDF in memory, as pictures of its pages."""

from PySide6.QtCore import QBuffer, QIODevice, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPdf import QPdfDocument


class Pages:
    def __init__(self, content: bytes) -> None:
        self._document = QPdfDocument()
        self._buffer = QBuffer(self._document)
        self._buffer.setData(content)
        self._buffer.open(QIODevice.OpenModeFlag.ReadOnly)
        self._document.load(self._buffer)

    def __len__(self) -> int:
        return self._document.pageCount()

    @property
    def points(self) -> QSizeF:
        return self._document.pagePointSize(0)

    def picture(self, page: int, dots_per_point: float) -> QImage:
        size = (self.points * dots_per_point).toSize()
        paper = QImage(size, QImage.Format.Format_RGB32)
        paper.fill(Qt.GlobalColor.white)  # QtPdf leaves the background transparent
        with QPainter(paper) as painter:
            painter.drawImage(0, 0, self._document.render(page, size))
        return paper
