"""What the app remembers between evenings."""

from msgspec import Struct


class Settings(Struct, frozen=True):
    gm: str = ""
    room: str = ""
    current_duel: str = ""  # the id of the duel on the table
    quick_pace: bool = False
    tumble: bool = True
    totals: bool = False  # typed dice are totals, not naturals
    theme: str = "system"  # or "light" or "dark"
    text_percent: int = 100
    paper: str = ""  # "A4" or "Letter"; empty follows the locale
    chat: str = "plain"
    dice_source: str = ""  # the chat or bot that printed the rolls last pasted
    nicks: dict[str, str] = {}  # a chat nick, to the name of the player or character who uses it
    odds: bool = False
    tactics: str = "trade"
    hide_scores: bool = False  # on the players' screen
    geometry: str = ""  # the window's size and place, in Qt's own form
    last_folder: str = ""
