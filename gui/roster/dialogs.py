"""Bringing characters in and sending them out: import, export, and the deleted ones."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from engine.club.character import Character
from engine.formats.roster.export import roster_csv, roster_json
from engine.formats.roster.import_plan import ImportPlan
from engine.words import counted, one_line, quoted
from gui.file_dialogs import save_as
from gui.roster.character_list import subtitle
from gui.session import Session
from gui.widgets.controls import Choice
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import labelled
from gui.widgets.text import Text

Save = Callable[..., None]  # takes the characters

FORMATS = {"csv": "CSV, for a spreadsheet", "json": "JSON, with everything in it"}


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, file_name: str, plan: ImportPlan, save: Save) -> None:
        confirm, cancel = ("Import", "Cancel") if plan.characters else ("", "Close")
        super().__init__(parent, f"Import {quoted(file_name)}", confirm, cancel, width=620)
        self._plan, self._save = plan, save
        counts = f"{len(plan.added):,} to add, {len(plan.changed):,} to change, {plan.unchanged:,} unchanged."
        self.add(Text(counts if plan.characters else "This file changes nothing.", "sentence"))
        self.add(*(Text(note, "muted") for note in plan.notes))
        if plan.characters:
            self.least_height = 480
            details = QPlainTextEdit("\n".join(_plan_lines(plan)), readOnly=True, tabChangesFocus=True)
            details.setAccessibleName("What is added and changed")
            self.add((details, 1))
            self.confirm_button.setFocus()

    def submit(self) -> None:
        self._save(*self._plan.characters)


def _plan_lines(plan: ImportPlan) -> Iterator[str]:
    for change in plan.changed:
        yield f"Change {_described(change.before)}"
        yield from (f"      {difference}" for difference in change.differences)
    for character in plan.added:
        yield f"Add {_described(character)}"


def _described(character: Character) -> str:
    return one_line(f"{character.name} ({subtitle(character)})")


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, f"Export {counted(len(session.books.roster.characters), 'character')}", "Export…")
        self._session = session
        self._format = Choice("Format", FORMATS)
        held = (
            "CSV holds their figures, two weapons, and their total Exp and money. JSON also holds every attack, "
            "spell, bonus and ledger entry. Either can be imported again."
        )
        self.add(labelled("Format", self._format), Text(held, "muted"), None)
        self._format.setFocus()

    def accept(self) -> None:
        super().accept()
        session, suffix = self._session, self._format.value
        parent = self.parentWidget()
        assert parent
        kinds = f"{suffix.upper()} (*.{suffix})"
        save_as(parent, session, "Export the roster", f"roster.{suffix}", kinds, lambda: _exported(session, suffix))


def _exported(session: Session, suffix: str) -> bytes:
    characters = session.books.roster.characters.values()
    if suffix == "json":
        return roster_json(characters)
    accounts = map(session.books.roster.ledger().account, characters)
    return roster_csv(characters, {account.character.id: (account.exp, account.money) for account in accounts})


class DeletedDialog(Dialog):
    def __init__(self, parent: QWidget, deleted: Sequence[tuple[Character, datetime]], save: Save) -> None:
        super().__init__(parent, "Deleted characters", "Bring back", width=600)
        self.least_height = 420
        self._deleted, self._save = deleted, save
        self._list = QListWidget()
        self._list.setAccessibleName("Deleted characters")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.addItems([f"{at:%Y-%m-%d}    {_described(character)}" for character, at in deleted])
        self._list.setCurrentRow(0)
        self._list.doubleClicked.connect(self.confirm)
        self.add(Text("A character comes back with their ledger and their duels.", "muted"), (self._list, 1))
        self._list.setFocus()

    def submit(self) -> None:
        self._save(self._deleted[self._list.currentRow()][0])
