"""A list of outcomes or moves, whose rows can be added, removed and put in order."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from PySide6.QtCore import QTimer, Signal

from gui.rule_sets.rows import Row, V
from gui.widgets.forms import Form, begin_typing, scroll_to
from gui.widgets.layout import column, discard, fill

_BUILT_AT_ONCE = 4  # the rest follow one by one, so that a long table does not hold the window
_PAUSE_MS = 500  # in that building, after each key


class Rows(Form, Generic[V]):
    """Rows keep their places, and values move between them, so that little is built anew."""

    rearranged = Signal(str)  # what was done, as Undo will name it
    completed = Signal()  # the last row of a long list is there

    def __init__(self, make: Callable[[], Row[V]], fewest: int) -> None:
        super().__init__()
        self._make: Callable[[], Row[V]] = make
        self._fewest = fewest
        self.rows: list[Row[V]] = []
        self._values: list[V] = []  # so that a key need not read every row
        self._contest = ""
        self._lines = column(gap=8)
        self._building = QTimer(self, singleShot=True)
        self._building.timeout.connect(self._build_one_more)
        fill(self, self._lines)

    @property
    def values(self) -> tuple[V, ...]:
        return tuple(self._values)

    def put(self, values: Sequence[V], contest: str = "") -> None:
        self._contest = contest or self._contest
        self._values = list(values)
        while len(self.rows) > len(values):
            discard(self.rows.pop())
        for each, value in zip(self.rows, values, strict=False):
            if each.value != value:
                with each.filling():
                    each.put(value)
                each.clear_remarks()
        self._show_what_applies()
        self._build(len(self.rows) + _BUILT_AT_ONCE)
        self.setVisible(bool(values))

    def _build(self, up_to: int) -> None:
        built = len(self.rows)
        for value in self._values[built:up_to]:
            self._append(value)
        self._show_what_applies(start=built)
        self._building.start(0) if len(self.rows) < len(self._values) else self._building.stop()

    def _build_one_more(self) -> None:
        self._build(len(self.rows) + 1)
        if len(self.rows) == len(self._values):
            self.completed.emit()

    def pause_building(self) -> None:
        if self._building.isActive():
            self._building.start(_PAUSE_MS)

    def follow(self, contest: str) -> None:
        if contest != self._contest:
            self._contest = contest
            self._show_what_applies()

    def _show_what_applies(self, start: int = 0) -> None:
        for at, each in enumerate(self.rows[start:], start):
            self._follow_place(at)
            each.number.setText(f"{at + 1}.")
            each.up.setEnabled(at > 0)
            each.down.setEnabled(at < len(self._values) - 1)
            each.remove.setEnabled(len(self._values) > self._fewest)

    def _follow_place(self, at: int) -> None:
        with self.rows[at].filling():
            self.rows[at].follow(f"{self.rows[at].noun} {at + 1}", self._contest)

    def _follow_edit(self, at: int, rearrangement: str = "") -> None:
        self._follow_place(at)
        self._values[at] = self.rows[at].value
        self.rearranged.emit(rearrangement) if rearrangement else self.changed.emit()

    def clear_remarks(self) -> None:
        for each in self.rows:
            each.clear_remarks()

    def insert(self, at: int, value: V) -> None:
        values = self.values
        self.put([*values[:at], value, *values[at:]])
        self._build(at + 1)
        self.rearranged.emit(f"adding the {self.rows[at].noun.lower()}")
        begin_typing(self.rows[at].title)
        scroll_to(self.rows[at])

    def _append(self, value: V) -> None:
        added, at = self._make(), len(self.rows)
        added.put(value)
        added.follow(f"{added.noun} {at + 1}", self._contest)  # while it has no parent to lay it out
        added.move_wanted.connect(partial(self._move, at))
        added.remove.clicked.connect(partial(self._remove, at))
        added.rearranged.connect(lambda what: self._follow_edit(at, what))
        added.changed.connect(partial(self._follow_edit, at))
        self.rows.append(added)
        self._lines.addWidget(added)
        added.show()

    def _remove(self, at: int) -> None:
        values, noun = self.values, self.rows[at].noun.lower()
        self.put([*values[:at], *values[at + 1 :]])
        self.rearranged.emit(f"removing the {noun}")

    def _move(self, at: int, by: int) -> None:
        self._build(at + by + 1)
        values, source, target = list(self.values), self.rows[at], self.rows[at + by]
        by_keys = source.up.hasFocus() or source.down.hasFocus()
        values.insert(at + by, values.pop(at))
        self.put(values)
        self.rearranged.emit(f"moving the {source.noun.lower()}")
        scroll_to(target)
        if by_keys:
            onward, back = (target.up, target.down) if by < 0 else (target.down, target.up)
            (onward if onward.isEnabled() else back).setFocus()
