"""Backing up to one file, and restoring from one or from an automatic backup."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from engine.errors import DuelSheetError
from engine.storage.archive import Holdings, holdings_of
from engine.storage.automatic_backups import made_before_restore
from engine.words import counted, listed, quoted, sentence
from gui.file_dialogs import pick_to_open, pick_to_save
from gui.session import Session, now
from gui.widgets.controls import Button
from gui.widgets.dialogs import Dialog, ask
from gui.widgets.empty import EmptyState
from gui.widgets.grid import Cell, Grid, GridColumn
from gui.widgets.layout import column, row
from gui.widgets.progress import Report, in_background, progress
from gui.widgets.text import Text

_KINDS = "Duel Sheet backups (*.zip);;All files (*)"


class Backup(NamedTuple):
    path: Path
    made: datetime
    holds: tuple[str, str]  # in two lines


class BackupsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        backups = in_background("Reading the backups", partial(_described, session.store.backups.automatic()))
        super().__init__(parent, "Back up and restore", cancel="Close", width=680)
        self.least_height = 560
        self._session = session
        self._news = Text("", "accent")
        self._news.hide()
        self.grid = Grid[Backup](
            "Automatic backups",
            [
                GridColumn("Date", _made_cell, 150, 1),
                GridColumn("Age", _age_cell, 110, 1, spare=True),
                GridColumn("Contents", lambda backup: Cell(*backup.holds), 230, 3),
            ],
        )
        self.grid.opened.connect(self._restore_chosen)
        empty = EmptyState(self.grid)
        restore_chosen = Button("Restore this backup…", self._restore_chosen)
        folder = Text(f"Your data is kept in {session.store.folder.path}", "muted")
        folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        back_up = Button("Back up to a file…", self._pick_target, "primary")
        self.add(
            Text("A backup holds all your data, from duels and tournaments to settings. Keep one on another disk."),
            row(back_up, Button("Restore from a file…", self._pick_source), None),
            (column(Text("Automatic backups", "caption"), (self.grid, 1), (empty, 1), gap=4), 1),
            row(restore_chosen, None),
        )
        self.pin(self._news, folder)
        self.buttons.insertWidget(0, Button("Open the data folder", self._open_folder))
        self.grid.show_rows(backups)
        if not self.grid.rows:
            empty.say("None yet", "One is made at most once an hour while the app is open, if anything has changed.")
            restore_chosen.hide()
        back_up.setFocus()

    def _open_folder(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._session.store.folder.path.absolute())):
            self.problem.say("The folder could not be opened in a file manager.")

    def _pick_target(self) -> None:
        name = f"Duel Sheet backup {now().date()}.zip"
        pick_to_save(self, self._session, "Back up to a file", name, _KINDS, self._back_up)

    def _back_up(self, path: Path) -> None:
        self._news.say("")
        self.problem.say("")
        try:
            with progress("Backing up") as shown:
                self._session.store.backups.save_to(path, shown)
        except DuelSheetError as error:
            self.problem.say(sentence(error.cause))
        else:
            self._news.say(f"Backed up to {path}")

    def _pick_source(self) -> None:
        pick_to_open(self, self._session, "Restore from a file", _KINDS, self.offer_file)

    def offer_file(self, path: Path) -> None:
        self._ask(path, quoted(path.name))

    def _restore_chosen(self) -> None:
        for path, made, _ in self.grid.chosen:
            self._ask(path, f"the backup of {made:%Y-%m-%d %H:%M}")

    def _ask(self, path: Path, name: str) -> None:
        holds = ""
        with suppress(DuelSheetError):  # restoring it will say what is wrong
            holdings = in_background("Reading the backup", lambda _: holdings_of(path))
            holds = f"It holds {listed(_counts(holdings))}.\n\n"
        words = (
            "Your duels, roster, tournaments, payments, rules and settings will all be replaced by those in "
            f"{name}.\n\n"
            f"{holds}"
            "What you have now is backed up first, and will be at the top of the automatic backups."
        )
        ask(self, "Restore this backup?", words, "Restore", lambda: self._restore(path, name))

    def _restore(self, path: Path, name: str) -> None:
        session = self._session
        with progress("Restoring") as shown:
            session.store.backups.restore(path, shown)
        session.tell(f"Restored from {name}.")
        self.accept()


def _described(backups: list[tuple[Path, datetime]], report: Report) -> list[Backup]:
    described = []
    for done, (path, made) in enumerate(backups):
        report(done, len(backups))
        try:
            duels, characters, *rest = _counts(holdings_of(path))
            holds = f"{duels}, {characters}", ", ".join(rest)
        except DuelSheetError as error:
            holds = "It cannot be read", sentence(error.cause)
        described.append(Backup(path, made, holds))
    return described


def _counts(holdings: Holdings) -> list[str]:
    rest = (
        (holdings.monsters, "monster"),
        (holdings.line_ups, "line-up"),
        (holdings.pictures, "portrait"),
        (holdings.deleted_duels, "deleted duel"),
        (holdings.other_files, "other file"),
    )
    return [
        counted(holdings.duels, "duel"),
        counted(holdings.characters, "character"),
        *(counted(count, what) for count, what in rest if count),
    ]


def _made_cell(backup: Backup) -> Cell:
    path, made, _ = backup
    return Cell(f"{made:%Y-%m-%d %H:%M}", "Just before a restore" if made_before_restore(path) else "")


def _age_cell(backup: Backup) -> Cell:
    days = (now().date() - backup.made.date()).days
    return Cell(
        {0: "Today", 1: "Yesterday"}.get(days, f"{counted(days, 'day')} ago" if days > 0 else "Dated in the future")
    )
