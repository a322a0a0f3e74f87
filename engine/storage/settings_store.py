"""What the app remembers between evenings."""

from typing import Any

from msgspec import Struct, structs, to_builtins

from engine.conversion import convert
from engine.storage.database import Schema
from engine.storage.database_store import DatabaseStore
from engine.storage.folder import Data
from engine.storage.layout import SETTINGS_FILE


class Settings(Struct, frozen=True):
    gm: str = ""
    room: str = ""
    current_duel: str = ""  # the id of the duel on the table
    current_tournament: str = ""  # the id of the one that is open
    rule_set: str = ""  # the name of the one last played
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
    hide_monsters: bool = False  # their figures, on the players' screen and in chat text
    quest_set_up: dict[str, Any] = {}  # the line-up of a quest fight that is being set up
    geometry: str = ""  # the window's size and place, in Qt's own form
    last_folder: str = ""


SETTINGS = Schema[Settings](
    SETTINGS_FILE,
    {"settings": [to_builtins(Settings())]},
    lambda database: convert(database.only_document("settings"), Settings),
)


class SettingsStore(DatabaseStore[Settings]):
    schema, data = SETTINGS, Data.SETTINGS

    @property
    def current(self) -> Settings:
        return self.database.value

    def change(self, **changes: Any) -> None:
        with self._changing() as database:
            database.table("settings").update(to_builtins(structs.replace(self.current, **changes)))
