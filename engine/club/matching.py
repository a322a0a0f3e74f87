"""Which character on the roster a duel's fighter is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from msgspec import Struct

from engine.club.character import Character
from engine.club.summary import Summary, time_order
from engine.rules.setup import PerFighter
from engine.words import folded

Identity = tuple[str, str]


def identity(name: str, player: str) -> Identity:
    return folded(name), folded(player)


class Claim(Struct, frozen=True):
    """Duels that were a character's by name alone, noted when that name stopped leading to them."""

    character: str
    known_as: Identity
    duels: tuple[str, ...]


class Deleted(Struct, frozen=True):
    character: Character
    at: datetime


class Matcher:
    def __init__(
        self, roster: Mapping[str, Character], claims: Iterable[Claim] = (), deleted: Sequence[Deleted] = ()
    ) -> None:
        """`deleted` has the last deleted first."""
        self.roster = roster
        self._deleted = {item.character.id: item for item in deleted}
        self._deleted_by_name = {
            identity(item.character.name, item.character.player): item.character.id for item in reversed(deleted)
        }
        identities = {key: identity(character.name, character.player) for key, character in roster.items()}
        bearers = Counter(identities.values())
        self._by_name = {known_as: key for key, known_as in identities.items() if bearers[known_as] == 1}
        self._claimed = {
            (duel, claim.known_as): claim.character
            for claim in claims
            if claim.character in roster or claim.character in self._deleted
            for duel in claim.duels
        }

    def characters_in(self, duel: Summary) -> PerFighter[str]:
        """Each fighter's id on the roster, or "" for one who is not on it."""
        return tuple([owner if owner in self.roster else "" for owner in self.owners_of(duel)])

    def owners_of(self, duel: Summary) -> PerFighter[str]:
        """As `characters_in`, but a deleted character keeps their duels: a namesake starts afresh."""
        by_id = [self._by_id(duel, who) for who in range(len(duel.names))]
        found = [key or self._named(duel, who) for who, key in enumerate(by_id)]
        if len(set(found)) == len(found):
            return tuple(found)
        # Nobody duels themselves: an id outweighs a name, and between equals there is no telling.
        return tuple(
            key if found.count(key) == 1 or (key == by_id[who] and by_id.count(key) == 1) else ""
            for who, key in enumerate(found)
        )

    def character_named(self, known_as: Identity) -> str:
        """The id of the only one on the roster with this name and player, if there is one."""
        return self._by_name.get(known_as, "")

    def knows(self, character_id: str) -> bool:
        """Whether they are on the roster, or were deleted from it."""
        return character_id in self.roster or character_id in self._deleted

    def claimant(self, source: str, known_as: Identity) -> str:
        """The id of whoever had this name in a duel or a tournament, if that was noted."""
        return self._claimed.get((source, known_as), "")

    def names_at_risk(self, roster: Mapping[str, Character]) -> dict[Identity, str]:
        """The names that would stop leading to their present character if the roster became `roster`."""
        later = Matcher(roster)._by_name
        at_risk = {known_as: key for known_as, key in self._by_name.items() if later.get(known_as) != key}
        for known_as in later.keys() & self._deleted_by_name.keys() - self._by_name.keys():
            if later[known_as] != self._deleted_by_name[known_as]:
                at_risk[known_as] = self._deleted_by_name[known_as]
        return at_risk

    def claims_for(self, at_risk: Mapping[Identity, str], duels: Iterable[Summary]) -> list[Claim]:
        """What must be noted for the characters in `at_risk` to keep the duels that are theirs by name alone."""
        names = {name for name, _ in at_risk}
        found: dict[Identity, dict[str, None]] = {}
        for duel in duels:
            for who, name in enumerate(duel.names):
                if folded(name) not in names or duel.is_monster(who):
                    continue
                known_as = identity(name, duel.players[who])
                noted = self._by_id(duel, who) or (duel.id, known_as) in self._claimed
                if known_as in at_risk and not noted and self._was_theirs(duel, who, at_risk[known_as]):
                    found.setdefault(known_as, {})[duel.id] = None
        return [Claim(at_risk[known_as], known_as, tuple(ids)) for known_as, ids in found.items()]

    def _was_theirs(self, duel: Summary, who: int, character: str) -> bool:
        if character in self._deleted:  # Duel Sheet 1.0 noted nothing at a deletion, so the date must tell
            return duel.order <= time_order(self._deleted[character].at)
        return self.owners_of(duel)[who] == character

    def _by_id(self, duel: Summary, who: int) -> str:
        for key in (duel.pinned[who], duel.fighter_ids[who]):
            if key in self.roster or key in self._deleted:
                return "" if duel.is_monster(who) else key
        return ""

    def _named(self, duel: Summary, who: int) -> str:
        if duel.is_monster(who):
            return ""
        known_as = identity(duel.names[who], duel.players[who])
        return self._claimed.get((duel.id, known_as)) or self._by_name.get(known_as, "")
