"""The set-up's entrants: ticked from the roster, typed or pasted, and put in seed order."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPersistentModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent, QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from engine.club.standings import standings
from engine.club.tournaments.entrants import by_standings, entrant_of, read_entrants
from engine.club.tournaments.models import MOST_ENTRANTS, Entrant
from engine.words import counted
from gui.duel.fighter_form import roster_labels
from gui.session import Session
from gui.tournament.name_field import EntrantField
from gui.widgets.controls import Button
from gui.widgets.fitting import WrappingList
from gui.widgets.flow import Flow
from gui.widgets.keys import on_key
from gui.widgets.layout import Panel, column, fill, holder, row
from gui.widgets.screen_text import screen_line
from gui.widgets.text import Text, problem_label
from gui.widgets.theme import px

_REFUSALS_TOLD = 4
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class _NameList(WrappingList):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setMinimumSize(1, px(150))


class _TickList(_NameList):
    """A click anywhere on a row ticks it, as on a check box's label."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index, tick = QPersistentModelIndex(self.indexAt(event.position().toPoint())), Qt.ItemDataRole.CheckStateRole
        before = index.data(tick)
        super().mouseReleaseEvent(event)
        clicked = event.button() == Qt.MouseButton.LeftButton and index.row() == self.currentRow()
        if index.isValid() and clicked and index.data(tick) == before:
            self.model().setData(index, (_UNTICKED if Qt.CheckState(before) == _TICKED else _TICKED).value, tick)


class _SeedList(_NameList):
    """A drag only reports the move, and the rows are written again from the entrants."""

    dragged = Signal(int, int)  # from one place to another

    def __init__(self) -> None:
        super().__init__("Entrants in seed order")
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)

    def dropEvent(self, event: QDropEvent) -> None:
        point, source = event.position().toPoint(), self.currentRow()
        under = self.indexAt(point)
        gap = under.row() + (point.y() > self.visualRect(under).center().y()) if under.isValid() else self.count()
        event.setDropAction(Qt.DropAction.IgnoreAction)  # or Qt would take the dragged row out afterwards
        event.accept()
        self.stopAutoScroll()
        self.setState(QListWidget.State.NoState)
        self.dragged.emit(source, gap - (gap > source))


