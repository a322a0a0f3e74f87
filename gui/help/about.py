"""The version, the data folder, the rules' authors and the licences."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

import resources
from engine.games import GAMES
from engine.version import __version__
from gui.widgets.controls import Button, Choice
from gui.widgets.dialogs import Dialog
from gui.widgets.text import Text

LIBRARIES = (
    "Qt and PySide6 (LGPL 3), ReportLab, pypdf and msgspec (BSD), chardet (0BSD), TinyDB, platformdirs, "
    "python-calamine, charset-normalizer and HarfBuzz (MIT), uharfbuzz (Apache 2.0), Pillow (MIT-CMU), and Python "
    "(PSF). The fonts are DejaVu (Bitstream Vera licence), WenQuanYi Micro Hei (Apache 2.0), Noto (SIL Open Font "
    "License) and Symbola (free for any use)."
)


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__(parent, f"Duel Sheet {__version__}", cancel="Close", width=560)
        where = Text(str(folder))
        where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        authors = "\n".join(f"{game.metadata.title}: {game.metadata.authors}" for game in GAMES.values())
        self.add(
            Text(
                "Helps a game master referee role-play duels, quest fights and tournaments. It never uses the network."
            ),
            Text("Your data is in", "caption"),
            where,
            Text("The rules are by", "caption"),
            Text(authors),
            Text(
                "Where the published rules leave something open, Duel Sheet decides it and marks it “ruling”.", "muted"
            ),
            Text("Built with", "caption"),
            Text(LIBRARIES),
            None,
        )
        self.buttons.insertWidget(0, Button("Licences…", lambda: LicencesDialog(self).open()))


class LicencesDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Licences", cancel="Close", width=720)
        self.least_height = 600
        # The double-click app's build adds the licences of all that it carries.
        files = sorted([*resources.FONTS.glob("*LICENSE*"), *(resources.FOLDER / "licences").glob("*.txt")])
        self._choice = Choice("Licence", {path: path.stem.removesuffix("-LICENSE") for path in files})
        self._text = QPlainTextEdit(readOnly=True)
        self._text.setAccessibleName("Licence text")
        self.add(self._choice, (self._text, 1))
        self._choice.currentIndexChanged.connect(self._show_text)
        self._show_text()

    def _show_text(self) -> None:
        self._text.setPlainText(self._choice.value.read_text(encoding="utf-8", errors="replace"))
