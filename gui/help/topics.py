"""Which part of the manual each dialog and page belongs to."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtWidgets import QWidget


class Topic(NamedTuple):
    page: str
    heading: str = ""


CONTENTS = Topic("README.md")
_TWO_COPIES = Topic("backups.md", "Choose between two copies")

# By a class, a module or a package. The longest name that fits decides.
TOPICS: dict[str, Topic | None] = {
    "gui.duel": Topic("running-a-duel.md"),
    "gui.duel.entry_correction": Topic("corrections.md", "Restore what a correction set aside"),
    "gui.duel.entry_correction.EntryCorrectionDialog": Topic("corrections.md", "Correct an earlier die or action"),
    "gui.duel.nicks_dialog": Topic("chat.md", "Match a nickname to a fighter"),
    "gui.duel.party": Topic("quests.md", "Play a round"),
    "gui.duel.party.join_dialog": Topic("quests.md", "Add or remove a fighter"),
    "gui.duel.paste_dialog": Topic("chat.md", "Check the pasted lines"),
    "gui.duel.quest": Topic("quests.md", "Set up the fight"),
    "gui.duel.quest.dialogs.NewMonsterDialog": Topic("quests.md", "Keep a list of monsters"),
    "gui.duel.quest.sheet_dialog": Topic("quests.md", "Print the fight"),
    "gui.duel.resume_dialog": Topic("running-a-duel.md", "Pause and resume"),
    "gui.duel.ruling_dialogs": Topic("running-a-duel.md", "Finish the duel"),
    "gui.duel.ruling_dialogs.AdjustDialog": Topic("corrections.md", "Change HP or a bonus during the duel"),
    "gui.duel.setup_correction": Topic("corrections.md", "Correct a name or the set-up"),
    "gui.duel.sheet_dialog": Topic("table.md", "Run a duel on paper"),
    "gui.help": CONTENTS,
    "gui.printing": Topic("printing.md"),
    "gui.records": Topic("records.md"),
    "gui.records.backups": Topic("backups.md", "Make a backup"),
    "gui.records.two_copies.ChoiceOfCopy": _TWO_COPIES,
    "gui.records.two_copies.TwoDuels": _TWO_COPIES,
    "gui.roster": Topic("roster.md"),
    "gui.roster.dialogs.ExportDialog": Topic("roster.md", "Export the roster"),
    "gui.roster.import_dialog": Topic("roster.md", "Import a spreadsheet"),
    "gui.roster.ledger": Topic("roster.md", "See a character's Exp and money"),
    "gui.roster.portrait_dialog": Topic("portraits.md"),
    "gui.rule_sets": Topic("guild-rules.md"),
    "gui.rules": Topic("house-rules.md"),
    "gui.shell.keys_dialog": Topic("keyboards.md"),
    "gui.shell.lost_folder": Topic("lost-duel.md", "The data folder is gone"),
    "gui.tournament": Topic("tournaments.md"),
    "gui.tournament.entrants_dialog": Topic("tournaments.md", "Handle no-shows, draws and latecomers"),
    "gui.tournament.match_dialog": Topic("tournaments.md", "Handle no-shows, draws and latecomers"),
    "gui.tournament.print_dialog": Topic("tournaments.md", "Print the tournament"),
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
