"""`import`: adding duels and tournaments to the records, and settling two copies of one with nobody there to ask."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.cli.terminal import DONE, REFUSED, complain, expanded, progress_line, say
from engine.errors import ConflictError, DuelSheetError
from engine.long_paths import one_spelling
from engine.words import counted

if TYPE_CHECKING:
    from engine.club.tournaments.models import Tournament
    from engine.duel.duel import Duel
    from engine.storage.data_store import DataStore

_OUTCOMES = {
    "added": "added",
    "replaced": "replaced",
    "same": "already in the records",
    "kept": "skipped, and the copy in the records is kept",
    "older": "skipped, as the records hold a later revision",
    "refused": "refused",
}
_DIFFERENCES_TOLD = 6


def import_duels(paths: Sequence[Path]) -> int:
    from engine.cli.duel_text import dispute
    from engine.duel.duel import Duel
    from engine.formats.opening import open_duel_or_tournament
    from engine.storage.data_store import DataStore

    outcomes, tournaments = Counter[str](), Counter[str]()
    paths = expanded(paths)
    with DataStore.open() as store, progress_line("Importing") as progress:
        conflict_copies = {one_spelling(path): path for path in store.conflict_copies.paths()}
        for done, path in enumerate(paths, 1):
            try:
                duel = open_duel_or_tournament(path)
                if not isinstance(duel, Duel):
                    tournaments[_import_tournament(store, duel, path)] += 1
                    continue
                outcome, report = _import(store, duel)
                if conflict_copies and (copy := conflict_copies.get(one_spelling(path))):
                    store.conflict_copies.discard(copy)
                outcomes[outcome] += 1
                for line in filter(None, (report, duel.disputed and dispute(duel))):
                    complain(f"{path}: {line}")
            except DuelSheetError as error:
                outcomes["refused"] += 1
                complain(f"{path}: {error}")
            progress(done, len(paths))
    counts = (
        (each[key], kind, text)
        for kind, each in (("duel", outcomes), ("tournament", tournaments))
        for key, text in _OUTCOMES.items()
    )
    say("; ".join(f"{counted(count, kind)} {text}" for count, kind, text in counts if count) + ".")
    return REFUSED if outcomes["refused"] or tournaments["refused"] else DONE


def _import_tournament(store: "DataStore", tournament: "Tournament", path: Path) -> str:
    from engine.formats.tournament_file import tournament_file_warning

    if warning := tournament_file_warning(path):
        complain(f"{path}: warning: {warning}")
    try:
        return store.tournaments.import_tournament(tournament)
    except ConflictError:
        complain(
            f"{path}: the records hold a different copy of this tournament; open the file in the window to choose one"
        )
        return "refused"


def _import(store: "DataStore", duel: "Duel") -> tuple[str, str]:
    """The outcome, and for two copies that differ, what to say of it."""
    from engine.duel.copies import why_it_stands

    stored = store.duels.readable(duel.id)
    if stored is None:
        _refuse_to_revive(store, duel)
        return store.duels.import_duel(duel), ""
    try:
        outcome: str
        outcome, why = store.duels.import_duel(duel), why_it_stands(stored, duel)
    except ConflictError:
        take, why = _settled(store, stored, duel)
        outcome = store.duels.import_duel(duel, replace=take)
    if outcome == "same":
        return outcome, ""
    if outcome == "kept" and duel.revision < stored.revision:
        outcome = "older"
    which = "the file's copy" if outcome == "replaced" else "the copy in the records"
    return outcome, f"kept {which}, as {why}; the other is among the deleted duels. {_differences(stored, duel)}"


def _settled(store: "DataStore", stored: "Duel", duel: "Duel") -> tuple[bool, str]:
    """Whether the file's copy takes the place of the stored one, and why."""
    from engine.duel.copies import is_void, same_play

    if is_void(stored) and not is_void(duel):
        return False, "it is void, and only the Duel Sheet window can undo that"
    if any(same_play(copy, duel) for copy in store.duels.deleted_copies(duel.id)):
        return False, "the file's copy was already replaced once"
    if duel.revision == stored.revision:
        raise DuelSheetError(
            f"the records hold a different copy of this duel with the same revision ({duel.revision}); "
            f"open the file in the window to choose one. {_differences(stored, duel)}"
        )
    lower, higher = sorted((stored.revision, duel.revision))
    return duel.revision == higher, f"it has the higher revision ({higher} against {lower})"


def _refuse_to_revive(store: "DataStore", duel: "Duel") -> None:
    """Deleting a duel does not undo its void, nor the choice between its copies."""
    from engine.duel.copies import is_void, same_play

    last, *earlier = store.duels.deleted_copies(duel.id) or [duel]
    if is_void(last) and not is_void(duel):
        raise DuelSheetError("this duel was made void and then deleted; only the Duel Sheet window can undo that")
    if not same_play(last, duel) and any(same_play(copy, duel) for copy in earlier):
        raise DuelSheetError(
            "this copy was replaced by another, which was then deleted; restore it in the Duel Sheet window"
        )


def _differences(stored: "Duel", duel: "Duel") -> str:
    from engine.duel.differences import copies_differ

    lines = [line.rstrip(".") for line in copies_differ(stored, duel)]
    more = f"; and {len(lines) - _DIFFERENCES_TOLD:,} more" if len(lines) > _DIFFERENCES_TOLD else ""
    return f"Differences (the records' copy → the file's): {'; '.join(lines[:_DIFFERENCES_TOLD])}{more}"
