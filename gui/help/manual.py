"""The manual's window: a search, a list of pages or of hits, and the page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QWidget

from gui.help.reader import Reader
from gui.help.search import Query, search
from gui.help.sidebar import Sidebar, SidebarRow
from gui.help.topics import CONTENTS, Topic
from gui.widgets import theme
from gui.widgets.controls import ENTER_KEYS, Button, Field
from gui.widgets.dialogs import Dialog
from gui.widgets.key_names import with_key_names
from gui.widgets.keys import on_key
from gui.widgets.layout import row, stack_if
from gui.widgets.screen_reader import announce
from gui.widgets.text import Text

_NARROW = 760  # under this width there is no room for the list beside the page
_SIDEBAR = 290


class Manual(Dialog):
    """It is shown without blocking the window, so that the GM can read and play."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual", cancel="Close", width=1120)
        self.least_height = 900
        self.heading.hide()
        self.reader, self.sidebar = Reader(), Sidebar()
        self._search = Field("Search the manual", placeholder=with_key_names("Search the manual (Ctrl+F)"))
        self._found = Text("", "muted")
        self._panes = row(self.sidebar, (self.reader, 1))
        back = Button("Back", self.reader.backward)
        back.setEnabled(False)
        self.buttons.insertWidget(0, Button("Contents", lambda: self.show_topic(CONTENTS)))
        self.buttons.insertWidget(1, back)
        self.add(self._search, self._found, (self._panes, 1))
        self.reader.backwardAvailable.connect(back.setEnabled)
        self.reader.sourceChanged.connect(lambda: self.sidebar.follow(self.reader.page))
        self.sidebar.picked.connect(self._show_row)
        self._search.textChanged.connect(self._follow_search)
        page, action = self.reader.verticalScrollBar(), QScrollBar.SliderAction
        on_key(self._search, "Down", lambda: self.sidebar.step(1))
        on_key(self._search, "Up", lambda: self.sidebar.step(-1))
        on_key(self._search, "PgDown", lambda: page.triggerAction(action.SliderPageStepAdd))
        on_key(self._search, "PgUp", lambda: page.triggerAction(action.SliderPageStepSub))
        on_key(self, "Ctrl+F", self.start_search)
        on_key(self, "Alt+Left", self.reader.backward)
        self.reader.turn_to(*CONTENTS)
        self._follow_search()
        self.start_search()

    def start_search(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    def show_topic(self, topic: Topic) -> None:
        self._search.clear()
        self.reader.turn_to(*topic)
        self.reader.setFocus()

    def _follow_search(self) -> None:
        query = Query(self._search.text())
        hits = search(query)
        self.reader.clear_marks()
        if query.words:
            self.sidebar.list_hits(hits, query)
        else:
            self.sidebar.list_contents()
            self.sidebar.follow(self.reader.page)
        self._found.say(_outcome(len(hits)) if query.words else "")
        announce(self, self._found.text())
        self._arrange()

    def _show_row(self, picked: SidebarRow) -> None:
        if picked.hit:
            self.reader.show_hit(picked.page, picked.hit.block, self.sidebar.query)
        else:
            self.reader.turn_to(picked.page)
        if self._search.hasFocus():
            announce(self, picked.title)

    def _arrange(self) -> None:
        """In a narrow window the hits are above the page, and the contents are behind their button."""
        narrow = self.width() < theme.px(_NARROW)
        stack_if(self._panes, narrow)
        self.sidebar.setVisible(not narrow or any(each.hit for each in self.sidebar.rows))
        self.sidebar.setMinimumWidth(0 if narrow else theme.px(_SIDEBAR))
        self.sidebar.setMaximumSize(
            *((self.width(), self.height() // 3) if narrow else (theme.px(_SIDEBAR), self.height()))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the control with the focus had no use for."""
        key, in_search = event.key(), self._search.hasFocus()
        if key == Qt.Key.Key_Escape and self._search.text():
            self._search.clear()
        elif key in ENTER_KEYS:
            self.reader.setFocus()
        elif not in_search and event.text().isalnum():
            self.start_search()
            self._search.insert(event.text())
        else:
            super().keyPressEvent(event)


def _outcome(hits: int) -> str:
    if not hits:
        return "Nothing was found. Try fewer words, or other ones."
    if hits == 1:
        return "Found in 1 section. Esc ends the search."
    return f"Found in {hits} sections. Up and Down go through them, and Esc ends the search."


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
