"""One of the roster's lists as the GM has it, with the edits that are not saved yet."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.club.character import Character
from engine.club.ledger import Account
from engine.club.matching import identity
from engine.errors import DuelSheetError
from engine.storage.quest_stores import MonsterStore
from engine.storage.roster_store import RosterStore
from engine.words import folded
from gui.roster.lists import CHARACTERS
from gui.session import Session
from gui.widgets.progress import progress


class RosterEdits:
    def __init__(self, session: Session) -> None:
        self._session, self._store = session, session.store
        self.kind = CHARACTERS
        self.unsaved: dict[str, Character] = {}  # more than one only after a save has failed

    @property
    def stored(self) -> RosterStore | MonsterStore:
        return self.kind.store(self._store.roster)

    @property
    def characters(self) -> dict[str, Character]:
        return self.stored.characters | self.unsaved

    def accounts(self) -> Callable[[Character], Account]:
        """What it gives reads no file, so it can be used while painting, even if the data folder has gone since."""
        if self.kind.of_players:
            return self._store.roster.ledger().account
        tables = self._store.house_rules.current.tables
        return lambda character: Account(character, [], tables)

    def save_unsaved(self, being_named: Character | None) -> bool:
        """Gives whether all is now saved. `being_named` is the one whose name or player the GM is still typing."""
        edits = dict(self.unsaved)
        if not edits:
            return True
        try:
            held = being_named if being_named and self._names_a_past_fighter(being_named) else None
        except DuelSheetError:
            return False
        if held:
            stored = self._store.roster.characters[held.id]
            edits[held.id] = replace(held, name=stored.name, player=stored.player)
        with self._session.batch():
            if not self._session.attempt(lambda: self._write(*edits.values())):
                return False
            self.unsaved = {key: each for key, each in self.unsaved.items() if each is not edits.get(key)}
        return not held

    def save(self, *characters: Character) -> None:
        """It raises DuelSheetError, as `delete` does."""
        with self._session.batch():
            self._write(*characters)
            for character in characters:
                self.unsaved.pop(character.id, None)

    def delete(self, character: Character) -> None:
        with self._session.batch(), progress("Reading the records") as shown:
            self.stored.delete(character.id, shown)
            self.unsaved.pop(character.id, None)

    def _write(self, *characters: Character) -> None:
        with progress("Reading the records") as shown:  # a new name looks through them for the old one's duels
            self.stored.save(*characters, progress=shown)

    def _names_a_past_fighter(self, character: Character) -> bool:
        """A character keeps the duels of every name they are saved under, so "Jonas" must not be saved as "Jon"."""
        typed, stored = identity(character.name, character.player), self._store.roster.characters.get(character.id)
        if not self.kind.of_players or stored is None or typed == identity(stored.name, stored.player):
            return False
        named = (duel for duel in self._session.records() if typed[0] in map(folded, duel.names))
        return any(typed in map(identity, duel.names, duel.players) for duel in named)
