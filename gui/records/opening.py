"""A duel file or PDF record that the GM has opened, dropped on the window, or named at start."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.club.summary import summary_of
from engine.duel.duel import Duel
from engine.errors import CancelledError, ConflictError, DuelSheetError, StorageError
from engine.formats.duel_file import same_content
from engine.formats.opening import open_duel
from engine.words import quoted_whole, sentence
from gui.duel_controller import DuelController
from gui.records.match_offer import MatchOffer
from gui.records.two_copies import DuelReader, TwoDuels, settled_by_logs
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.key_names import with_key_names
from gui.widgets.progress import in_background
from gui.widgets.text import ElidedLabel, Text


def open_file(parent: QWidget, session: Session, controller: DuelController, path: Path, *, take_up: bool) -> None:
    name, store = quoted_whole(path.name or path), session.store

    def read(_: object) -> tuple[Duel, Duel | None]:
        duel = open_duel(path).worked_out()
        return duel, store.duels.readable(duel.id)

    with suppress(StorageError):  # a file can be looked at even while nothing can be saved
        controller.keep_in_hand()
    try:
        duel, stored = in_background("Opening the duel", read)
    except CancelledError:
        return
    except DuelSheetError as error:
        session.warn(sentence(f"{name} cannot be opened: {error}"))
        return
    at_once = take_up and duel.result is None
    if stored and not same_content(stored, duel):
        _open_other_copy(parent, controller, name, stored, duel, take_up=at_once)
    elif at_once:
        try:
            _add(controller, duel, take_up=True)
        except DuelSheetError as error:
            session.warn(sentence(f"{name} cannot be added to the records: {error}"))
    else:
        _Offer(parent, controller, name, duel, known=stored is not None).open()


def _open_other_copy(
    parent: QWidget, controller: DuelController, name: str, stored: Duel, duel: Duel, *, take_up: bool
) -> None:
    """Settles which copy stands, and shows that one."""
    session = controller.session
    take_in = partial(session.store.duels.import_duel, duel)
    resume = partial(_resume, controller, duel.id) if take_up else None
    try:
        news = settled_by_logs(session, stored, duel, take_in)
    except ConflictError:
        TwoDuels(parent, controller, name, stored, duel, take_in, resume).open()
        return
    if resume:
        resume()
    if controller.duel and controller.duel.id == duel.id:
        session.tell(news, stays=True)
    else:
        _Offer(parent, controller, name, session.store.duels.load(duel.id), known=True, news=news).open()


def _add(controller: DuelController, duel: Duel, *, take_up: bool) -> None:
    controller.session.store.duels.import_duel(duel)
    if take_up:
        _resume(controller, duel.id)


def _resume(controller: DuelController, duel_id: str) -> None:
    running = controller.duel
    controller.resume(duel_id)
    if running and running.id != duel_id and not running.result:
        controller.session.tell(f"{running.game.title} is paused. {with_key_names('Ctrl+R')} resumes it.")


class _Offer(DuelReader):
    def __init__(
        self, parent: QWidget, controller: DuelController, name: str, duel: Duel, *, known: bool, news: str = ""
    ) -> None:
        match = MatchOffer(controller, duel)
        confirm = "Add to the records" if not known else "Count it" if match.has_matches else ""
        super().__init__(parent, controller.session, duel, confirm)
        self._match, self._known = match, known
        self._controller, self._duel, self._take_up = controller, duel, False
        where = "is in your records already, just as it is here" if known else "is not in your records"
        self.pin(Text(news or f"This duel {where}.", "accent"), match)
        self.buttons.insertWidget(0, ElidedLabel(name, "muted"), 1000)
        if duel.result is None:
            resume = Button("Resume" if known else "Add and resume", self._resume)
            self.buttons.insertWidget(self.buttons.indexOf(self.confirm_button), resume)

    def _resume(self) -> None:
        self._take_up = True
        self.confirm()
        self._take_up = False

    def submit(self) -> None:
        _add(self._controller, self._duel, take_up=False)
        counts = self._match.accept()
        added = "" if self._known else f"Added to the records: {summary_of(self._duel).title}."
        if self._take_up:
            _resume(self._controller, self._duel.id)
        elif added or counts:
            self._controller.session.tell(f"{added} {counts}".strip())
