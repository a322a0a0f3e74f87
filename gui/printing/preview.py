"""A PDF on screen, with its paper size, Save and Print."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from engine.errors import DuelSheetError
from engine.report.pdf.paper_sizes import PAPERS
from engine.words import counted, sentence
from gui.printing import documents
from gui.session import Session
from gui.widgets.controls import Button, Choice
from gui.widgets.dialogs import Dialog
from gui.widgets.keys import on_key
from gui.widgets.text import Text

if TYPE_CHECKING:
    from engine.report.pdf.record import Printed
    from gui.printing.pages import Pages

PAGE_GAP = 12


def open_preview(parent: QWidget, session: Session, document: documents.Document) -> None:
    session.attempt(lambda: Preview(parent, session, document, document.made(session)).open())


class Preview(Dialog):
    def __init__(self, parent: QWidget, session: Session, document: documents.Document, printed: "Printed") -> None:
        super().__init__(parent, document.title, cancel="Close", width=820)
        self.least_height = 1000
        self._session, self._document = session, document
        self._sheets = _Sheets()
        self._count = Text("", "muted", wrap=False)
        self._paper = Choice("Paper", {paper: paper for paper in PAPERS}, documents.paper_of(session))
        self._paper.setMinimumContentsLength(5)
        self._paper.currentIndexChanged.connect(self._change_paper)
        view = QScrollArea(widgetResizable=True)
        view.setAccessibleName("Pages")
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        view.setWidget(self._sheets)
        self._notice_of_save, self._warnings = Text("", "accent"), ""
        self._notice_of_save.hide()
        self.add((view, 1))
        self.pin(self._notice_of_save)
        self.buttons.insertWidget(0, self._paper)
        self.buttons.insertWidget(1, self._count)
        for text, keys, run, role in (
            ("Print…", "Ctrl+P", documents.print_out, ""),
            ("Save PDF…", "Ctrl+S", documents.save, "primary"),
        ):
            action = partial(run, self, session, document)
            button = Button(text, action, role)
            self.buttons.addWidget(button)
            button.setDefault(role == "primary")
            on_key(self, keys, action)
        view.setFocus()
        self._show(printed)
        session.told.connect(self._repeat_news)

    def _repeat_news(self, words: str, is_trouble: bool) -> None:
        """The preview covers the window's banner, which says whether the PDF was saved."""
        if is_trouble:
            self._notice_of_save.say("")
            self.problem.say(words)
        else:
            self.problem.say(self._warnings)
            self._notice_of_save.say(words)

    def _change_paper(self) -> None:
        self._session.change_settings(paper=self._paper.value)
        try:
            self._show(self._document.made(self._session))
        except DuelSheetError as error:
            self.problem.say(f"{sentence(error.cause)} These are the pages for the other paper.")

    def _show(self, printed: "Printed") -> None:
        from gui.printing.pages import Pages  # QtPdf is loaded only when it is needed

        pages = Pages(printed.content)
        self._sheets.show_pages(pages)
        self._count.setText(counted(len(pages), "page"))
        self._warnings = "\n".join(printed.warnings)
        self.problem.say(self._warnings)


class _Sheets(QWidget):
    """The pages one under another. Only those in sight are drawn, as a record may have dozens."""

    def __init__(self) -> None:
        super().__init__()
        self._pages: Pages | None = None
        self._pictures: dict[int, QImage] = {}
        self._pitch = 1

    def show_pages(self, pages: "Pages") -> None:
        self._pages = pages
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        self._pictures = {}
        if self._pages:
            self._pitch = round(self.width() * self._pages.points.height() / self._pages.points.width()) + PAGE_GAP
            self.setMinimumHeight(self._pitch * len(self._pages))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._pages:
            return
        seen = self.visibleRegion().boundingRect().united(event.rect())
        scale = self.width() * self.devicePixelRatioF() / self._pages.points.width()
        in_sight = range(seen.top() // self._pitch, min(len(self._pages), seen.bottom() // self._pitch + 1))
        self._pictures = {
            page: self._pictures[page] if page in self._pictures else self._pages.picture(page, scale)
            for page in in_sight
        }
        with QPainter(self) as painter:
            for page, picture in self._pictures.items():
                painter.drawImage(QRect(0, page * self._pitch, self.width(), self._pitch - PAGE_GAP), picture)
