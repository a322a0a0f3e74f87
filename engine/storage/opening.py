"""Opening a duel that a user hands over: a duel file, or a PDF record with one inside."""

from pathlib import Path

from engine.duel.duel import Duel
from engine.duel_file import decode_duel
from engine.reading import check_size, read_start

_PDF_BYTES = 50 * 1024 * 1024


def open_duel(path: Path) -> Duel:
    content = read_start(path, _PDF_BYTES + 1)
    if content.startswith(b"%PDF-"):
        from engine.report.attachment import duel_file_in

        check_size(content, _PDF_BYTES)
        content = duel_file_in(content)
    return decode_duel(content)
