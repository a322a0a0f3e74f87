"""Exporting the roster, and bringing back a deleted character."""

from collections.abc import Callable, Sequence
from datetime import datetime

from PySide6.QtWidgets import QWidget

from engine.club.character import Character
from engine.formats.roster.export import monsters_csv, roster_csv, roster_json
from engine.words import counted
from gui.file_dialogs import save_as
from gui.roster.character_list import described
from gui.roster.lists import RosterList
from gui.session import Session
from gui.widgets.controls import Check, Choice
from gui.widgets.dialogs import Dialog
from gui.widgets.fitting import WrappingList
from gui.widgets.layout import labelled
from gui.widgets.text import Text

Save = Callable[..., None]  # takes the characters

FORMATS = {"csv": "CSV, for a spreadsheet", "duelsheet": "Duel Sheet file (JSON), with portraits and every detail"}


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, kind: RosterList) -> None:
        count = counted(len(kind.store(session.store.roster).characters), kind.noun)
        super().__init__(parent, f"Export {count}", "Export…")
        self._session, self._kind = session, kind
        self._format = Choice("Format", FORMATS)
        self._notes = Check("Include my private notes (untick this if players will get the file)")
        held = (
            "CSV holds their stats, two weapons, and their total Exp and money. JSON also holds every attack, "
            "spell, bonus, ledger entry and portrait. Either can be imported again."
            if kind.of_players
            else "CSV holds their stats and two weapons. JSON also holds every attack, spell, bonus and portrait. "
            "Either can be imported again."
        )
        self.add(labelled("Format", self._format), Text(held, "muted"), self._notes, None)
        self._notes.setVisible(any(each.notes for each in kind.store(session.store.roster).characters.values()))
        self._format.setFocus()

    def accept(self) -> None:
        super().accept()
        session, suffix, kind = self._session, self._format.value, self._kind
        parent = self.parentWidget()
        assert parent
        kinds = "CSV (*.csv)" if suffix == "csv" else "Roster files (*.duelsheet)"
        name, notes = f"{kind.file_name}.{suffix}", self._notes.isChecked()
        save_as(parent, session, f"Export {kind.whole}", name, kinds, lambda: _exported(session, kind, suffix, notes))


def _exported(session: Session, kind: RosterList, suffix: str, notes: bool) -> bytes:
    characters = kind.store(session.store.roster).characters.values()
    if suffix == "duelsheet":
        return roster_json(characters, session.store.portraits.pictures_of(characters), notes=notes)
    if not kind.of_players:
        return monsters_csv(characters, notes=notes)
    accounts = map(session.store.roster.ledger().account, characters)
    return roster_csv(
        characters, {account.character.id: (account.exp, account.money) for account in accounts}, notes=notes
    )


class DeletedDialog(Dialog):
    def __init__(
        self, parent: QWidget, kind: RosterList, deleted: Sequence[tuple[Character, datetime]], save: Save
    ) -> None:
        super().__init__(parent, f"Deleted {kind.noun}s", "Restore", width=600)
        self.least_height = 420
        self._deleted, self._save = deleted, save
        self._list = WrappingList(f"Deleted {kind.noun}s")
        self._list.addItems([f"{at:%Y-%m-%d}    {described(character)}" for character, at in deleted])
        self._list.setCurrentRow(0)
        self._list.doubleClicked.connect(self.confirm)
        if kind.of_players:
            self.add(Text("A character is restored with their ledger and their duels.", "muted"))
        self.add((self._list, 1))
        self._list.setFocus()

    def submit(self) -> None:
        self._save(self._deleted[self._list.currentRow()][0])
