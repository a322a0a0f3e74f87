"""The roster: a list of characters, or of monsters, beside the one being edited. Edits are saved as they are typed."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.club.character import Character, LedgerEntry, new_id
from engine.club.ledger import Account
from engine.club.names import alphabetical, free_name
from engine.club.samples import beside_deleted
from gui.duel_controller import DuelController
from gui.roster.card import CharacterCard
from gui.roster.character_list import CharacterList
from gui.roster.editor import CharacterEditor
from gui.roster.edits import RosterEdits
from gui.roster.ledger import LedgerView
from gui.roster.list_question import ListQuestion
from gui.roster.lists import CHARACTERS, MONSTERS, RosterList
from gui.roster.picture_input import PictureInput
from gui.roster.pictures import Source
from gui.roster.split import ListAndDetails
from gui.roster.toolbar import RosterToolbar
from gui.roster.welcome import Welcome
from gui.season.character_history import CharacterHistory
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.forms import Autosave, Tabs, begin_typing
from gui.widgets.layout import column, fill, holder

if TYPE_CHECKING:
    from gui.roster.importing import RosterImport


class RosterPage(QWidget):
    def __init__(self, session: Session, controller: DuelController) -> None:
        super().__init__()
        self._session, self._controller, self._store = session, controller, session.store
        self._edits = RosterEdits(session)
        self._shown: Character | None = None  # as the editor has them
        self._account: Callable[[Character], Account]  # as of the last refresh
        self._to_select = ""  # the id of the character to show once a save has been heard of
        self._autosave = Autosave(self, self._save_edits)
        self._build()
        self._make_first_rows()
        self._list.picked.connect(self._pick)
        self._editor.changed.connect(self._follow_edit)
        for field in (self._editor.name, self._editor.player):
            field.editingFinished.connect(self._autosave.soon)
        self._ledger.duel_wanted.connect(self._open_duel)
        self._history.duel_wanted.connect(self._open_duel)
        PictureInput(self, self._list.view, self.edit_portrait)
        session.data_changed.connect(self._refresh)

    def _build(self) -> None:
        self._list, self._editor, self._ledger = (
            CharacterList(self._store.portraits.of),
            CharacterEditor(),
            LedgerView(self._session, self._save_entries),
        )
        self._history = CharacterHistory(self._session)
        self._print = Button("Print…", self._print_sheet, "small")
        self._card = CharacterCard(
            self._ledger.resurrect,
            self.edit_portrait,
            self._print,
            Button("Duplicate", self._duplicate, "small"),
            Button("Delete", self._delete, "small"),
        )
        self._tabs = Tabs({"Sheet": self._editor, "Ledger": self._ledger, "History": self._history})
        parts = column(self._card, self._tabs, self._editor, (self._ledger, 100), (self._history, 100), None, gap=8)
        self._roster = ListAndDetails(self._list, holder(parts))
        self._toolbar = RosterToolbar(
            self._turn_to,
            lambda: self._importing,
            new=self._add_new,
            export=self._export_list,
            deleted=self._show_deleted,
        )
        self._samples = Button("Add sample characters", self._add_samples, "primary")
        self._welcome = Welcome(self._samples, self._kind)
        fill(self, column(self._toolbar, (self._roster, 1), (self._welcome, 1)), (16, 10, 16, 14))

    def _make_first_rows(self) -> None:
        """Those of the character who will be shown, as rows are far quicker to make before the page has a style."""
        if characters := self._edits.characters.values():
            first = min(characters, key=lambda character: alphabetical(character.name, character.player))
            self._editor.put(first)
            self._editor.work_out(first, self._store.house_rules.current.tables)

    @cached_property
    def _importing(self) -> "RosterImport":
        from gui.roster.importing import RosterImport

        return RosterImport(self, self._session, lambda: self._kind, self._roster_to_import_into, self._save)

    def new_character(self) -> None:
        if self._turn_to(CHARACTERS):
            self._add_new()

    def show_monsters(self) -> None:
        self._turn_to(MONSTERS)

    def import_roster(self) -> None:
        if self._turn_to(CHARACTERS):
            self._importing.pick_file()

    def import_file(self, path: Path) -> None:
        def import_into(kind: RosterList) -> None:
            if self._turn_to(kind):
                self._session.attempt(lambda: self._importing.preview(path))

        ListQuestion(self, path.name, self._kind, import_into).open()

    def export_roster(self) -> None:
        if self._turn_to(CHARACTERS):
            self._export_list()

    def _turn_to(self, kind: RosterList) -> bool:
        """Edits that could not be saved keep their own list in sight."""
        if kind is not self._kind:
            self._finish_editing()
        if kind is not self._kind and not self._edits.unsaved:
            self._edits.kind, self._shown = kind, None
            self._samples.setText(f"Add sample {kind.noun}s")
            self._tabs.turn_to("Sheet")
            for widget in (self._tabs, self._print):
                widget.setVisible(kind.of_players)
            for part in (self._list, self._editor, self._card, self._welcome):
                part.turn_to(kind)
            self._refresh()
            self.setFocus()
        self._toolbar.turn_to(self._kind)
        return kind is self._kind

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Not a focus proxy, which would make Tab jump over the buttons at the top.
        (self._list.search if self._shown else self._samples).setFocus()

    # Showing

    @property
    def _kind(self) -> RosterList:
        return self._edits.kind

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
        characters = self._edits.characters
        select, self._to_select = self._to_select or (self._shown.id if self._shown else ""), ""
        self._account = self._edits.accounts()
        self._show(characters.get(self._list.put(characters.values(), self._account, select)))
        self._toolbar.put(self._kind, len(characters), any_deleted=bool(self._edits.stored.deleted()))
        self._roster.setVisible(bool(characters))
        if characters and self.window().focusWidget() is self._samples:
            self._list.search.setFocus()  # or Qt would pass it to a field of the sheet, for a stray key to change
        self._welcome.setVisible(not characters)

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
        self._card.put(account, self._store.portraits.of(character))
        self._ledger.put(account)
        self._history.follow(character.id)

    def _pick(self, character_id: str) -> None:
        self._show(self._edits.characters[character_id])
        if self._edits.unsaved:
            self._autosave.soon()

    # Saving

    def _follow_edit(self) -> None:
        self._shown = edited = self._editor.applied_to(self._current)
        self._edits.unsaved[edited.id] = edited
        self._editor.work_out(edited, self._store.house_rules.current.tables)
        self._autosave.soon()

    def _save_edits(self) -> bool:
        return self._edits.save_unsaved(self._shown if self.isVisible() and self._editor.naming else None)

    def _finish_editing(self) -> None:
        if self._editor.naming:
            self._list.view.setFocus()
        self._autosave.now()

    def _remove(self, character: Character, neighbour: str) -> None:
        with self._session.batch():
            self._edits.delete(character)
            self._to_select = neighbour

    def _save(self, *characters: Character) -> None:
        """Saves them and shows the first. It raises DuelSheetError."""
        self._finish_editing()
        with self._session.batch():
            self._edits.save(*characters)
            if not self._shown or self._shown.id != characters[0].id:
                self._list.search.clear()
            self._to_select = characters[0].id

    def _save_entries(self, entries: tuple[LedgerEntry, ...]) -> None:
        self._save(replace(self._current, entries=entries))

    def _save_portrait(self, picture: str) -> None:
        self._save(replace(self._current, portrait=picture))

    # What the buttons do

    def _free_name(self, wanted: str) -> str:
        return free_name(wanted, {character.name for character in self._edits.characters.values()})

    def _begin_with(self, character: Character) -> None:
        if self._session.attempt(lambda: self._save(character)):
            self._tabs.turn_to("Sheet")
            begin_typing(self._editor.name)

    def _add_new(self) -> None:
        self._begin_with(self._kind.new(self._free_name(f"New {self._kind.noun}")))

    def _export_list(self) -> None:
        from gui.roster.dialogs import ExportDialog

        self._finish_editing()
        if self._edits.stored.characters:
            ExportDialog(self, self._session, self._kind).open()
        else:
            self._session.tell("There is nobody on the roster to export.")

    def edit_portrait(self, picture: Source | None = None) -> None:
        from gui.roster.portrait_dialog import PortraitDialog

        self._finish_editing()
        if self._shown is None:
            self._session.tell(f"A portrait belongs to a {self._kind.noun}. Click “New {self._kind.noun}” first.")
            return
        dialog = PortraitDialog(self, self._session, self._shown, self._save_portrait)
        dialog.open()
        if picture is not None:
            dialog.take(picture)

    def _duplicate(self) -> None:
        name = self._free_name(self._current.name)
        self._begin_with(replace(self._current, id=new_id(), name=name, entries=(), sample=False))

    def _add_samples(self) -> None:
        samples = beside_deleted(self._kind.samples(), self._edits.stored.deleted())
        if self._session.attempt(lambda: self._save(*samples)):
            self._list.view.setFocus()

    def _delete(self) -> None:
        self._finish_editing()
        character, neighbour = self._current, self._list.neighbour()
        if self._session.attempt(lambda: self._remove(character, neighbour)):
            self._session.tell(f"{character.name} was deleted. To restore them, click “Deleted…”.")
            (self._list.view if self._shown else self._toolbar.new).setFocus()

    def _show_deleted(self) -> None:
        from gui.roster.dialogs import DeletedDialog

        DeletedDialog(self, self._kind, self._edits.stored.deleted(), self._save).open()

    def _roster_to_import_into(self) -> dict[str, Character]:
        self._finish_editing()
        return self._edits.characters

    def _open_duel(self, duel_id: str) -> None:
        self._session.attempt(lambda: self._controller.resume(duel_id))

    def _print_sheet(self) -> None:
        from gui.printing.documents import character_sheet
        from gui.printing.preview import open_preview

        self._finish_editing()
        open_preview(self, self._session, character_sheet(self._account(self._current), self._store.portraits))
