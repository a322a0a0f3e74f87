"""The ledger with the tournaments' prizes in it. They are worked out again only for a tournament that changed."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from engine.club.ledger import Ledger
from engine.club.matching import Claim, Identity, Matcher
from engine.club.prize import Prize
from engine.errors import CancelledError, DuelSheetError
from engine.storage.database import spare_of
from engine.storage.duel_store import DuelStore
from engine.storage.folder import Changes, Data, DataFolder
from engine.storage.layout import TOURNAMENTS_FILE, Progress

if TYPE_CHECKING:
    from engine.storage.tournament_store import TournamentStore


class PrizeCache:
    """A club that has held no tournament never loads their code."""

    def __init__(self, folder: DataFolder, duels: DuelStore, tournaments: Callable[[], "TournamentStore"]) -> None:
        self._folder, self._duels, self._tournaments = folder, duels, tournaments
        self._last: tuple[Ledger, Ledger] | None = None  # without prizes, and with
        self._by_tournament: dict[str, tuple[object, list[Prize]]] = {}  # each with all that it rests on
        folder.listeners.append(self._follow)

    def added_to(self, ledger: Ledger, progress: Progress | None) -> Ledger:
        """If the tournaments cannot be read it has no prizes, and says why."""
        if self._last is None or self._last[0] is not ledger:
            try:
                prizes = list(self._prizes(ledger.matcher, progress)) if self._has_file() else []
                self._last = ledger, ledger.with_prizes(prizes) if prizes else ledger
            except CancelledError:
                raise
            except DuelSheetError as error:
                self._last = ledger, ledger.with_prizes((), f"tournament prizes are left out: {error.cause}")
        return self._last[1]

    def claims_for(self, at_risk: Mapping[Identity, str], matcher: Matcher) -> list[Claim]:
        """As `Matcher.claims_for`, for the tournaments."""
        if not self._has_file():
            return []
        from engine.club.tournaments.owners import entrant_claims

        try:
            store = self._tournaments()
        except DuelSheetError:  # the roster must stay editable meanwhile
            return []
        return entrant_claims([*store.current.values(), *(each.tournament for each in store.deleted)], at_risk, matcher)

    def _prizes(self, matcher: Matcher, progress: Progress | None) -> Iterator[Prize]:
        from engine.club.tournaments.prizes import ledger_prizes

        store = self._tournaments()
        paying = [each for each in store.current.values() if each.prizes]
        records = {duel.id: duel for duel in self._duels.records(progress)} if paying else {}
        for done, tournament in enumerate(paying):
            duels = [records[key] for key in tournament.duel_ids if key in records]
            grounds, known = (tournament, duels, matcher), self._by_tournament.get(tournament.id)
            if known is None or known[0] != grounds:
                if progress:
                    progress(done, len(paying))
                prizes = ledger_prizes(store.bracket(tournament, progress), duels, matcher)
                known = self._by_tournament[tournament.id] = grounds, prizes
            yield from known[1]

    def _has_file(self) -> bool:
        path = self._folder.root / TOURNAMENTS_FILE
        return path.exists() or spare_of(path).exists()

    def _follow(self, changes: Changes) -> None:
        if changes.data & Data.TOURNAMENTS or changes.replaced_duels:
            self._last = None
        if changes.replaced_duels or changes.restored:  # a deleted duel counts otherwise than one that was never here
            self._by_tournament.clear()
