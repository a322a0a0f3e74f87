"""What a season of prizes costs the ledger, and a large tournament's PDF against a record's, page for page."""

import statistics
from io import BytesIO

from pypdf import PdfReader

from engine.club.tournaments.bracket import bracket_of
from engine.report.pdf.record import record_pdf
from engine.report.pdf.tournament.document import tournament_pdf
from engine.storage.data_store import DataStore
from tests.bench.material import finished_duels, long_duel, report, seconds
from tests.tournaments import played, tournament

TOURNAMENTS = 50


def measure(empty, large):
    with DataStore.open(large) as store:
        store.duels.records()
        whole = seconds(store.roster.ledger)
        cup = played(tournament(16, prizes=((500, 300), (200, 100), (100, 50))))
        saved = [store.tournaments.save(cup) for _ in range(TOURNAMENTS)]
        assert len(store.roster.ledger().prizes[""]) == 4 * TOURNAMENTS
        after_a_duel = []
        for duel in finished_duels(5):
            store.duels.save(duel, over=store.duels.readable(duel.id))
            after_a_duel.append(seconds(store.roster.ledger))
        for each in saved:
            store.tournaments.delete(each.id)
    report("The ledger with 50 tournaments' prizes, after a duel / afresh", statistics.median(after_a_duel), whole, 1)
    bracket, duel = bracket_of(played(tournament(128, "double_knockout"))), long_duel(100)
    pages = (per_page(lambda: tournament_pdf(bracket, "A4")), per_page(lambda: record_pdf(duel, "A4")))
    report("A page of a double knockout of 128 / a page of a record", *pages, 3)


def per_page(make):
    pages = len(PdfReader(BytesIO(make().content)).pages)
    return seconds(make) / pages
