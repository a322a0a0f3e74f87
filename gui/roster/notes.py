"""The GM's notes on a character or a monster."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from engine.limits import CHARACTER_NOTES_LENGTH
from gui.widgets.forms import Form
from gui.widgets.layout import column, fill, labelled
from gui.widgets.notes_field import NotesField
from gui.widgets.text import problem_label
from gui.widgets.theme import px

_FEWEST_LINES, _MOST_LINES = 2, 10


class _GrowingField(NotesField):
    def __init__(self) -> None:
        super().__init__("Notes", "Looks, history, tactics, debts…")
        self.setUndoRedoEnabled(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        lines = max(_FEWEST_LINES, min(_MOST_LINES, round(self.document().size().height())))
        return QSize(px(200), lines * (self.fontMetrics().lineSpacing() + 1) + 22)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())


class NotesEditor(Form):
    def __init__(self) -> None:
        super().__init__()
        self.field, self._problem = _GrowingField(), problem_label()
        self.field.textChanged.connect(self.changed)
        fill(self, column(labelled("Notes, which the players never see", self.field), self._problem))

    def usable_text(self) -> str:
        """What can be saved, so that too long a paste never holds up the rest of the sheet."""
        text, most = self.field.value, CHARACTER_NOTES_LENGTH
        too_long = (
            f"The notes have {len(text):,} characters. Until you shorten them, only the first {most:,} are saved."
        )
        self._problem.say(too_long if len(text) > most else "")
        return text[:most] if text[:most].strip() else ""  # a stray Enter is no note
