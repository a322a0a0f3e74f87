"""What the GM can do to stored duels, from the list or from an open duel."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.club.summary import Summary
from engine.errors import DuelSheetError, StorageError
from engine.storage.atomic import failing_as, write_atomically
from engine.words import counted, sentence
from gui.files import pick_folder
from gui.printing.documents import paper_of, record_of
from gui.records.wording import pairing
from gui.session import Session
from gui.table import Table
from gui.widgets.dialogs import ask, tell
from gui.widgets.progress import Progress, progress

_NOTES_TOLD = 20


def resume(table: Table, duel_id: str) -> None:
    on_table = table.duel and table.duel.id == duel_id
    table.take_up(table.current if on_table else table.session.books.load_duel(duel_id))


def delete(parent: QWidget, table: Table, duels: Sequence[Summary]) -> None:
    def go_ahead() -> None:
        _change_each(parent, table, duels, "Deleting", table.session.books.delete_duel)
        table.session.tell(f"Deleted {_named(duels)}.")

    words = (
        f"Rewards from {_named(duels)} stop counting in the ledger and the standings.\n\n"
        "To get a duel back, choose “Deleted” in place of “All duels”."
    )
    ask(parent, f"Delete {counted(len(duels), 'duel')}?", words, "Delete", go_ahead)


def get_back(parent: QWidget, table: Table, duels: Sequence[Summary]) -> None:
    books = table.session.books

    def go_ahead() -> None:
        _change_each(parent, table, duels, "Getting back", books.restore_duel)
        table.session.tell(f"Back in the records: {_named(duels)}.")

    if replaced := [duel for duel in duels if books.has_duel(duel.id)]:
        words = f"The records hold another copy of {_named(replaced)}. The two change places, so a duel counts once."
        ask(parent, "Get back the earlier copy?", words, "Change places", go_ahead)
    else:
        go_ahead()


def _change_each(
    parent: QWidget, table: Table, duels: Sequence[Summary], title: str, change: Callable[[str], None]
) -> None:
    try:
        with progress(parent, title) as shown:
            for done, duel in enumerate(duels, 1):
                change(duel.id)
                shown(done, len(duels))
    finally:
        table.reload()
        table.session.books_changed.emit()


def _named(duels: Sequence[Summary]) -> str:
    return pairing(duels[0]) if len(duels) == 1 else counted(len(duels), "duel")


def save_pdfs(parent: QWidget, session: Session, duels: Sequence[Summary]) -> None:
    def save_in(folder: Path) -> None:
        with progress(parent, "Saving PDFs", can_cancel=True) as shown:
            saved, notes = _write_pdfs(session, duels, folder, shown)
        how_many = counted(saved, "PDF") if saved == len(duels) else f"{saved:,} of {counted(len(duels), 'PDF')}"
        news = f"{'Stopped. ' if shown.cancelled else ''}Saved {how_many} in {folder}"
        if len(notes) > _NOTES_TOLD:
            notes[_NOTES_TOLD:] = [f"And {len(notes) - _NOTES_TOLD:,} more."]
        if notes:
            tell(parent, f"Saved {how_many}", "\n\n".join([news, *notes]))
        else:
            session.tell(news)

    pick_folder(parent, session, f"Folder for {counted(len(duels), 'PDF')}", save_in)


def _write_pdfs(session: Session, duels: Sequence[Summary], folder: Path, shown: Progress) -> tuple[int, list[str]]:
    """How many were saved, and what the GM should know: failures first."""
    saved, paper = 0, paper_of(session)
    failures: list[str] = []
    warnings: dict[str, None] = {}  # the same name in a hundred duels is told once
    for done, duel in enumerate(duels):
        shown(done, len(duels))
        if shown.cancelled:
            break
        try:
            document = record_of(session.books.load_duel(duel.id))
            printed = document.make(paper)
        except DuelSheetError as error:
            failures.append(sentence(f"Left out {pairing(duel)}: {error}"))
            continue
        try:
            write_atomically(_free_path(folder, document.file_stem), printed.content)
        except StorageError as error:  # the next would fare no better
            failures.insert(0, sentence(error.cause))
            break
        saved += 1
        warnings |= dict.fromkeys(printed.warnings)
    return saved, [*failures, *warnings]


def _free_path(folder: Path, stem: str) -> Path:
    paths = (folder / (f"{stem}.pdf" if number == 1 else f"{stem} ({number}).pdf") for number in count(1))
    with failing_as(f"nothing can be saved in {folder}"):
        return next(path for path in paths if not path.exists())
