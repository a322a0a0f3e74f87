"""The roster: a list of characters, or of monsters, beside the one being edited. Edits are saved as they are typed."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFocusEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.club.character import Character, LedgerEntry, new_id
from engine.club.ledger import Account
from engine.club.matching import identity
from engine.club.names import free_name
from engine.club.samples import beside_deleted
from engine.errors import DuelSheetError
from engine.report.file_names import safe_name
from engine.storage.quest_stores import MonsterStore
from engine.storage.roster_store import RosterStore
from engine.words import counted, folded
from gui.duel_controller import DuelController
from gui.printing.documents import Document
from gui.printing.preview import open_preview
from gui.roster.card import CharacterCard
from gui.roster.character_list import CharacterList
from gui.roster.dialogs import DeletedDialog, ExportDialog
from gui.roster.editor import CharacterEditor
from gui.roster.importing import RosterImport
from gui.roster.ledger import LedgerView
from gui.roster.lists import CHARACTERS, MONSTERS, RosterList
from gui.roster.welcome import Welcome
from gui.season.character_history import CharacterHistory
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.flow import Cell, Flow
from gui.widgets.forms import Autosave, Tabs, begin_typing
from gui.widgets.layout import Scroll, column, fill, holder, row, stack_if
from gui.widgets.progress import progress
from gui.widgets.text import ElidedLabel, Text
from gui.widgets.theme import px

if TYPE_CHECKING:
    from engine.report.pdf.pages import Printed

SIDE_BY_SIDE = 660  # the least width, at normal text size


class RosterPage(QWidget):
    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller, self._store = session, controller, session.store
        self._kind = CHARACTERS
        self._shown: Character | None = None  # as the editor has them
        self._unsaved: dict[str, Character] = {}  # more than one only after a save has failed
        self._to_select = ""  # the id of the character to show once a save has been heard of
        self._autosave = Autosave(self, self._save_edits)
        self._importing = RosterImport(self, session, lambda: self._kind, self._roster_to_import_into, self._save)
        self._build()
        self._list.picked.connect(self._pick)
        self._editor.changed.connect(self._follow_edit)
        for field in (self._editor.name, self._editor.player):
            field.editingFinished.connect(self._autosave.soon)
        self._ledger.duel_wanted.connect(self._open_duel)
        self._history.duel_wanted.connect(self._open_duel)
        session.data_changed.connect(self._refresh)

    def _build(self) -> None:
        self._list, self._editor, self._ledger = (
            CharacterList(),
            CharacterEditor(),
            LedgerView(self._session, self._save_entries),
        )
        self._history = CharacterHistory(self._session)
        self._print = Button("Print…", self._print_sheet, "small")
        self._card = CharacterCard(
            self._ledger.resurrect,
            self._print,
            Button("Duplicate", self._duplicate, "small"),
            Button("Delete", self._delete, "small"),
        )
        self._tabs = Tabs({"Sheet": self._editor, "Ledger": self._ledger, "History": self._history})
        parts = column(self._card, self._tabs, self._editor, (self._ledger, 100), (self._history, 100), None, gap=8)
        self._columns = row(self._list, (Scroll(holder(parts)), 1), gap=14)
        self._roster = holder(self._columns)
        self._count = ElidedLabel("", "muted")
        self._export = Button("Export…", self._export_list)
        self._deleted = Button("Deleted…", self._show_deleted)
        self._new = Button("New character", self._add_new)
        self._kinds = {kind: Button(kind.title, partial(self._turn_to, kind)) for kind in (CHARACTERS, MONSTERS)}
        for kind, button in self._kinds.items():
            button.setAccessibleName(f"Show the {kind.noun}s")
            button.setCheckable(True)
            button.setChecked(kind is self._kind)
        head = Flow(
            holder(row(Text("Roster", "title", wrap=False)), (0, 0, 12, 0)),
            *self._kinds.values(),
            Cell(holder(row(self._count), (8, 0, 0, 0)), 110, grows=True),
            self._new,
            Button("Import…", self._importing.pick_file),
            Button("Template…", self._importing.save_template),
            self._export,
            self._deleted,
            gap=6,
        )
        self._samples = Button("Add sample characters", self._add_samples, "primary")
        self._welcome = Welcome(self._samples, self._kind)
        fill(self, column(head, (self._roster, 1), (self._welcome, 1)), (16, 10, 16, 14))

    def new_character(self) -> None:
        if self._turn_to(CHARACTERS):
            self._add_new()

    def show_monsters(self) -> None:
        self._turn_to(MONSTERS)

    def import_roster(self) -> None:
        if self._turn_to(CHARACTERS):
            self._importing.pick_file()

    def export_roster(self) -> None:
        if self._turn_to(CHARACTERS):
            self._export_list()

    def _turn_to(self, kind: RosterList) -> bool:
        """Edits that could not be saved keep their own list in sight."""
        if kind is not self._kind:
            self._finish_editing()
        if kind is not self._kind and not self._unsaved:
            self._kind, self._shown = kind, None
            self._new.setText(f"New {kind.noun}")
            self._samples.setText(f"Add sample {kind.noun}s")
            self._tabs.turn_to("Sheet")
            for widget in (self._tabs, self._print):
                widget.setVisible(kind.of_players)
            for part in (self._list, self._editor, self._card, self._welcome):
                part.turn_to(kind)
            self._refresh()
            self.setFocus()
        for each, button in self._kinds.items():
            button.setChecked(each is self._kind)
        return kind is self._kind

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Not a focus proxy, which would make Tab jump over the buttons at the top.
        (self._list.search if self._shown else self._samples).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange) and self.layout():
            self._fit()

    def _fit(self) -> None:
        stacked = self.width() < px(SIDE_BY_SIDE)
        stack_if(self._columns, stacked)
        beside = min(px(270), self.width() * 3 // 10)
        self._list.setMinimumWidth(0 if stacked else beside)
        self._list.setMaximumSize(*((self.width(), px(112)) if stacked else (beside, self.height())))

    # Showing

    @property
    def _stored(self) -> RosterStore | MonsterStore:
        return self._kind.store(self._store.roster)

    @property
    def _characters(self) -> dict[str, Character]:
        return self._stored.characters | self._unsaved

    def _account(self, character: Character) -> Account:
        if self._kind.of_players:
            return self._store.roster.ledger().account(character)
        return Account(character, [], self._store.house_rules.current.tables)

    @property
    def _current(self) -> Character:
        assert self._shown
        return self._shown

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if self._kind.of_players and not self._session.attempt(self._session.ledger):
            # Without the records no character's Exp or money is known.
            QTimer.singleShot(0, self, self._controller.taken_up.emit)
            return
        self._editor.rule_sets.offer(self._store.rule_sets.playable())
        characters = self._characters
        select, self._to_select = self._to_select or (self._shown.id if self._shown else ""), ""
        self._show(characters.get(self._list.put(characters.values(), self._account, select)))
        self._count.setText(counted(len(characters), self._kind.noun) if characters else "")
        self._roster.setVisible(bool(characters))
        self._welcome.setVisible(not characters)
        self._export.setEnabled(bool(characters))
        self._deleted.setVisible(bool(self._stored.deleted()))

    def _show(self, character: Character | None) -> None:
        known, self._shown = self._shown, character
        if character is None:
            return
        tables = self._store.house_rules.current.tables
        # Otherwise the editor holds this already, and must not be disturbed.
        if self._editor.follow_games() or character != known:
            self._editor.put(character)
        self._editor.work_out(character, tables)
        account = self._account(character)
        self._card.put(account)
        self._ledger.put(account)
        self._history.follow(character.id)

    def _pick(self, character_id: str) -> None:
        self._show(self._characters[character_id])
        if self._unsaved:
            self._autosave.soon()

    # Saving

    def _follow_edit(self) -> None:
        self._shown = edited = self._editor.applied_to(self._current)
        self._unsaved[edited.id] = edited
        self._editor.work_out(edited, self._store.house_rules.current.tables)
        self._autosave.soon()

    def _save_edits(self) -> bool:
        edits = dict(self._unsaved)
        if not edits:
            return True
        try:
            held = self._shown if self.isVisible() and self._editor.naming and self._names_a_past_fighter() else None
        except DuelSheetError:
            return False
        if held:
            stored = self._store.roster.characters[held.id]
            edits[held.id] = replace(held, name=stored.name, player=stored.player)
        with self._session.batch():
            if not self._session.attempt(lambda: self._save_characters(*edits.values())):
                return False
            self._unsaved = {key: each for key, each in self._unsaved.items() if each is not edits.get(key)}
        return not held

    def _names_a_past_fighter(self) -> bool:
        """A character keeps the duels of every name they are saved under, so "Jonas" must not be saved as "Jon"."""
        typed, stored = (
            identity(self._current.name, self._current.player),
            self._store.roster.characters.get(self._current.id),
        )
        if not self._kind.of_players or stored is None or typed == identity(stored.name, stored.player):
            return False
        named = (duel for duel in self._session.records() if typed[0] in map(folded, duel.names))
        return any(typed in map(identity, duel.names, duel.players) for duel in named)

    def _finish_editing(self) -> None:
        if self._editor.naming:
            self._list.view.setFocus()
        self._autosave.now()

    def _save_characters(self, *characters: Character) -> None:
        with progress("Reading the records") as shown:  # a new name looks through them for the old one's duels
            self._stored.save(*characters, progress=shown)

    def _remove(self, character: Character, neighbour: str) -> None:
        with self._session.batch(), progress("Reading the records") as shown:
            self._stored.delete(character.id, shown)
            self._unsaved.pop(character.id, None)
            self._to_select = neighbour

    def _save(self, *characters: Character) -> None:
        """Saves them and shows the first. It raises DuelSheetError."""
        self._finish_editing()
        with self._session.batch():
            self._save_characters(*characters)
            for character in characters:
                self._unsaved.pop(character.id, None)
            if not self._shown or self._shown.id != characters[0].id:
                self._list.search.clear()
            self._to_select = characters[0].id

    def _save_entries(self, entries: tuple[LedgerEntry, ...]) -> None:
        self._save(replace(self._current, entries=entries))

    # What the buttons do

    def _free_name(self, wanted: str) -> str:
        return free_name(wanted, {character.name for character in self._characters.values()})

    def _begin_with(self, character: Character) -> None:
        if self._session.attempt(lambda: self._save(character)):
            self._tabs.turn_to("Sheet")
            begin_typing(self._editor.name)

    def _add_new(self) -> None:
        self._begin_with(self._kind.new(self._free_name(f"New {self._kind.noun}")))

    def _export_list(self) -> None:
        self._finish_editing()
        if self._stored.characters:
            ExportDialog(self, self._session, self._kind).open()
        else:
            self._session.tell("There is nobody on the roster to export.")

    def _duplicate(self) -> None:
        name = self._free_name(self._current.name)
        self._begin_with(replace(self._current, id=new_id(), name=name, entries=(), sample=False))

    def _add_samples(self) -> None:
        samples = beside_deleted(self._kind.samples(), self._stored.deleted())
        if self._session.attempt(lambda: self._save(*samples)):
            self._list.view.setFocus()

    def _delete(self) -> None:
        self._finish_editing()
        character, neighbour = self._current, self._list.neighbour()
        if self._session.attempt(lambda: self._remove(character, neighbour)):
            self._session.tell(f"{character.name} was deleted. “Deleted…” brings them back.")
            (self._list.view if self._shown else self._new).setFocus()

    def _show_deleted(self) -> None:
        DeletedDialog(self, self._kind, self._stored.deleted(), self._save).open()

    def _roster_to_import_into(self) -> dict[str, Character]:
        self._finish_editing()
        return self._characters

    def _open_duel(self, duel_id: str) -> None:
        self._session.attempt(lambda: self._controller.resume(duel_id))

    def _print_sheet(self) -> None:
        self._finish_editing()
        account = self._store.roster.ledger().account(self._current)

        def make(paper: str, _report: object) -> "Printed":
            from engine.report.pdf.duel_sheet import character_sheet_pdf

            return character_sheet_pdf(account.character, account.tables, (account.exp, account.money), paper)

        name = f"{safe_name(account.character.name, 120)} character sheet"
        open_preview(self, self._session, Document("Character sheet", name, make))
