"""The strip over the pages that says when the data folder is gone, or holds second copies of its files."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from engine.errors import DuelSheetError
from engine.storage import location
from engine.words import counted, sentence
from gui.duel_controller import DuelController
from gui.file_dialogs import pick_folder
from gui.widgets.controls import Button
from gui.widgets.flow import Cell, Flow
from gui.widgets.layout import Panel, column
from gui.widgets.progress import Progress, progress
from gui.widgets.text import Text

if TYPE_CHECKING:
    from gui.records.conflict_copies import Findings

RETRY_MS = 1500
_NEWS_TOLD = 3


class FolderNotice(Panel):
    """It never takes the focus, so Enter still starts a duel."""

    def __init__(self, controller: DuelController) -> None:
        self._controller, self._session = controller, controller.session
        self._words = Text()
        self._find = Button("Find the folder…", self.find_folder, "small")
        self._elsewhere = Button("Save elsewhere…", self._pick_new_folder, "small")
        self._review = Button("Compare the copies…", self.review, "small")
        parts = Flow(Cell(self._words, 420, grows=True), self._find, self._elsewhere, self._review, on_baseline=True)
        super().__init__(column(parts), "trouble", (16, 6, 16, 6))
        self.hide()
        self._gone = False
        self._asked: set[Path] = set()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.check)
        self._session.folder_doubted.connect(self.check_soon)
        self._session.books_changed.connect(self._follow_save)

    def check_soon(self, milliseconds: int = 0) -> None:
        if not self._timer.isActive() or milliseconds < self._timer.remainingTime():
            self._timer.start(milliseconds)

    def check(self) -> None:
        if Progress.under_way:
            self.check_soon(RETRY_MS)
        elif self._folder_is_there() and (findings := self._settle()):
            self._ask_about_table(findings)

    def review(self) -> None:
        findings = self._settle() if self._folder_is_there() else None
        if findings and findings.questions:
            self._ask(findings, next(iter(findings.questions)))
        elif findings is None and not self._gone:
            self._session.tell("The data folder holds no second copy of any file.")

    # Second copies

    def _follow_save(self) -> None:
        if self._session.books.made_conflict_copy:
            self.check_soon()

    def _settle(self) -> "Findings | None":
        try:
            self._controller.keep_in_hand()
            paths = self._session.books.conflict_copies()
            if paths and QApplication.activeModalWidget():  # what the dialog is about must not change under it
                self.check_soon(RETRY_MS)
                return None
            findings = self._settled(paths) if paths else None
        except DuelSheetError as error:
            self._say(f"The data folder may hold second copies of your files. {sentence(error.cause)}", self._review)
            return None
        if findings and findings.questions:
            copies = counted(len(findings.questions), "second copy", "second copies")
            self._say(
                f"The data folder holds {copies} of your files, such as a sync program leaves. "
                "A second copy counts for nothing until you have chosen which to keep.",
                self._review,
            )
        else:
            self.hide()
        return findings

    def _settled(self, paths: list[Path]) -> "Findings":
        from gui.records.conflict_copies import settle_copies

        self._session.books.look_again()  # the sync program has changed other files too
        findings = settle_copies(self._controller, paths)
        if news := findings.news:
            more = f" {len(news) - _NEWS_TOLD:,} more were settled too." if len(news) > _NEWS_TOLD else ""
            self._session.tell(" ".join(news[:_NEWS_TOLD]) + more, stays=True)
        return findings

    def _ask_about_table(self, findings: "Findings") -> None:
        """Once, as the GM should know before playing on."""
        if findings.about_table and findings.about_table not in self._asked:
            self._ask(findings, findings.about_table)

    def _ask(self, findings: "Findings", path: Path) -> None:
        self._asked.add(path)
        dialog = findings.questions[path](self)
        dialog.accepted.connect(self._review_next if len(findings.questions) > 1 else self.check_soon)
        dialog.open()

    def _review_next(self) -> None:
        QTimer.singleShot(0, self, self.review)

    # A folder that is gone

    def _folder_is_there(self) -> bool:
        try:
            self._session.books.check_folder()
        except DuelSheetError as error:
            self._gone = True
            in_hand = "The duel on the table is safe for now. " if self._controller.duel else ""
            advice = "Nothing can be saved until the folder is back, or you find it or choose another."
            self._say(f"{sentence(error.cause)} {in_hand}{advice}", self._find, self._elsewhere)
            self._session.saved.emit(False)
            self.check_soon(RETRY_MS)
            return False
        if self._gone:
            self._carry_on("The data folder is back.")
        return True

    def merge_substitute(self) -> None:
        """If the usual folder is back, what was saved elsewhere in the meantime comes in as second copies."""
        books, usual = self._session.books, location.usual_folder()
        substitute = location.substitute_for(usual) if books.folder == usual else None
        if substitute and location.holds_data(substitute):
            with progress("Fetching what was saved elsewhere") as shown:
                books.take_copies_from(substitute, shown)
            location.remember_substitute(usual, None)
            self.check()

    def find_folder(self) -> None:
        pick_folder(self, self._session, "Find the data folder", self._use_found)

    def _pick_new_folder(self) -> None:
        pick_folder(self, self._session, "Choose a folder for your data", self._use_new)

    def _use_found(self, picked: Path) -> None:
        folder = location.data_folder_at(picked)
        self._move_to(folder, f"Your data is now kept in {folder}.")

    def _use_new(self, picked: Path) -> None:
        folder = picked if location.holds_data(picked) else location.new_folder_at(picked)
        earlier = "" if location.holds_data(folder) else " Your earlier duels are still in the folder that is gone."
        self._move_to(folder, f"Your data is now kept in {folder}.{earlier}")

    def _move_to(self, folder: Path, news: str) -> None:
        self._session.books.move_to(folder)
        self._carry_on(news)
        self._session.settings_changed.emit()
        location.remember_substitute(location.usual_folder(), folder)

    def _carry_on(self, news: str) -> None:
        self._gone = False
        self.hide()
        self._session.saved.emit(True)
        if self._session.attempt(self._controller.save_again):
            self._session.tell(news, stays=True)
        self._session.books_changed.emit()
        self.check_soon()

    def _say(self, words: str, *buttons: Button) -> None:
        self._words.setText(words)
        for button in (self._find, self._elsewhere, self._review):
            button.setVisible(button in buttons)
        self.show()
