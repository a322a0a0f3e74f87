"""Every key, from the same table as the menus."""

from PySide6.QtWidgets import QGridLayout, QWidget

from gui.shell.commands import MENUS
from gui.widgets.dialogs import Dialog
from gui.widgets.key_names import with_key_names
from gui.widgets.text import Text

ROUND_KEYS = (
    ("A", "Attack with the last attack used"),
    ("O", "Choose another attack, or fewer swings"),
    ("D", "Dodge or resist; in a free fight, evade"),
    ("S", "Pick spells by number, then Enter; in a free fight, spare"),
    ("R", "Run"),
    ("W", "Wait"),
    ("H", "In a free fight, hit or take the hit"),
    ("Space", "Roll all the remaining dice"),
    ("0 to 9", "Type the dice that the players rolled, then press Enter"),
    ("Enter", "Continue"),
    ("Any letter", "Start typing the next emote"),
    ("Y or N", "Answer a revival or a fatality"),
    ("M, K or X", "Finishing move, ask for a fatality, or no finisher"),
    ("Esc", "Leave a list or a field"),
)
PASTE_KEYS = (
    ("Up or Down", "Pick a line"),
    ("1, 2 and so on", "Give the line, or its nickname, to that fighter"),
    ("0", "The speaker is not a fighter; forget the nickname"),
    ("R", "The line is a roll"),
    ("E or A", "The line is an emote: a response, or the next attack"),
    ("L", "Leave the line out"),
    ("T", "Edit its text; Enter returns to the list"),
    ("A choice's key", "On a choice's row, make that choice"),
    ("Enter", "Accept the paste"),
)
TOURNAMENT_KEYS = (
    ("Arrow keys", "Pick a match; Page Up, Page Down, Home and End go further"),
    ("Enter", "Start or resume its duel, or open the duel that decided it"),
    ("R", "Enter or change its result"),
    ("Delete", "Remove its last result"),
    ("N", "Pick the next match that is ready; after a duel, start it"),
    ("Ctrl+Z or Ctrl+Y", "Undo or redo in the bracket"),
    ("F", "Find an entrant"),
    ("Ctrl+C", "Copy who is next up, or the final places, for chat"),
    ("Ctrl+P", "Print the tournament, or save it as a PDF"),
    ("B", "After a duel, show the bracket"),
    ("Alt+Up or Down", "In the set-up, move an entrant to another seed"),
)
RECORDS_KEYS = (
    ("Enter", "Open the selected duel"),
    ("Delete", "Delete it (you can restore it later)"),
    ("Left or Right", "Step through an open duel; Home and End go to its start and end"),
    ("Esc", "Back to the list, or clear the search"),
)


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Keyboard shortcuts", cancel="Close", width=600)
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(24)
        sections = {
            "In a round": list(ROUND_KEYS),
            "In a pasted chat": list(PASTE_KEYS),
            "On the Records page": list(RECORDS_KEYS),
            "In a tournament": list(TOURNAMENT_KEYS),
        } | {
            title.replace("&", ""): [(item.keys.replace("|", " or "), item.text.rstrip("…")) for item in items if item]
            for title, items in MENUS.items()
            if items
        }
        for title, rows in sections.items():
            grid.addWidget(Text(title, "heading"), grid.rowCount(), 0, 1, 2)
            for keys, text in rows:
                place = grid.rowCount()
                grid.addWidget(Text(with_key_names(keys), "accent", wrap=False), place, 0)
                grid.addWidget(Text(with_key_names(text)), place, 1)
        self.add(grid)
        self.scroll_by_keys()
