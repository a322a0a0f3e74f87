"""At start: the folder that the GM once chose for the data is not there."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from engine.errors import DuelSheetError, FolderGoneError
from engine.storage import location
from engine.words import sentence
from gui.widgets.controls import Button
from gui.widgets.dialogs import Question


class LostFolderDialog(Question):
    """It is accepted when there is something new to try."""

    def __init__(self, error: FolderGoneError) -> None:
        words = f"{sentence(error.cause)}\n\nIf it is on a USB stick or another disk, plug that in and try again."
        super().__init__(None, "The data folder is gone", words, "Try again", cancel="Quit")
        self._width = 680
        self.buttons.insertWidget(0, Button("Find the folder…", self._find))
        self.buttons.insertWidget(1, Button("Start with no data", lambda: self._use(None)))

    def _find(self) -> None:
        if picked := QFileDialog.getExistingDirectory(self, "Find the data folder"):
            self._use(Path(picked))

    def _use(self, picked: Path | None) -> None:
        try:
            location.remember([location.data_folder_at(picked), *location.known_folders()] if picked else [])
        except DuelSheetError as error:
            self.problem.say(sentence(error.cause))
        else:
            self.accept()
