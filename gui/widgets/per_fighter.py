"""A widget for each fighter, however many the duel has."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

W = TypeVar("W", bound=QWidget)


class FighterWidgets(Generic[W]):
    """They are made when first needed, and hidden for a duel with fewer fighters. Only those in use are counted."""

    def __init__(self, layout: QBoxLayout, make: Callable[[int], W], share: int = 1) -> None:
        self.layout, self._make, self._share = layout, make, share
        self._made: list[W] = []
        self._count = 0

    def use(self, count: int) -> bool:
        """Gives whether that is another number than before."""
        if count == self._count:
            return False
        for who in range(len(self._made), count):
            self._made.append(self._make(who))
            self.layout.addWidget(self._made[who], self._share)
        for who in range(min(count, self._count), max(count, self._count)):
            # One that has no parent yet would open as a window. It is shown with the parent that it gets.
            if self._made[who].parentWidget():
                self._made[who].setVisible(who < count)
        self._count = count
        return True

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[W]:
        return iter(self._made[: self._count])

    def __getitem__(self, who: int) -> W:
        return self._made[who]
