"""The set-up's stakes and optional rules, as far as the game has them, and what a rule set lets one duel change."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from engine.rules.metadata import GameMetadata, Stakes
from engine.rules.rule_set import RuleSet
from gui.widgets.controls import Button, Check, Number
from gui.widgets.layout import Panel, column, discard, fill, holder, labelled, row
from gui.widgets.option_presets import OptionPresets
from gui.widgets.text import Text


class TermsForm(QWidget):
    changed = Signal()

    def __init__(self, scope: str = "For this duel only.") -> None:
        super().__init__()
        self._metadata: GameMetadata | None = None
        self._stakes = QButtonGroup(self)
        self._stakes_row, self._options_grid = row(gap=6), QGridLayout()
        self._options_grid.setVerticalSpacing(5)
        self._options_grid.setHorizontalSpacing(16)
        self._options_grid.setColumnStretch(1, 1)
        self._options: dict[str, Check] = {}
        self._explanations: list[Text] = []
        self.explanation, self.at_stake, self._label = Text(), Text("", "muted"), Text("", "accent")
        self._label.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._caption = Text("Stakes", "caption")
        self._hp, self._sides = Number("HP for each fighter", 1, 1), Number("Starting number", 2, 2)
        self._set_terms = [holder(labelled(each.accessibleName(), each)) for each in (self._hp, self._sides)]
        self._set_panel = Panel(column(*self._set_terms, Text(scope, "muted", wrap=False), None, gap=7))
        stakes = Panel(column(row(self._caption, None), self._stakes_row, self.explanation, self.at_stake, None, gap=7))
        self._presets = OptionPresets()
        head = row(Text("Optional rules", "caption", wrap=False), self._presets, (self._label, 1))
        self._options_panel = Panel(column(head, self._options_grid, None, gap=5))
        self.halves = row((stakes, 1), (self._options_panel, 1), self._set_panel)
        fill(self, self.halves)
        self._stakes.idClicked.connect(lambda: self.changed.emit())
        for number in (self._hp, self._sides):
            number.valueChanged.connect(self.changed)

    def offer(self, metadata: GameMetadata) -> None:
        if metadata is self._metadata:
            return
        self._metadata = metadata
        self._caption.setText("Rules" if metadata.rule_set else "Stakes")
        self._offer_set_terms(metadata.rule_set)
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
        self._presets.offer(metadata, self._options)
        self._options_panel.setVisible(bool(metadata.options))

    def show_label(self) -> None:
        """The name of a mix of optional rules. Those of none and of all are on the buttons."""
        mixed = self._metadata and 0 < len(self.options) < len(self._options)
        self._label.setText(self._metadata.label(self.options) if self._metadata and mixed else "")

    def _offer_set_terms(self, rules: RuleSet | None) -> None:
        for cell, is_used in zip(self._set_terms, (rules and rules.hp, rules and rules.shrink), strict=True):
            cell.setVisible(bool(is_used))
        self._set_panel.setVisible(bool(rules and (rules.hp or rules.shrink)))
        if rules:
            with QSignalBlocker(self):
                self._hp.setValue(rules.hp or 1)
                self._sides.setValue(rules.sides)

    @property
    def rule_set(self) -> RuleSet | None:
        """With this duel's HP and starting number."""
        rules = self._metadata.rule_set if self._metadata else None
        return rules and replace(rules, hp=rules.hp and self._hp.value(), sides=self._sides.value())

    @property
    def stakes(self) -> Stakes:
        assert self._metadata
        return self._metadata.stakes[max(0, self._stakes.checkedId())]

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(key for key, box in self._options.items() if box.isChecked())

    def pick(self, stakes: str, options: tuple[str, ...], rule_set: RuleSet | None = None) -> None:
        assert self._metadata
        self._offer_set_terms(rule_set or self._metadata.rule_set)
        for number, button in enumerate(self._stakes.buttons()):
            if self._metadata.stakes[number].key == stakes:
                button.setChecked(True)
        for key, box in self._options.items():
            box.setChecked(key in options)
