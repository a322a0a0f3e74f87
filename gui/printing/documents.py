"""A PDF that can be made, saved and printed. The preview shows the same PDF."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.club.ledger import Account
from engine.duel.duel import Duel
from engine.formats.duel_file import encode_duel
from engine.formats.file_kinds import OWN_SUFFIX
from engine.report.file_names import default_name, safe_name
from engine.report.pdf.paper_sizes import PAPERS, locale_paper
from engine.storage.portrait_store import PortraitStore
from gui.file_dialogs import save_as
from gui.session import Session
from gui.widgets.dialogs import tell
from gui.widgets.progress import Report, in_background

if TYPE_CHECKING:
    from engine.report.pdf.record import Printed


@dataclass(frozen=True)
class Document:
    title: str
    file_stem: str
    make: Callable[[str, Report], "Printed"]  # given the paper's name; it runs on a thread

    def made(self, session: Session) -> "Printed":
        return in_background("Making the PDF", partial(self.make, paper_of(session)))


def record_of(duel: Duel, portraits: PortraitStore) -> Document:
    def make(paper: str, report: Report) -> "Printed":
        from engine.report.pdf.record import record_pdf

        return record_pdf(duel, paper, report, portraits=portraits.of_duel(duel))

    return Document("Duel record", default_name(duel), make)


def character_sheet(account: Account, portraits: PortraitStore) -> Document:
    def make(paper: str, _report: Report) -> "Printed":
        from engine.report.pdf.character_sheet import character_sheet_pdf

        return character_sheet_pdf(
            account.character, account.tables, (account.exp, account.money), paper, portraits.of(account.character)
        )

    return Document("Character sheet", f"{safe_name(account.character.name, 120)} character sheet", make)


def paper_of(session: Session) -> str:
    return session.settings.paper if session.settings.paper in PAPERS else locale_paper()


def save(parent: QWidget, session: Session, document: Document) -> None:
    name = f"{document.file_stem}.pdf"
    save_as(parent, session, "Save PDF", name, "PDF (*.pdf)", lambda: _made(parent, session, document))


def save_duel_file(parent: QWidget, session: Session, duel: Duel) -> None:
    name = default_name(duel) + OWN_SUFFIX
    save_as(parent, session, "Save the duel file", name, "Duel files (*.duelsheet)", lambda: encode_duel(duel))


def print_out(parent: QWidget, session: Session, document: Document) -> None:
    from gui.printing.printer import ask_and_print

    ask_and_print(parent, session, document.file_stem, paper_of(session), lambda: _made(parent, session, document))


def _made(parent: QWidget, session: Session, document: Document) -> bytes:
    printed = document.made(session)
    if printed.warnings:
        tell(parent, "Not everything can be printed as typed", "\n\n".join(printed.warnings))
    return printed.content