class EntrantsForm(Panel):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.entrants: tuple[Entrant, ...] = ()
        self._earlier: list[tuple[Entrant, ...]] = []  # for Undo
        self._roster_labels: dict[str, str] = {}
        self.name = EntrantField("Add an entrant", "Type a name and press Enter, or paste a list")
        self._roster, self._seeds = _TickList("Characters on the roster"), _SeedList()
        self._count, self._problem = Text("", "caption"), problem_label()
        self._locked = Text(
            (
                "The entrants cannot be changed here once there are results. To add a latecomer, go back and click "
                "“Entrants…”."
            ),
            "muted",
        )
        self._from_roster = holder(column(Text("Pick from the roster", "caption"), (self._roster, 1), gap=4))
        self._adding = holder(
            row((self.name, 1), Button("Add", self._add_typed), Button("Paste a list", self._paste), gap=6)
        )
        self._undo = Button("Undo", self._take_back, "small")
        self._arranging = holder(
            Flow(
                Button("Seed by standings", lambda: session.attempt(self._seed_by_standings), "small"),
                Button("Seed at random", self._seed_at_random, "small"),
                Button("Move up", lambda: self._move_by(-1), "small"),
                Button("Move down", lambda: self._move_by(1), "small"),
                Button("Remove", self._remove, "small"),
                self._undo,
                gap=6,
            )
        )
        self.lists = row((self._from_roster, 1), (column(self._count, (self._seeds, 1), gap=4), 1))
        parts = Text("Entrants", "heading"), self._locked, self._adding, self._problem, (self.lists, 1), self._arranging
        fill(self, column(*parts, gap=8), (16, 12, 16, 12))
        self.name.returnPressed.connect(self._add_typed)
        self.name.list_pasted.connect(self._add)
        self._roster.itemChanged.connect(self._follow_tick)
        self._seeds.dragged.connect(self._move)
        for keys, step in (("Alt+Up", -1), ("Alt+Down", 1), ("Alt+Home", -MOST_ENTRANTS), ("Alt+End", MOST_ENTRANTS)):
            on_key(self._seeds, keys, partial(self._move_by, step))
        on_key(self._seeds, "Delete", self._remove)
        on_key(self, "Ctrl+Z", self._undo.click)

    def put(self, entrants: Sequence[Entrant], *, locked: bool) -> None:
        self.entrants, self._earlier = tuple(entrants), []
        self.name.clear()
        self._problem.say("")
        self._locked.setVisible(locked)
        self._seeds.setEnabled(not locked)
        for part in (self._adding, self._arranging):
            part.setVisible(not locked)
        self.follow_roster()

    def follow_roster(self) -> None:
        characters = self._session.store.roster.characters
        labels = roster_labels(characters)
        self._from_roster.setVisible(bool(labels) and self._seeds.isEnabled())
        if list(labels.items()) != list(self._roster_labels.items()):
            self._roster_labels = labels
            self.name.offer(characters.values())
            self._roster.clear()
            for label in labels.values():
                self._roster.addItem(QListWidgetItem(screen_line(label)))
        self._show(self._seeds.currentRow())

    def _show(self, current: int) -> None:
        entered = {entrant.character for entrant in self.entrants}
        with QSignalBlocker(self._roster):
            for place, key in enumerate(self._roster_labels):
                self._roster.item(place).setCheckState(_TICKED if key in entered else _UNTICKED)
        scrolled = self._seeds.verticalScrollBar().value()
        self._seeds.clear()
        self._seeds.addItems([_label(seed, entrant) for seed, entrant in enumerate(self.entrants, 1)])
        self._seeds.doItemsLayout()
        self._seeds.verticalScrollBar().setValue(scrolled)
        self._seeds.setCurrentRow(min(max(0, current), len(self.entrants) - 1))
        self._undo.setEnabled(bool(self._earlier))
        hint = " Drag to reorder." if len(self.entrants) > 1 and self._seeds.isEnabled() else ""
        count = f"{counted(len(self.entrants), 'entrant')}, top seed first.{hint}"
        self._count.setText(count if self.entrants else "Nobody is entered yet.")

    def _change_to(self, entrants: Sequence[Entrant], current: int, problems: Sequence[str] = ()) -> None:
        if tuple(entrants) != self.entrants:
            self._earlier.append(self.entrants)
            self.entrants = tuple(replace(entrant, seed=0) for entrant in entrants)
        more = [f"And {len(problems) - _REFUSALS_TOLD} more are left out."] if len(problems) > _REFUSALS_TOLD else []
        self._problem.say("\n".join([*problems[:_REFUSALS_TOLD], *more]))
        self._show(current)
        self.changed.emit()

    def _take_back(self) -> None:
        self.entrants = self._earlier.pop()
        self._change_to(self.entrants, self._seeds.currentRow())

    def _follow_tick(self, item: QListWidgetItem) -> None:
        character = self._session.store.roster.characters[list(self._roster_labels)[self._roster.row(item)]]
        others = [entrant for entrant in self.entrants if entrant.character != character.id]
        if item.checkState() != _TICKED:
            self._change_to(others, self._seeds.currentRow())
        elif len(others) < MOST_ENTRANTS:
            self._change_to([*others, entrant_of(character)], len(others))
        else:
            self._change_to(others, len(others), [f"The limit is {MOST_ENTRANTS} entrants."])

    def add_what_is_typed(self) -> bool:
        """False if it is refused."""
        self._add_typed()
        return not self.name.text().strip()

    def _add_typed(self) -> None:
        if self.name.text().strip() and self._add(self.name.text()):
            self.name.clear()

    def _paste(self) -> None:
        if not self._add(QGuiApplication.clipboard().text()) and self._problem.isHidden():
            self._problem.say("The clipboard holds no names. Copy a list that has one name on each line.")

    def _add(self, text: str) -> bool:
        joining = read_entrants(text, self._session.store.roster.characters, self.entrants)
        self._change_to([*self.entrants, *joining.entrants], MOST_ENTRANTS, joining.refusals)
        return bool(joining.entrants)

    def _remove(self) -> None:
        place = self._seeds.currentRow()
        self._change_to([each for at, each in enumerate(self.entrants) if at != place], place)

    def _move_by(self, step: int) -> None:
        self._move(self._seeds.currentRow(), self._seeds.currentRow() + step)

    def _move(self, source: int, target: int) -> None:
        if source >= 0:
            entrants, target = list(self.entrants), max(0, target)
            entrants.insert(target, entrants.pop(source))
            self._change_to(entrants, target)

    def _seed_by_standings(self) -> None:
        self._change_to(by_standings(self.entrants, standings(self._session.ledger())), 0)

    def _seed_at_random(self) -> None:
        self._change_to(self._session.dice.sample(self.entrants, len(self.entrants)), 0)


def _label(seed: int, entrant: Entrant) -> str:
    about = ", ".join(filter(None, (entrant.player, "" if entrant.character else "guest")))
    return screen_line(f"{entrant.seed or seed}.  {entrant.name}{f' ({about})' if about else ''}")
