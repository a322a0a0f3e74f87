"""The session's news, over the top of the window. It floats, so that it never moves a button that the GM wants."""

from PySide6.QtWidgets import QMainWindow

from gui.session import Session
from gui.shell.folder_notice import FolderNotice
from gui.shell.page_bar import PageBar
from gui.widgets.banner import Banner
from gui.widgets.theme import px


class FloatingBanner(Banner):
    def __init__(self, window: QMainWindow, session: Session, bar: PageBar, notice: FolderNotice) -> None:
        super().__init__()
        self._window, self._session, self._bar, self._notice = window, session, bar, notice
        self.setParent(window)
        self.hide()
        notice.placed.connect(self.place)
        session.told.connect(self.say)
        session.withdrawn.connect(self.withdraw)
        session.save_failed_changed.connect(self._follow_saving)

    def say(self, text: str, trouble: bool, stays: bool) -> None:
        super().say(text, trouble, stays)
        self.place()

    def place(self) -> None:
        """Beside the tabs if it has room there, and else under them."""
        window, notice = self._window, self._notice
        if not self.isVisibleTo(window):
            return
        wanted = self.words.fontMetrics().horizontalAdvance(self.words.text()) + px(130)
        last_tab = list(self._bar.tabs.values())[-1]
        corner = last_tab.mapTo(window, last_tab.rect().bottomRight())
        room = window.width() - corner.x() - 32
        beside = wanted <= room or room >= px(480)
        width = min(wanted, room if beside else window.width() - 32)
        top = window.menuBar().height() - 4 if beside else corner.y() + 2
        height = self.heightForWidth(width)
        if notice.isVisible() and top + height > corner.y() + 4:  # its buttons must stay in sight
            top = notice.mapTo(window, notice.rect().bottomLeft()).y() + 2
        self.setGeometry(window.width() - width - 16, top, width, height)
        self.raise_()

    def _follow_saving(self) -> None:
        if not self._session.save_failed:
            self.hide()
