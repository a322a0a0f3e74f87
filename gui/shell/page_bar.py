"""The row of tabs under the menus. It gives way, so that it never keeps the window wide."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QResizeEvent

from gui.widgets.controls import Button
from gui.widgets.flow import Flow
from gui.widgets.layout import Panel, fill, holder, row
from gui.widgets.text import ElidedLabel
from gui.widgets.theme import px

_MARGIN, _GAP, _TAB_GAP = 16, 20, 2
_TIGHT, _SAVED_BY_TIGHT = "padding-left: 4px; padding-right: 4px;", 16  # resources/style.qss gives 12 a side


class _Status(ElidedLabel):
    @property
    def shown(self) -> str:
        """Without room for the GM's whole name, only whether the duel is saved."""
        whole, (_, dot, saving) = super().shown, self.text().rpartition("·")
        if whole == self.text() or not self.text().startswith("GM "):
            return whole
        return saving.strip() if dot else ""


class PageBar(Panel):
    """As room runs out the brand goes, then the status; then the tabs close up, and at last they wrap."""

    def __init__(self, pages: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(role="bar")
        self.tabs = {name: Button(name, show, "tab") for name, show in pages.items()}
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self._brand, self.status = ElidedLabel("Duel Sheet", "brand"), _Status("", "muted")
        self._tight = False
        tabs = holder(Flow(*self.tabs.values(), gap=_TAB_GAP))
        fill(self, row(self._brand, (tabs, 1), self.status, gap=_GAP), (_MARGIN, 0, _MARGIN, 0))

    def fit(self) -> None:
        widths = (tab.sizeHint().width() + self._tight * _SAVED_BY_TIGHT + _TAB_GAP for tab in self.tabs.values())
        spare = self.width() - 2 * _MARGIN - sum(widths)
        has_brand = self.width() >= px(900)
        for_status = spare - _GAP - has_brand * (self._brand.sizeHint().width() + _GAP)
        self._brand.setVisible(has_brand)
        self.status.setVisible(for_status > 0)
        self.status.setMaximumWidth(max(0, for_status))
        if self._tight != (spare < 0):
            self._tight = spare < 0
            for tab in self.tabs.values():
                tab.setStyleSheet(_TIGHT if self._tight else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()
