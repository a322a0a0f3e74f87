"""The strip over the pages that says when the data folder is gone, or holds second copies of its files."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtWidgets import QApplication

from engine.errors import DuelSheetError
from engine.storage import location
from engine.storage.folder import Data
from engine.storage.layout import holds_data
from engine.words import counted, sentence
from gui.duel_controller import DuelController
from gui.file_dialogs import pick_folder
from gui.widgets.controls import Button
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import Panel, column
from gui.widgets.progress import Progress, progress
from gui.widgets.screen_reader import announce
from gui.widgets.text import Text

if TYPE_CHECKING:
    from gui.records.conflict_copies import Findings

RETRY_MS = 1500
_NEWS_TOLD = 3


class FolderNotice(Panel):
    """It never takes the focus, so Enter still starts a duel."""

    placed = Signal()

    def __init__(self, controller: DuelController) -> None:
        self._controller, self._session = controller, controller.session
        self._words = Text()
        self._find = Button("Find the folder…", self.find_folder, "small")
        self._elsewhere = Button("Save elsewhere…", self._pick_new_folder, "small")
        self._review = Button("Compare the copies…", self.review, "small")
        self._afresh = Button("Keep the new folder", self._start_afresh, "small")
        self._buttons = self._find, self._elsewhere, self._review, self._afresh
        parts = Flow(Cell(self._words, 420, grows=True), *self._buttons, on_baseline=True)
        super().__init__(column(parts), "trouble", (16, 6, 16, 6))
        self.hide()
        self._gone = self._was_missing = False
        self._fetched = ""  # news that waits for the copies to be settled
        self._said = ""
        self._asked: set[Path] = set()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.check)
        self._session.folder_doubted.connect(self.check_soon)

    def check_soon(self, milliseconds: int = 0) -> None:
        if not self._timer.isActive() or milliseconds < self._timer.remainingTime():
            self._timer.start(milliseconds)

    def check(self) -> None:
        if Progress.under_way:
            self.check_soon(RETRY_MS)
        elif self._folder_is_there() and (findings := self._settle()):
            self._ask_about_table(findings)

    def review(self) -> None:
        self._ask_next(frozenset())

    # Second copies

    def _settle(self) -> "Findings | None":
        try:
            self._controller.keep_in_hand()
            paths = self._session.store.conflict_copies.paths()
            if paths and QApplication.activeModalWidget():  # what the dialog is about must not change under it
                self.check_soon(RETRY_MS)
                return None
            findings = self._settled(paths) if paths else None
        except DuelSheetError as error:
            self._say(
                f"The data folder may hold conflicting copies of your files. {sentence(error.cause)}", self._review
            )
            return None
        if findings and findings.questions:
            copies = counted(len(findings.questions), "conflicting copy", "conflicting copies")
            self._say(
                (
                    f"The data folder holds {copies} of your files, probably left by a sync program. A conflicting "
                    "copy is ignored until you choose which copy to keep."
                ),
                self._review,
            )
        elif self._was_missing:
            words = f"Your data was not found in {self._session.store.folder.path}, so that is now a new, empty folder."
            self._say(f"{words} If you have moved or unplugged the old one, find it.", self._find, self._afresh)
        else:
            self.hide()
        return findings

    def _settled(self, paths: list[Path]) -> "Findings":
        from gui.records.conflict_copies import settle_copies

        self._session.store.duels.look_again()  # the sync program has changed other files too
        findings = settle_copies(self._controller, paths)
        news, self._fetched = [*filter(None, [self._fetched]), *findings.news], ""
        if news:
            more = f" {len(news) - _NEWS_TOLD:,} more were resolved too." if len(news) > _NEWS_TOLD else ""
            self._session.tell(" ".join(news[:_NEWS_TOLD]) + more, stays=True)
        return findings

    def _ask_about_table(self, findings: "Findings") -> None:
        """Once, as the GM should know before playing on."""
        from gui.records.two_copies import ChoiceOfCopy

        if findings.about_table and findings.about_table not in self._asked:
            self._asked.add(findings.about_table)
            dialog = findings.questions[findings.about_table](self)
            if isinstance(dialog, ChoiceOfCopy):
                dialog.ignore_enter()
            dialog.open()

    def _ask_next(self, passed: frozenset[Path]) -> None:
        """Each copy in turn. One that is left for later does not keep the GM from the rest."""
        findings = self._settle() if self._folder_is_there() else None
        if findings and (path := next((path for path in findings.questions if path not in passed), None)):
            self._asked.add(path)
            dialog = findings.questions[path](self)
            if len(findings.questions.keys() - passed) > 1:
                dialog.finished.connect(lambda: QTimer.singleShot(0, self, lambda: self._ask_next(passed | {path})))
            dialog.open()
        elif not (findings or passed or self._gone):
            self._session.tell("The data folder holds no conflicting copies.")

    # A folder that is gone

    def _folder_is_there(self) -> bool:
        try:
            self._session.store.folder.check()
        except DuelSheetError as error:
            self._gone = True
            in_hand = "The current duel is safe for now. " if self._controller.duel else ""
            advice = "Nothing can be saved until the folder is back, or you find it or choose another."
            self._say(f"{sentence(error.cause)} {in_hand}{advice}", self._find, self._elsewhere)
            self._session.note_save(failed=True)
            self.check_soon(RETRY_MS)
            return False
        if self._gone and self._session.attempt(self._carry_on):
            self._session.tell("The data folder is back.", stays=True)
        return True

    def after_start(self, *, was_missing: bool) -> None:
        """`was_missing`: the folder had been used before, was not there, and has been made anew."""
        self._was_missing = was_missing
        self._session.attempt(self._fetch_from_other_folders)
        self.check()

    def _fetch_from_other_folders(self) -> None:
        """What was saved in them while this one was gone comes in as second copies."""
        store = self._session.store
        store.folder.check()
        here, known = store.folder.path, location.known_folders()
        others = [folder for folder in known if holds_data(folder) and not folder.samefile(here)]
        for folder in others:
            with progress("Copying what was saved elsewhere") as shown:
                store.conflict_copies.fetch_from(folder, shown)
            self._fetched = f"Your data is in {here} again, with what you saved in {folder}."
        with suppress(DuelSheetError):  # the next start tries again
            location.remember([*(folder for folder in known if folder not in others), here])

    def find_folder(self) -> None:
        pick_folder(self, self._session, "Find the data folder", self._use_found)

    def _pick_new_folder(self) -> None:
        pick_folder(self, self._session, "Choose a folder for your data", self._use_new)

    def _use_found(self, picked: Path) -> None:
        folder, here = location.data_folder_at(picked), self._session.store.folder.path
        self._move_to(folder, [folder, *location.known_folders(), here], f"Your data is now kept in {folder}.")
        self._fetch_from_other_folders()

    def _use_new(self, picked: Path) -> None:
        folder, here = picked if holds_data(picked) else location.new_folder_at(picked), self._session.store.folder.path
        missing = (
            " Your earlier duels are in the folder that is gone, so their Exp and money are missing for now. "
            "When that folder is back, start Duel Sheet again and the two will be merged."
        )
        news = f"Your data is now kept in {folder}.{'' if holds_data(folder) else missing}"
        self._move_to(folder, [*location.known_folders(), here, folder], news)

    def _move_to(self, folder: Path, known: list[Path], news: str) -> None:
        with self._session.batch():
            self._session.store.move_to(folder)
            try:
                self._carry_on()
            finally:
                location.remember(known)
        self._session.tell(news, stays=True)

    def _carry_on(self) -> None:
        with self._session.batch() as changes:
            changes.data = Data.ALL  # it may have been changed while it was away
            self._gone = self._was_missing = False
            self.hide()
            self._controller.save_again()

    def _start_afresh(self) -> None:
        self._was_missing = False
        self.check()

    def _say(self, words: str, *buttons: Button) -> None:
        if self.isHidden() or words != self._said:  # it is checked again and again
            announce(self, words, urgent=True)
        self._said = words
        self._words.setText(words)
        for button in self._buttons:
            button.setVisible(button in buttons)
        self.show()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Move, QEvent.Type.Resize):
            self.placed.emit()
        return super().event(event)
