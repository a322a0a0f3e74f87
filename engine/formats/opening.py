"""Opening a duel that a user hands over: a duel file, or a PDF record with one inside."""

from pathlib import Path

from engine.duel.duel import Duel
from engine.formats.duel_file import decode_duel
from engine.formats.parsing import read_start
from engine.formats.pdf_attachment import MOST_PDF_BYTES, duel_file_in


def open_duel(path: Path) -> Duel:
    content = read_start(path, MOST_PDF_BYTES + 1)
    return decode_duel(duel_file_in(content) if content.startswith(b"%PDF-") else content)
