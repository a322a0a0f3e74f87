"""Two copies of one duel: where their logs do not show which stands, the GM sees both and chooses."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtWidgets import QWidget

from engine.club.summary import summary_of
from engine.duel.copies import standing_copy, why_it_stands
from engine.duel.differences import copies_explained
from engine.duel.duel import Duel
from engine.errors import ConflictError
from engine.words import counted
from gui.duel.bracket_change import bracket_change_by
from gui.duel_controller import DuelController
from gui.printing import documents
from gui.printing.preview import open_preview
from gui.records.labels import occasion, outcome
from gui.session import Session
from gui.widgets.controls import Button
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import ElidedLabel, Text

_DIFFERENCES_TOLD = 40
_KEPT = "The other is in Records, under Deleted."
_NOTHING_LOST = (
    "The copy that you do not keep goes to Records, under Deleted, where you can restore it. "
    "If you decide later, your records and the file stay as they are."
)

Then = Callable[[], object] | None


class TakeIn(Protocol):
    def __call__(self, *, replace: bool | None = None) -> str: ...


def settled_by_logs(session: Session, stored: Duel, duel: Duel, take_in: TakeIn) -> str:
    """Gives what to tell the GM, or raises ConflictError. It never sets a tournament's results aside."""
    if standing_copy(stored, duel) == "other" and bracket_change_by(session, duel, only_set_aside=True):
        raise ConflictError(stored)
    replaced = take_in() == "replaced"
    whose = "the file's copy" if replaced else "your copy"
    return f"Of two copies of {summary_of(duel).title}, {whose} is kept, as {why_it_stands(stored, duel)}. {_KEPT}"


class DuelReader(Dialog):
    """A duel to step through, which need not be in the records."""

    def __init__(self, parent: QWidget, session: Session, duel: Duel, confirm: str = "") -> None:
        from gui.records.stepper import Stepper

        summary = summary_of(duel)
        super().__init__(parent, summary.title, confirm, "Close", width=1100)
        self.least_height = 760
        self.heading.hide()
        self.stepper = Stepper(session.store.portraits)
        self.stepper.present(duel)
        self.stepper.take_keys_of(self)
        title = column(Text(summary.title, "title"), Text(occasion(summary), "muted"), gap=0)
        preview = Button(
            "Preview…", lambda: open_preview(self, session, documents.record_of(duel, session.store.portraits))
        )
        self.add(row((title, 1), preview), (self.stepper, 1))
        self.stepper.take_focus()


class ChoiceOfCopy(Dialog):
    """Mine, or the file's. `settle` is told whether the file's is taken."""

    def __init__(self, parent: QWidget, settle: Callable[[bool], object]) -> None:
        super().__init__(parent, "Which copy do you keep?", "Keep the file's copy", "Decide later", width=680)
        self._settle, self._take = settle, True
        self.mine = Button("Keep my copy", self._keep_mine, "primary")
        self.buttons.addWidget(self.mine)
        self.confirm_button.setProperty("role", "")
        self.style().polish(self.confirm_button)  # it has been styled as the primary button already
        self.mine.setDefault(True)  # a hasty Enter leaves the records as they are
        self.mine.setFocus()

    def ignore_enter(self) -> None:
        """For one that opens by itself, while the GM may be pressing the round's keys."""
        self.mine.setDefault(False)
        self.confirm_button.setDefault(False)
        self.scroll_by_keys()

    def add_differences(
        self, differences: list[str], caption: str = "How they differ (your copy → the file's copy)"
    ) -> None:
        if len(differences) > _DIFFERENCES_TOLD:
            differences[_DIFFERENCES_TOLD:] = [f"And {len(differences) - _DIFFERENCES_TOLD:,} more."]
        lines = Text("\n".join(f"• {line}" for line in differences))
        self.add(Text(caption, "caption"), lines, None)

    def _keep_mine(self) -> None:
        self._take = False
        self.confirm()
        self._take = True

    def submit(self) -> None:
        self._settle(self._take)


class TwoDuels(ChoiceOfCopy):
    def __init__(
        self,
        parent: QWidget,
        controller: DuelController,
        name: str,
        stored: Duel,
        duel: Duel,
        take_in: TakeIn,
        then: Then,
    ) -> None:
        def settle(take: bool) -> None:
            take_in(replace=take)
            if then:
                then()
            news = "The file's copy is now in the records." if take else "Your copy stays in the records."
            controller.session.tell(f"{news} {_KEPT}")

        super().__init__(parent, settle)
        self._session = controller.session
        self.add(
            Text(
                f"There are two copies of {summary_of(stored).title}: one in your records, and one in {name}. "
                "Neither is just a later version of the other, so Duel Sheet cannot tell which is right. "
                "Only the copy that you keep counts for rewards and standings."
            ),
            row(
                (self._copy("In your records", "my copy", stored), 1),
                (self._copy("In the file", "the file's copy", duel), 1),
            ),
        )
        if in_bracket := bracket_change_by(self._session, duel):
            self.add(Text(f"If you keep the file's copy:\n{in_bracket}", "accent"))
        self.add_differences(copies_explained(stored, duel), "How they differ")
        self.pin(Text(_NOTHING_LOST, "muted"))

    def _copy(self, caption: str, whose: str, duel: Duel) -> Panel:
        summary = summary_of(duel)
        look = Button(f"Look at {whose}…", lambda: DuelReader(self, self._session, duel).open(), "small")
        extent = f"It has reached round {summary.round}, with {counted(len(duel.log), 'entry', 'entries')} in its log."
        lines = ElidedLabel(caption, "caption"), Text(outcome(summary), "heading"), Text(extent, "muted")
        return Panel(column(*lines, None, row(look, None), gap=5))
