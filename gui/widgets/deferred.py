"""A part of a page that may never be looked at, and so is not built until it is."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.widgets.layout import column, fill
from gui.widgets.style_sheet import styled


class Deferred(QWidget):
    """It is built and styled when it is first shown by `show`, as `Tabs` does, or by `build`."""

    def __init__(self, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make: Callable[[], QWidget] | None = make

    def build(self) -> None:
        make, self._make = self._make, None
        if make:
            fill(self, column(make()))
            styled(self)

    def setVisible(self, visible: bool) -> None:
        if visible:
            self.build()
        super().setVisible(visible)
