"""`duelsheet-cli pdf`: a duel's record, or a tournament's bracket. The file's content says which."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.cli.terminal import DONE, complain, concerning, progress_line
from engine.errors import DuelSheetError

if TYPE_CHECKING:
    from engine.club.tournaments.models import Tournament
    from engine.report.pdf.pages import Printed


def pdf(path: Path, output: Path, paper: str | None, *, blank: bool, records: bool) -> int:
    from engine.cli.duel_text import dispute
    from engine.duel.duel import Duel
    from engine.formats.opening import open_duel_or_tournament
    from engine.storage.atomic import write_atomically

    with concerning(path):
        opened = open_duel_or_tournament(path)
        if output.exists() and output.samefile(path):
            raise DuelSheetError("the record would overwrite this file; give it a name of its own")
        if not isinstance(opened, Duel):
            printed = _tournament_pdf(opened, paper or "", blank=blank, records=records)
        elif blank or records:
            raise DuelSheetError(f"{'--blank' if blank else '--records'} is for a tournament, and this is a duel")
        else:
            from engine.report.pdf.record import record_pdf  # only now, so that a refusal does not wait for reportlab

            printed = record_pdf(opened, paper or "")
    with concerning(output):
        write_atomically(output, printed.content)
    for warning in printed.warnings:
        complain(f"{path}: warning: {warning}")
    if isinstance(opened, Duel) and opened.disputed:
        complain(f"{path}: {dispute(opened)}")
    return DONE


def _tournament_pdf(tournament: "Tournament", paper: str, *, blank: bool, records: bool) -> "Printed":
    from engine.club.tournaments.bracket import bracket_of
    from engine.report.pdf.tournament.document import tournament_pdf

    bracket = bracket_of(tournament)
    if not records:
        return tournament_pdf(bracket, paper, blank=blank)
    from engine.storage.data_store import DataStore

    with DataStore.open(write=False) as store, progress_line("Making the PDF") as progress:
        return tournament_pdf(
            bracket,
            paper,
            duel_of=store.duels.readable,
            portraits=store.portraits.of_entrants(tournament),
            portraits_in=store.portraits.of_duel,
            progress=progress,
        )
