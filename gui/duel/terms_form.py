"""The set-up's stakes and optional rules, as far as the game has them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from engine.rules.metadata import GameMetadata, Stakes
from gui.widgets.controls import Button, Check
from gui.widgets.layout import Panel, column, discard, fill, row
from gui.widgets.text import Text


class TermsForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._metadata: GameMetadata | None = None
        self._stakes = QButtonGroup(self)
        self._stakes_row, self._options_grid = row(gap=6), QGridLayout()
        self._options_grid.setVerticalSpacing(5)
        self._options_grid.setColumnStretch(1, 1)
        self._options: dict[str, Check] = {}
        self._explanations: list[Text] = []
        self.explanation, self.at_stake, self.label = Text(), Text("", "muted"), Text("", "accent")
        self.label.setAlignment(Qt.AlignmentFlag.AlignRight)
        stakes = Panel(
            column(row(Text("Stakes", "caption"), None), self._stakes_row, self.explanation, self.at_stake, None, gap=7)
        )
        self._options_panel = Panel(
            column(row(Text("Optional rules", "caption", wrap=False), (self.label, 1)), self._options_grid, None, gap=7)
        )
        self.halves = row((stakes, 1), (self._options_panel, 1))
        fill(self, self.halves)
        self._stakes.idClicked.connect(lambda: self.changed.emit())

    def offer(self, metadata: GameMetadata) -> None:
        if metadata is self._metadata:
            return
        self._metadata = metadata
        for old in self._stakes.buttons():
            self._stakes.removeButton(old)
            discard(old)
        discard(*self._options.values(), *self._explanations)
        for number, stakes in enumerate(stakes for stakes in metadata.stakes if stakes.key):
            button = Button(stakes.label)
            button.setCheckable(True)
            button.setChecked(number == 0)
            self._stakes.addButton(button, number)
            self._stakes_row.addWidget(button, 1)
        self._options = {option.key: Check(option.label) for option in metadata.options}
        self._explanations = [Text(option.explanation, "muted") for option in metadata.options]
        for line, option in enumerate(metadata.options):
            box = self._options[option.key]
            box.setAccessibleDescription(option.explanation)
            box.toggled.connect(self.changed)
            self._options_grid.addWidget(box, line, 0)
            self._options_grid.addWidget(self._explanations[line], line, 1)
        self._options_panel.setVisible(bool(metadata.options))

    @property
    def stakes(self) -> Stakes:
        assert self._metadata
        return self._metadata.stakes[max(0, self._stakes.checkedId())]

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(key for key, box in self._options.items() if box.isChecked())

    def pick(self, stakes: str, options: tuple[str, ...]) -> None:
        assert self._metadata
        for number, button in enumerate(self._stakes.buttons()):
            if self._metadata.stakes[number].key == stakes:
                button.setChecked(True)
        for key, box in self._options.items():
            box.setChecked(key in options)
