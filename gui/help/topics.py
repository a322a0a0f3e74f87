"""Which part of the manual each dialog and page belongs to."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtWidgets import QWidget


class Topic(NamedTuple):
    page: str
    heading: str = ""


CONTENTS = Topic("README.md")
_PUTTING_RIGHT = Topic("running-a-duel.md", "Putting things right")
_TWO_COPIES = Topic("files.md", "Two copies of one duel")

# By a class, a module or a package. The longest name that fits decides.
TOPICS: dict[str, Topic | None] = {
    "gui.duel": Topic("running-a-duel.md"),
    "gui.duel.entry_correction": _PUTTING_RIGHT,
    "gui.duel.nicks_dialog": Topic("chat-and-table.md", "Nicks"),
    "gui.duel.party": Topic("quests.md", "Playing a party fight"),
    "gui.duel.party.join_dialog": Topic("quests.md", "Arrivals, departures and corrections"),
    "gui.duel.paste_dialog": Topic("chat-and-table.md", "The list of pasted lines"),
    "gui.duel.quest": Topic("quests.md", "Setting up a fight"),
    "gui.duel.quest.dialogs.NewMonsterDialog": Topic("quests.md", "Monsters"),
    "gui.duel.quest.sheet_dialog": Topic("quests.md", "The record and the paper sheet"),
    "gui.duel.resume_dialog": Topic("running-a-duel.md", "Stopping part-way"),
    "gui.duel.ruling_dialogs": _PUTTING_RIGHT,
    "gui.duel.setup_correction": _PUTTING_RIGHT,
    "gui.duel.sheet_dialog": Topic("chat-and-table.md", "Paper"),
    "gui.help": CONTENTS,
    "gui.records": Topic("roster-and-records.md", "Records"),
    "gui.records.backups": Topic("files.md", "Backups"),
    "gui.records.two_copies.ChoiceOfCopy": _TWO_COPIES,
    "gui.records.two_copies.TwoDuels": _TWO_COPIES,
    "gui.roster": Topic("roster-and-records.md", "Characters"),
    "gui.roster.dialogs.ExportDialog": Topic("roster-files.md", "Exports"),
    "gui.roster.import_dialog": Topic("roster-files.md", "Importing a roster"),
    "gui.roster.ledger": Topic("roster-and-records.md", "The ledger"),
    "gui.rule_sets": Topic("guild-rules.md"),
    "gui.rules": Topic("roster-and-records.md", "House rules"),
    "gui.shell.keys_dialog": CONTENTS,
    "gui.shell.lost_folder": Topic("files.md", "If the data folder goes away"),
    "gui.tournament": Topic("tournaments.md"),
    "gui.tournament.entrants_dialog": Topic("tournaments.md", "No-shows, draws, withdrawals and latecomers"),
    "gui.tournament.match_dialog": Topic("tournaments.md", "Running the night"),
    "gui.tournament.print_dialog": Topic("tournaments.md", "Printing"),
    "gui.widgets.progress": None,  # it closes by itself, and would take the manual with it
}


def topic_of(dialog: QWidget) -> Topic | None:
    """A question or a preview has no topic of its own, and takes that of what it was opened from."""
    for widget in _outward(dialog):
        name = f"{type(widget).__module__}.{type(widget).__name__}"
        while name:
            if name in TOPICS:
                return TOPICS[name]
            name = name.rpartition(".")[0]
    return CONTENTS


def _outward(dialog: QWidget) -> Iterator[QWidget]:
    window: QWidget | None = dialog
    while window:
        yield window
        parent = window.parentWidget()
        widget = parent.window().focusWidget() if parent else None
        while widget and not widget.isWindow():  # the page behind it
            yield widget
            widget = widget.parentWidget()
        window = parent.window() if parent else None
