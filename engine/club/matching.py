"""Which character on the roster a duel's fighter is."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from engine.club.character import Character
from engine.club.summary import Summary
from engine.duel.setup import SIDES, Pair
from engine.words import folded

Identity = tuple[str, str]


def identity(name: str, player: str) -> Identity:
    return folded(name), folded(player)


class Claim(Struct, frozen=True):
    """Duels that were a character's by name alone, noted when that name stopped leading to them."""

    character: str
    known_as: Identity
    duels: tuple[str, ...]


class Matcher:
    def __init__(
        self, roster: Mapping[str, Character], claims: Iterable[Claim] = (), deleted: Collection[str] = ()
    ) -> None:
        self.roster = roster
        self._deleted = deleted
        identities = {key: identity(character.name, character.player) for key, character in roster.items()}
        bearers = Counter(identities.values())
        self._by_name = {known_as: key for key, known_as in identities.items() if bearers[known_as] == 1}
        self._claimed = {
            (duel, claim.known_as): claim.character
            for claim in claims
            if claim.character in roster or claim.character in deleted
            for duel in claim.duels
        }

    def characters_in(self, duel: Summary) -> Pair[str]:
        """Each fighter's id on the roster, or "" for one who is not on it."""
        first, second = self._by_id(duel, 0), self._by_id(duel, 1)
        found = (first or self._named(duel, 0), second or self._named(duel, 1))
        if found[0] != found[1]:
            return found
        # Nobody duels themselves: an id outweighs a name, and between equals there is no telling.
        return (first, second) if first != second else ("", "")

    def claims_before(self, roster: Mapping[str, Character], duels: Iterable[Summary]) -> list[Claim]:
        """What must be noted for every character to keep their duels once the roster is `roster`."""
        lost = self.names_lost_in(roster)
        found: dict[Identity, list[str]] = {}
        for duel in duels:
            for who, character in zip(SIDES, self.characters_in(duel), strict=True):
                known_as = identity(duel.names[who], duel.players[who])
                noted = self._by_id(duel, who) or (duel.id, known_as) in self._claimed
                if character and known_as in lost and not noted:
                    found.setdefault(known_as, []).append(duel.id)
        return [Claim(self._by_name[known_as], known_as, tuple(ids)) for known_as, ids in found.items()]

    def names_lost_in(self, roster: Mapping[str, Character]) -> set[Identity]:
        later = Matcher(roster)._by_name
        return {known_as for known_as, key in self._by_name.items() if later.get(known_as) != key}

    def _by_id(self, duel: Summary, who: int) -> str:
        if duel.pinned[who] in self.roster:
            return duel.pinned[who]
        return duel.fighter_ids[who] if duel.fighter_ids[who] in self.roster else ""

    def _named(self, duel: Summary, who: int) -> str:
        known_as = identity(duel.names[who], duel.players[who])
        claimant = self._claimed.get((duel.id, known_as))
        # A deleted character keeps their duels: a new namesake starts afresh, and they may be brought back.
        if any(key in self._deleted for key in (claimant, duel.pinned[who], duel.fighter_ids[who])):
            return ""
        return claimant or self._by_name.get(known_as, "")
