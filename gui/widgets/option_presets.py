"""One click for none of a game's optional rules, and one for all of them: Simple and Advanced."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.rules.metadata import GameMetadata
from gui.widgets.controls import Button, Check
from gui.widgets.layout import fill, row
from gui.widgets.text import set_tip


class OptionPresets(QWidget):
    """It ticks the boxes and follows them, so they stay the only truth."""

    def __init__(self) -> None:
        super().__init__()
        self._boxes: Mapping[str, Check] = {}
        self._buttons = {ticked: Button("", partial(self._tick_all, ticked), "small") for ticked in (False, True)}
        for ticked, button in self._buttons.items():
            button.setCheckable(True)
            set_tip(button, "Ticks every optional rule." if ticked else "Unticks every optional rule.")
        fill(self, row(*self._buttons.values(), gap=6))

    def offer(self, metadata: GameMetadata, boxes: Mapping[str, Check]) -> None:
        """`boxes` has one for each optional rule, by its key."""
        self._boxes = boxes
        self._buttons[False].setText(metadata.label(()) or "None")
        self._buttons[True].setText(metadata.label(list(boxes)) or "All")
        for box in boxes.values():
            box.toggled.connect(self._follow)
        self._follow()

    def _tick_all(self, ticked: bool) -> None:
        for box in self._boxes.values():
            box.setChecked(ticked)
        self._follow()

    def _follow(self) -> None:
        for ticked, button in self._buttons.items():
            button.setChecked(all(box.isChecked() == ticked for box in self._boxes.values()))
