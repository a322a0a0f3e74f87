"""Importing a roster, from picking the file to saying what was done, and saving a template to fill in."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.club.character import Character
from engine.club.earnings import Earnings
from engine.errors import CancelledError, DuelSheetError, MalformedError
from engine.formats.parsing import read_start
from engine.formats.roster.export import monster_template_csv, template_csv
from engine.formats.roster.import_plan import ImportPlan
from engine.formats.roster.pictures import MOST_BYTES
from engine.formats.roster.preview import ImportPreview, preview_import
from engine.formats.roster.roster_file import ImportOptions
from engine.words import counted, quoted, sentence
from gui.file_dialogs import pick_to_open, save_as
from gui.roster.dialogs import Save
from gui.roster.import_dialog import ImportDialog
from gui.roster.lists import RosterList
from gui.session import Session
from gui.widgets.progress import in_background

_KINDS = "Rosters (*.xlsx *.xls *.ods *.csv *.tsv *.txt *.json *.duelsheet);;All files (*)"


class RosterImport:
    """`roster` gives the characters by id, with any edits that are not saved yet."""

    def __init__(
        self,
        page: QWidget,
        session: Session,
        kind: Callable[[], RosterList],
        roster: Callable[[], Mapping[str, Character]],
        save: Save,
    ) -> None:
        self._page, self._session, self._roster, self._save = page, session, roster, save
        self._kind = kind
        self._refusal = ""  # the last one that went to the banner

    def pick_file(self) -> None:
        title = "Import a roster" if self._kind().of_players else "Import monsters"
        pick_to_open(self._page, self._session, title, _KINDS, self.preview)

    def save_template(self) -> None:
        name, make = ("roster", template_csv) if self._kind().of_players else ("monster", monster_template_csv)
        save_as(self._page, self._session, f"Save a {name} template", f"{name}-template.csv", "CSV (*.csv)", make)

    def preview(self, path: Path) -> None:
        self._session.withdrawn.emit(self._refusal)
        kind, roster = self._kind(), self._roster()
        ledger = self._session.ledger() if kind.of_players else None
        deleted = [character for character, _ in kind.store(self._session.store.roster).deleted()]

        def read(options: ImportOptions) -> ImportPreview:
            options = replace(options, monsters=not kind.of_players)
            return in_background(
                "Reading the roster",
                lambda _: preview_import(content, options, roster, deleted, Earnings(ledger) if ledger else None),
            )

        try:
            content = in_background("Reading the roster", lambda _: read_start(path, MOST_BYTES + 1))
            if (preview := read(ImportOptions())).hopeless:
                raise MalformedError(preview.problem)
        except CancelledError:
            raise
        except DuelSheetError as error:
            cause = f"{quoted(path.name)} was not imported: {error.cause}"
            self._refusal = sentence(cause)
            raise MalformedError(cause) from error
        ImportDialog(self._page, path.name, preview, read, self._carry_out).open()

    def _carry_out(self, plan: ImportPlan) -> None:
        for picture in plan.pictures.values():
            self._session.store.portraits.add(picture)
        self._save(*plan.characters)
        done = (("added", plan.added), ("changed", plan.changed))
        news = " and ".join(f"{verb} {counted(len(who), self._kind().noun)}" for verb, who in done if who)
        self._session.tell(f"The import {news or 'changed nothing'}.")
