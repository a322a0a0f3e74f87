"""What every correction shares: the GM sees what it changes, gives a reason, and only then applies it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine import limits
from engine.duel.corrections import Correction
from engine.errors import DuelSheetError, IllegalError
from engine.words import counted, sentence
from gui.duel.bracket_change import bracket_change_by
from gui.duel_controller import DuelController
from gui.session import now
from gui.widgets.controls import Field
from gui.widgets.dialogs import Dialog, part_height
from gui.widgets.layout import Panel, Scroll, column, holder, labelled, row
from gui.widgets.progress import in_background
from gui.widgets.text import Text

MOST_LISTED = 200
_ANY_REASON = "preview"
_EFFECTS_HEIGHT, _EFFECTS_SHARE = 150, 0.36  # up to that share of the dialog, to show a bracket's results set aside


class CorrectionDialog(Dialog):
    """A subclass adds its controls, gives `correction`, and calls `review` whenever a control changes."""

    def __init__(self, parent: QWidget, controller: DuelController, title: str, width: int = 780) -> None:
        super().__init__(parent, title, "Apply", width=width)
        self.controller, self.duel = controller, controller.current
        self.least_height = 660
        self.changes = Text()
        self.set_aside = Text("", "problem")
        for label in (self.changes, self.set_aside):
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reason = Field("Reason", placeholder="Required. It is printed on the record", most=limits.NOTE_LENGTH)
        self._effects = effects = Scroll(holder(column(row((self.changes, 1), (self.set_aside, 1), gap=16), None)))
        effects.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        effects.setProperty("role", "focusable")
        effects.setAccessibleName("What this changes")
        self._effects_height = part_height(self, _EFFECTS_HEIGHT, 0.2)
        effects.setFixedHeight(self._effects_height)
        preview = Panel(column(Text("What this changes", "caption"), effects, gap=4), margins=(14, 10, 6, 8))
        pinned = column(labelled("Reason", self.reason), preview)  # Tab leads from the correction to its reason
        pinned.setDirection(QBoxLayout.Direction.BottomToTop)
        self.pin(pinned)

    def correction(self) -> Correction:
        """The correction that the controls describe, or a DuelSheetError."""
        raise NotImplementedError

    @staticmethod
    def worked_out(correct: Callable[[], Correction]) -> Correction:
        """A correction replays the duel, which for a long one takes a while."""

        def work(_: object) -> Correction:
            correction = correct()
            correction.corrected.worked_out()
            return correction

        return in_background("Working out the correction", work)

    def review(self) -> None:
        self.problem.say("")
        try:
            correction = self.correction()
        except DuelSheetError as error:
            self.changes.setText(sentence(error.cause))
            self.set_aside.say("")
            self.confirm_button.setEnabled(False)
            return
        self.changes.setText(
            "\n".join(
                [
                    correction.amendment.text,
                    *(correction.changes or ["The scores, the turn order and the result do not change."]),
                ]
            )
        )
        in_bracket = bracket_change_by(self.controller.session, correction.applied(_ANY_REASON, now()))
        self.set_aside.say("\n".join(filter(None, (in_bracket, _set_aside_text(correction.set_aside)))))
        needed = self.set_aside.heightForWidth(self._effects.width() // 2 - 20) + 8 if in_bracket else 0
        self._effects.setFixedHeight(max(self._effects_height, min(needed, round(self.height() * _EFFECTS_SHARE))))
        self.confirm_button.setEnabled(True)

    def submit(self) -> None:
        self.reason.setFocus()  # if it is refused, the reason is what is missing
        self.controller.save(self.correction().applied(required_reason(self.reason), now()))


def required_reason(field: Field) -> str:
    if not (reason := field.text().strip()):
        raise IllegalError("type a reason first. It is printed on the record")
    return reason


def _set_aside_text(entries: list[str]) -> str:
    if not entries:
        return ""
    heading = (
        f"{counted(len(entries), 'later entry does', 'later entries do')} not fit the corrected duel, and will be set "
        "aside:"
    )
    return "\n".join([heading, *(f"• {entry[:200]}" for entry in entries[:MOST_LISTED])])
