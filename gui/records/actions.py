"""What the GM can do to stored duels, from the list or from an open duel."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from operator import attrgetter
from pathlib import Path
from threading import Lock

from PySide6.QtWidgets import QWidget

from engine.club.summary import Summary
from engine.errors import CancelledError, DuelSheetError, StorageError
from engine.long_paths import usable
from engine.storage.atomic import failing_as, write_atomically
from engine.storage.data_store import DataStore
from engine.words import counted, sentence
from gui.duel.bracket_change import bracket_change
from gui.duel_controller import DuelController
from gui.file_dialogs import pick_folder
from gui.printing.documents import paper_of, record_of
from gui.session import Session
from gui.widgets.dialogs import ask, tell
from gui.widgets.progress import Report, in_background, progress

_NOTES_TOLD = 20


def delete(parent: QWidget, controller: DuelController, duels: Sequence[Summary]) -> None:
    def go_ahead() -> None:
        _change_each(controller, duels, "Deleting", lambda duel: controller.session.store.duels.delete(duel.id))
        controller.session.tell(f"Deleted {_named(duels)}.")

    words = (
        f"Rewards from {_named(duels)} stop counting in the ledger and the standings.\n\n"
        "To restore a duel, choose “Deleted” in place of “All duels”."
    )
    if in_bracket := bracket_change(controller.session, dict.fromkeys(duel.id for duel in duels)):
        words += f"\n\n{in_bracket}"
    ask(parent, f"Delete {counted(len(duels), 'duel')}?", words, "Delete", go_ahead)


def get_back(parent: QWidget, controller: DuelController, copies: Sequence[Summary]) -> None:
    """Of several copies of one duel, the last comes back."""
    store = controller.session.store
    duels = list({duel.id: duel for duel in sorted(copies, key=attrgetter("copy"))}.values())

    def go_ahead() -> None:
        _change_each(controller, duels, "Restoring duels", lambda duel: store.duels.restore(duel.id, duel.copy))
        controller.session.tell(f"Restored: {_named(duels)}.")

    stored = {duel.id for duel in controller.session.records()}
    in_bracket = bracket_change(controller.session, {duel.id: duel for duel in duels}, only_set_aside=True)
    if replaced := [duel for duel in duels if duel.id in stored]:
        words = (
            f"The records hold another copy of {_named(replaced)}. If you restore this one, that copy is moved to "
            "Deleted and its rewards stop counting."
        )
        ask(parent, "Restore the other copy?", f"{words}\n\n{in_bracket}".strip(), "Swap the copies", go_ahead)
    elif in_bracket:
        ask(parent, "Restore it, and change the bracket?", in_bracket, "Restore", go_ahead)
    else:
        go_ahead()


def _change_each(
    controller: DuelController, duels: Sequence[Summary], title: str, change: Callable[[Summary], None]
) -> None:
    done = 0
    try:
        with controller.session.batch(), progress(title) as shown:
            for duel in duels:
                shown(done, len(duels))
                change(duel)
                done += 1
    except CancelledError as error:
        raise CancelledError(f"{error.cause} after {done:,} of {counted(len(duels), 'duel')}") from None


def _named(duels: Sequence[Summary]) -> str:
    return duels[0].title if len(duels) == 1 else counted(len(duels), "duel")


def save_pdfs(parent: QWidget, session: Session, duels: Sequence[Summary]) -> None:
    def save_in(folder: Path) -> None:
        batch, stopped = _PdfBatch(session.store, folder, paper_of(session)), ""
        try:
            in_background("Saving PDFs", partial(batch.write, duels))
        except CancelledError:
            stopped = "Stopped. "
        saved, notes = batch.stop()
        how_many = counted(saved, "PDF") if saved == len(duels) else f"{saved:,} of {counted(len(duels), 'PDF')}"
        news = f"{stopped}Saved {how_many} in {folder}"
        if len(notes) > _NOTES_TOLD:
            notes[_NOTES_TOLD:] = [f"And {len(notes) - _NOTES_TOLD:,} more."]
        if notes:
            tell(parent, f"Saved {how_many}", "\n\n".join([news, *notes]))
        else:
            session.tell(news)

    pick_folder(parent, session, f"Folder for {counted(len(duels), 'PDF')}", save_in)


class _PdfBatch:
    def __init__(self, store: DataStore, folder: Path, paper: str) -> None:
        self._store, self._folder, self._paper = store, folder, paper
        self._saved = 0
        self._failures: list[str] = []
        self._warnings: dict[str, None] = {}  # the same name in a hundred duels is told once
        self._writing, self._stopped = Lock(), False

    def write(self, duels: Sequence[Summary], report: Report) -> None:
        for done, duel in enumerate(duels):
            report(done, len(duels))
            try:
                document = record_of(self._store.duels.load(duel.id), self._store.portraits)
                printed = document.make(self._paper, lambda _pages, _of: report(self._saved, len(duels)))
            except CancelledError:
                raise
            except DuelSheetError as error:
                self._failures.append(sentence(f"Left out {duel.title}: {error}"))
                continue
            with self._writing:
                if self._stopped:
                    return
                try:
                    write_atomically(_free_path(self._folder, document.file_stem), printed.content)
                except StorageError as error:  # the next would fare no better
                    self._failures.insert(0, sentence(error.cause))
                    return
                self._saved += 1
                self._warnings |= dict.fromkeys(printed.warnings)

    def stop(self) -> tuple[int, list[str]]:
        """No more is written. Gives how many were, and what the GM should know: failures first."""
        with self._writing:
            self._stopped = True
            return self._saved, [*self._failures, *self._warnings]


def _free_path(folder: Path, stem: str) -> Path:
    paths = (folder / (f"{stem}.pdf" if number == 1 else f"{stem} ({number}).pdf") for number in count(1))
    with failing_as(f"nothing can be saved in {folder}"):
        return next(path for path in paths if not usable(path).exists())
