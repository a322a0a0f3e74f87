"""A duel file or PDF record that the GM has opened, dropped on the window, or named at start."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.club.summary import summary_of
from engine.duel.differences import copies_differ, played_on
from engine.duel.duel import Duel
from engine.duel_file import same_content
from engine.errors import DuelSheetError
from engine.storage.opening import open_duel
from engine.words import counted, quoted, sentence
from gui.printing import documents
from gui.records import deeds
from gui.records.wording import occasion, outcome, pairing
from gui.session import Session
from gui.table import Table
from gui.widgets.controls import Button
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Line, Text

_DIFFERENCES_TOLD = 40
_WHOLE_NAME = 255


def open_file(parent: QWidget, session: Session, table: Table, path: Path, *, take_up: bool) -> None:
    name = quoted(path.name or path, _WHOLE_NAME)
    try:
        duel = open_duel(path)
    except DuelSheetError as error:
        session.warn(sentence(f"{name} cannot be opened: {error}"))
        return
    stored = _stored_copy(session, duel)
    at_once = take_up and duel.result is None
    if at_once and stored and played_on(duel, stored):
        deeds.resume(table, duel.id)
        if len(stored.log) > len(duel.log):
            session.tell(f"This duel has been played further here than in {name}, and goes on from there.")
    elif stored and not same_content(stored, duel):
        _TwoCopies(parent, table, name, stored, duel, take_up=at_once).open()
    elif at_once:
        try:
            _add(table, duel, take_up=True)
        except DuelSheetError as error:
            session.warn(sentence(f"{name} cannot be taken up: {error}"))
    else:
        _Offer(parent, table, name, duel, known=stored is not None).open()


def _stored_copy(session: Session, duel: Duel) -> Duel | None:
    """None too for a copy that cannot be read: adding the file mends that, or says why it may not."""
    try:
        return session.books.load_duel(duel.id)
    except DuelSheetError:
        return None


def _add(table: Table, duel: Duel, *, take_up: bool, replace: bool | None = None) -> None:
    table.session.books.import_duel(duel, replace=replace)
    table.reload()
    table.session.books_changed.emit()
    if take_up:
        deeds.resume(table, duel.id)


class _Reading(Dialog):
    """A duel to step through, which need not be in the records."""

    def __init__(self, parent: QWidget, session: Session, duel: Duel, confirm: str = "") -> None:
        from gui.records.stepper import Stepper

        summary = summary_of(duel)
        super().__init__(parent, pairing(summary), confirm, "Close", width=1100)
        self.least_height = 760
        self.heading.hide()
        self.stepper = Stepper()
        self.stepper.present(duel)
        self.stepper.take_keys_of(self)
        title = column(Line(pairing(summary), "title"), Line(occasion(summary), "muted"), gap=0)
        preview = Button("Preview…", lambda: documents.preview(self, session, documents.record_of(duel)))
        self.add(row((title, 1), preview), (self.stepper, 1))
        self.stepper.take_focus()


class _Offer(_Reading):
    def __init__(self, parent: QWidget, table: Table, name: str, duel: Duel, *, known: bool) -> None:
        super().__init__(parent, table.session, duel, "" if known else "Add to the records")
        self._table, self._duel, self._take_up = table, duel, False
        news = "is in your records already, just as it is here" if known else "is not in your records"
        self.pin(Text(f"This duel {news}.", "accent"))
        self.buttons.insertWidget(0, Line(name, "muted"), 1000)
        if duel.result is None:
            resume = Button("Resume" if known else "Add and resume", self._resume)
            self.buttons.insertWidget(self.buttons.indexOf(self.confirm_button), resume)

    def _resume(self) -> None:
        self._take_up = True
        self.confirm()
        self._take_up = False

    def submit(self) -> None:
        _add(self._table, self._duel, take_up=self._take_up)
        if not self._take_up:
            self._table.session.tell(f"Added to the records: {pairing(summary_of(self._duel))}.")


class _TwoCopies(Dialog):
    def __init__(self, parent: QWidget, table: Table, name: str, stored: Duel, duel: Duel, *, take_up: bool) -> None:
        super().__init__(parent, "Which copy do you keep?", "Keep the file's", width=680)
        self._table, self._duel, self._take_up = table, duel, take_up
        differences = copies_differ(stored, duel)
        if len(differences) > _DIFFERENCES_TOLD:
            differences[_DIFFERENCES_TOLD:] = [f"And {len(differences) - _DIFFERENCES_TOLD:,} more."]
        self.add(
            Text(f"The duel in {name} is in your records too, but the two copies differ."),
            row((self._copy("In your records", "mine", stored), 1), (self._copy("In the file", "the file's", duel), 1)),
            Text("How they differ: mine → the file's", "caption"),
            Text("\n".join(f"• {line}" for line in differences)),
            None,
        )
        self.pin(Text("A copy that is replaced goes to the deleted duels, and can be had back.", "muted"))
        mine = Button("Keep mine", self._keep_mine)
        self.buttons.insertWidget(self.buttons.indexOf(self.confirm_button), mine)
        mine.setDefault(True)  # a hasty Enter changes nothing
        mine.setFocus()

    def _copy(self, caption: str, whose: str, duel: Duel) -> Panel:
        summary = summary_of(duel)
        look = Button(f"Look at {whose}…", lambda: _Reading(self, self._table.session, duel).open(), "small")
        extent = f"Round {summary.round} · {counted(len(duel.log), 'entry', 'entries')}"
        lines = Line(caption, "caption"), Line(outcome(summary), "heading"), Line(extent, "muted")
        return Panel(column(*lines, row(look, None), gap=5))

    def _keep_mine(self) -> None:
        self.reject()
        if self._take_up:
            self._table.session.attempt(lambda: deeds.resume(self._table, self._duel.id))

    def submit(self) -> None:
        _add(self._table, self._duel, take_up=self._take_up, replace=True)
        self._table.session.tell("The file's copy is now in the records.")
