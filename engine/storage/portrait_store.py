"""The portraits' pictures, and whose each is.

A picture is a file named after its content, which a character names. It is never changed or removed, so a sync program
has nothing to merge, and a deleted character or a second copy of the roster still finds theirs.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from engine.club.character import PICTURE_NAME, Character
from engine.club.summary import summary_of
from engine.duel.duel import Duel
from engine.presentation.portrait import Portrait, picture_name
from engine.rules.setup import PerFighter
from engine.storage.atomic import failing_as, write_atomically
from engine.storage.folder import DataFolder
from engine.storage.layout import PORTRAITS, names_in
from engine.storage.roster_store import RosterStore

if TYPE_CHECKING:
    from engine.club.tournaments.models import Tournament


class PortraitStore:
    def __init__(self, folder: DataFolder, roster: RosterStore) -> None:
        self._folder, self._roster = folder, roster
        self._by_id: tuple[object, dict[str, str]] = None, {}
        self._last_duel: tuple[object, object, PerFighter[Portrait]] = None, None, ()

    def add(self, picture: bytes) -> str:
        """Stores a JPEG or a PNG, before any character names it. Gives its name."""
        name = picture_name(picture)
        with self._folder.writing():
            if self._named("", name).picture() is None:
                with failing_as("the portrait could not be saved"):
                    (self._folder.root / PORTRAITS).mkdir(exist_ok=True)
                write_atomically(self._folder.root / PORTRAITS / name, picture)
        return name

    def add_from(self, root: Path) -> None:
        """All the whole pictures in another data folder's content."""
        for name in set(names_in(root / PORTRAITS)).difference(names_in(self._folder.root / PORTRAITS)):
            if picture := Portrait("", root / PORTRAITS / name).picture():
                self.add(picture)

    def of(self, character: Character) -> Portrait:
        return self._named(character.name, character.portrait)

    def pictures_of(self, characters: Iterable[Character]) -> dict[str, bytes]:
        """By name, without those that are missing or damaged."""
        return {each.portrait: picture for each in characters if (picture := self.of(each).picture())}

    def of_duel(self, duel: Duel) -> PerFighter[Portrait]:
        """Each fighter has the picture that their character or monster has today. Quick enough for every repaint."""
        pictures, key = self._pictures_by_id(), (duel.id, duel.fighters, duel.characters, duel.game.names)
        known = self._last_duel
        if known[0] is not pictures or known[1] != key:
            owners = self._roster.matcher().owners_of(summary_of(duel)) if pictures else duel.characters
            found = tuple(
                self._named(name, pictures.get(owner or fighter.id, ""))
                for name, owner, fighter in zip(duel.game.names, owners, duel.fighters, strict=True)
            )
            known = self._last_duel = pictures, key, found
        return known[2]

    def of_entrants(self, tournament: "Tournament") -> tuple[Portrait, ...]:
        from engine.club.tournaments.owners import owners_of

        pictures, owned = (
            self._pictures_by_id(),
            zip(tournament.entrants, owners_of(tournament, self._roster.matcher()), strict=True),
        )
        return tuple(self._named(entrant.name, pictures.get(owner, "")) for entrant, owner in owned)

    def _named(self, name: str, picture: str) -> Portrait:
        """The roster may come from anywhere, so only a picture's own kind of name is taken for a file's."""
        return Portrait(name, self._folder.root / PORTRAITS / picture if PICTURE_NAME.fullmatch(picture) else None)

    def _pictures_by_id(self) -> dict[str, str]:
        roster = self._roster.current
        if self._by_id[0] is not roster:
            self._by_id = roster, {each.id: each.portrait for each in roster.everyone if each.portrait}
        return self._by_id[1]
