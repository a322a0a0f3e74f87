"""Opening what a user hands over: a duel file, a tournament file, or a PDF with one inside."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.duel.duel import Duel
from engine.errors import DuelSheetError
from engine.formats.duel_file import decode_duel
from engine.formats.file_kinds import FileKind, kind_of_file, naming_other_kinds
from engine.formats.parsing import read_start
from engine.formats.pdf_attachment import MOST_PDF_BYTES, duel_file_in

if TYPE_CHECKING:
    from engine.club.tournaments.models import Tournament


def open_duel(path: Path) -> Duel:
    content = read_start(path, MOST_PDF_BYTES + 1)
    with naming_other_kinds(content, FileKind.DUEL):
        return decode_duel(duel_file_in(content) if content.startswith(b"%PDF-") else content)


def open_duel_or_tournament(path: Path) -> "Duel | Tournament":
    """The content says which."""
    try:
        return open_duel(path)
    except DuelSheetError:
        if kind_of_file(path) is not FileKind.TOURNAMENT:
            raise
    from engine.formats.tournament_file import open_tournament

    return open_tournament(path)
